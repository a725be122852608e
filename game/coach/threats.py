"""What the line lens and the warnings show."""

from typing import NamedTuple

from game.ai import tactics
from game.engine import Board, Line, Side
from game.engine.geometry import LINES_THROUGH


class Warnings(NamedTuple):
    """Playable cells, for the side to move. A cell is only in the first set that it fits."""

    wins: int
    blocks: int
    handovers: int  # a ball here lets the other side win on top of it


def open_lines(board: Board, cell: int, side: Side) -> list[Line]:
    """The lines through the cell that hold no ball of the other side."""
    return [line for line in LINES_THROUGH[cell] if not line.mask & board.balls(side.other)]


def warnings(board: Board) -> Warnings:
    wins, blocks = tactics.wins(board), tactics.blocks(board)
    return Warnings(wins, blocks & ~wins, tactics.under_threat(board) & ~wins & ~blocks)
