"""The compiled core as a Searcher."""

from collections.abc import Callable
from mmap import mmap

from game.ai.search import _core
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import Tables
from game.ai.search.position import Position
from game.ai.search.weights import shipped_weights, solver_weights

_Question = Callable[..., tuple[int, int, int, bool]]


class Native:
    def __init__(self, instruction_set: str, budget: Budget, tables: Tables) -> None:
        self._instruction_set, self._budget, self._tables = instruction_set, budget, tables

    def search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        return self._ask(_core.search, shipped_weights(), position, depth, alpha, beta)[0]

    def prove(self, position: Position, must_win: bool) -> int | None:
        proven, cell = self._ask(_core.prove, solver_weights(), position, must_win)
        return cell if proven and cell >= 0 else None

    def wins_within(self, position: Position, moves_left: int) -> bool:
        return bool(self._ask(_core.wins_within, shipped_weights(), position, moves_left)[0])

    def _ask(
        self, question: _Question, weights: mmap, position: Position, *more: int
    ) -> tuple[int, int]:
        budget = self._budget
        task = weights, *self._tables, budget.stop.flag, budget.nodes_left, budget.seconds_left
        result, cell, nodes, finished = question(
            self._instruction_set, task, *position.sides, *more
        )
        budget.nodes += nodes
        if not finished:
            raise OutOfBudgetError
        return result, cell
