"""The exact result of a position."""

import time
from typing import Literal, NamedTuple

from game.ai.brain import Stop
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import Searcher, searcher
from game.ai.search.values import PLY
from game.engine import Board

Result = Literal["win", "draw", "loss", "unknown"]


class Solution(NamedTuple):
    result: Result  # for the side to move
    peg: int | None  # keeps the result; None if that is unknown or the game is over
    nodes: int
    seconds: float


def settle(position: Position, engine: Searcher, hopeful: bool) -> tuple[Result, int | None]:
    """The result and, unless it is a loss, a cell that keeps it. Raises OutOfBudgetError."""
    # Draws are rare, so asking the likelier question first mostly saves the other.
    if hopeful and (cell := engine.prove(position, True)) is not None:
        return "win", cell
    if (holding := engine.prove(position, False)) is None:
        return "loss", None
    if not hopeful and (cell := engine.prove(position, True)) is not None:
        return "win", cell
    return "draw", holding


def solve(board: Board, stop: Stop, seconds: float | None = None) -> Solution:
    if board.is_over:
        return Solution("draw" if board.winner is None else "loss", None, 0, 0.0)
    began, budget = time.perf_counter(), Budget(stop, seconds)
    root, engine = Root(Position.of(board)), searcher(budget)
    root.deepen(engine, PLY * max(2, min(12, (44 - board.ball_count) // 2)))
    result: Result = "win" if root.value > 0 else "loss"
    try:
        cell = None
        if not root.is_decided:
            result, cell = settle(root.position, engine, hopeful=root.value > 0)
        peg = (root.cell if cell is None else cell) % 16
    except OutOfBudgetError:
        result, peg = "unknown", None
    return Solution(result, peg, budget.nodes, time.perf_counter() - began)
