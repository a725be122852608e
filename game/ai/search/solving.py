"""The exact result of a position."""

import math
import time
from typing import Literal, NamedTuple

from game.ai.brain import Stop
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import Tables
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import Searcher, searcher
from game.ai.search.threads import helpers
from game.ai.search.values import PLY
from game.engine import Board

Result = Literal["win", "draw", "loss", "unknown"]
# The solver mostly finishes a level position of so many balls within one second. Asked sooner,
# it takes time from the search, which then throws more wins away.
_BALLS_IN_A_SECOND = 26


class Solution(NamedTuple):
    result: Result  # for the side to move
    peg: int | None  # keeps the result; None if that is unknown or the game is over
    nodes: int
    seconds: float


def settle(position: Position, core: Searcher, hopeful: bool) -> tuple[Result, int | None]:
    """The result and, unless it is a loss, a cell that keeps it. Raises OutOfBudgetError."""
    # Draws are rare, so asking the likelier question first mostly saves the other.
    if hopeful and (cell := core.prove(position, True)) is not None:
        return "win", cell
    if (holding := core.prove(position, False)) is None:
        return "loss", None
    if not hopeful and (cell := core.prove(position, True)) is not None:
        return "win", cell
    return "draw", holding


def settle_together(
    position: Position, budget: Budget, hopeful: bool, threads: int, tables: Tables | None = None
) -> tuple[Result, int | None]:
    """Does what `settle` does, on several threads."""

    def work(own: Budget) -> tuple[Result, int | None]:
        return settle(position, searcher(own, tables), hopeful)

    with helpers(budget, threads, work):
        return work(budget)


def solve(
    board: Board,
    stop: Stop,
    seconds: float | None = None,
    threads: int = 1,
    tables: Tables | None = None,
) -> Solution:
    if board.is_over:
        return Solution("draw" if board.winner is None else "loss", None, 0, 0.0)
    began, budget = time.perf_counter(), Budget(stop, seconds)
    root = Root(Position.of(board))
    root.deepen(searcher(budget, tables), PLY * max(2, min(12, (44 - board.ball_count) // 2)))
    result: Result = "win" if root.value > 0 else "loss"
    try:
        cell = None
        if not root.is_decided:
            result, cell = settle_together(root.position, budget, root.value > 0, threads, tables)
        peg = (root.cell if cell is None else cell) % 16
    except OutOfBudgetError:
        result, peg = "unknown", None
    return Solution(result, peg, budget.nodes, time.perf_counter() - began)


def solvable_from(seconds: float) -> int:
    """From how many balls the solver has a fair chance to finish in this time."""
    return round(_BALLS_IN_A_SECOND - 2 * math.log(max(seconds, 1e-6)))
