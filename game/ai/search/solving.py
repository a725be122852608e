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


def settle(root: Root, engine: Searcher) -> tuple[Result, int]:
    """The result, and a cell that keeps it. Raises OutOfBudgetError."""
    if root.is_decided:
        return "win" if root.value > 0 else "loss", root.cell
    # Draws are rare, so asking the likelier question first mostly saves the other.
    position = root.position
    if root.value > 0 and (cell := engine.prove(position, True)) is not None:
        return "win", cell
    if (holding := engine.prove(position, False)) is None:
        return "loss", root.cell
    if root.value <= 0 and (cell := engine.prove(position, True)) is not None:
        return "win", cell
    return "draw", holding


def solve(board: Board, stop: Stop, seconds: float | None = None) -> Solution:
    if board.is_over:
        return Solution("draw" if board.winner is None else "loss", None, 0, 0.0)
    began, budget = time.perf_counter(), Budget(stop, seconds)
    root, engine = Root(Position.of(board)), searcher(budget)
    root.deepen(engine, PLY * max(2, min(12, (44 - board.ball_count) // 2)))
    try:
        result, cell = settle(root, engine)
    except OutOfBudgetError:
        return Solution("unknown", None, budget.nodes, time.perf_counter() - began)
    return Solution(result, cell % 16, budget.nodes, time.perf_counter() - began)
