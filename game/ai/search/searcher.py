"""The three questions that the core and the reference both answer, and the choice between them."""

import os
from functools import cache
from typing import Protocol

from game.ai.search.budget import Budget
from game.ai.search.memory import Tables, shared_tables
from game.ai.search.position import Position


class Searcher(Protocol):
    """The side to move must have no four to make. Each method raises OutOfBudgetError."""

    def search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        """The value, or a bound on it if that is outside the window."""

    def prove(self, position: Position, must_win: bool) -> int | None:
        """A cell that forces a win or, unless it must win, a draw. None if there is none."""

    def wins_within(self, position: Position, moves_left: int) -> bool:
        """Whether the side to move can force a win with so many balls of its own."""


@cache
def core_name() -> str | None:
    """The instruction set that the compiled core runs on; None if it is not loaded."""
    if os.environ.get("FOURFALL_NO_CORE", "") not in ("", "0"):
        return None
    try:
        from game.ai.search import _core
    except ImportError:
        return None
    return _core.instruction_sets()[0]


def searcher(budget: Budget, tables: Tables | None = None) -> Searcher:
    """The fastest there is. Without `tables` it uses those of the process."""
    if instruction_set := core_name():
        from game.ai.search.native import Native

        return Native(instruction_set, budget, tables or shared_tables())
    from game.ai.search.reference import Reference

    return Reference(budget, tables or shared_tables())
