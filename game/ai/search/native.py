"""The compiled core as a Searcher."""

from collections.abc import Callable

from game.ai.search import _core
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import Tables
from game.ai.search.position import Position
from game.ai.search.weights import shipped_weights

# Python handles Ctrl-C only between calls. A search begun again finds its work in the table.
_NODES_PER_CALL = 8_000_000


class Native:
    def __init__(self, instruction_set: str, budget: Budget, tables: Tables) -> None:
        self._instruction_set, self._budget = instruction_set, budget
        self._buffers = shipped_weights(), *tables, budget.stop.flag

    def search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        return self._ask(_core.search, position, depth, alpha, beta)[0]

    def prove(self, position: Position, must_win: bool) -> int | None:
        proven, cell = self._ask(_core.prove, position, must_win)
        return cell if proven and cell >= 0 else None

    def wins_within(self, position: Position, moves_left: int) -> bool:
        return bool(self._ask(_core.wins_within, position, moves_left)[0])

    def _ask(
        self, function: Callable[..., tuple[int, int, int, bool]], position: Position, *more: int
    ) -> tuple[int, int]:
        budget = self._budget
        while True:
            allowed = min(budget.nodes_left, _NODES_PER_CALL)
            task = *self._buffers, allowed, budget.seconds_left
            result, cell, nodes, finished = function(
                self._instruction_set, task, *position.sides, *more
            )
            budget.nodes += nodes
            if finished:
                return result, cell
            if nodes < _NODES_PER_CALL:
                raise OutOfBudgetError
