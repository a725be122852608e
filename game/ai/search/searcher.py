"""The questions that the compiled core answers."""

from collections.abc import Callable
from mmap import mmap

from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import Tables, no_experience, shared_tables
from game.ai.search.position import Position
from game.ai.search.values import WIN
from game.ai.search.weights import shipped_weights, solver_weights
from game.errors import GameError
from game.i18n import _

try:
    import game.ai.search._core as _core
except ImportError as error:
    _message = _("The search core does not load ({reason}). Install Fourfall again, with pip.")
    raise GameError(_message.format(reason=error)) from error

_Question = Callable[..., tuple[int, int, int, bool]]


class Searcher:
    """Asks the core about positions in which the side to move has no four to make.

    It learns from its searches, so a value depends on what it was asked before.
    Each method raises OutOfBudgetError once the budget is spent.
    """

    def __init__(self, instruction_set: str, budget: Budget, tables: Tables) -> None:
        self._instruction_set, self._budget = instruction_set, budget
        self._memory = *tables, no_experience()

    def search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        """The value, or a bound on it if that is outside the window."""
        return self._ask(_core.search, shipped_weights(), position, depth, alpha, beta)[0]

    def forcing_cell(self, position: Position) -> int | None:
        """The only safe move, or one that begins a short win by threats alone."""
        cell = self._ask(_core.search, shipped_weights(), position, 0, -WIN, WIN)[1]
        return cell if cell >= 0 else None

    def prove(self, position: Position, must_win: bool) -> int | None:
        """A cell that forces a win or, unless it must win, a draw. None if there is none."""
        proven, cell = self._ask(_core.prove, solver_weights(), position, must_win)
        return cell if proven and cell >= 0 else None

    def wins_within(self, position: Position, moves_left: int) -> bool:
        """Whether the side to move can force a win with so many balls of its own."""
        return bool(self._ask(_core.wins_within, shipped_weights(), position, moves_left)[0])

    def _ask(
        self, question: _Question, weights: mmap, position: Position, *more: int
    ) -> tuple[int, int]:
        budget = self._budget
        task = weights, *self._memory, budget.stop.flag, budget.nodes_left, budget.seconds_left
        result, cell, nodes, finished = question(
            self._instruction_set, task, *position.sides, *more
        )
        budget.nodes += nodes
        if not finished:
            raise OutOfBudgetError
        return result, cell


def core_name() -> str:
    """The fastest of the core's instruction sets that this processor has."""
    return _core.instruction_sets()[0]


def searcher(budget: Budget, tables: Tables | None = None) -> Searcher:
    """A searcher for this processor. Without `tables` it uses those of the process."""
    return Searcher(core_name(), budget, tables or shared_tables())
