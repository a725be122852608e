"""The rules. Pure: no files, no clock, no chance.

>>> board = Board.after(parse_moves("a1 d4 a1 d1 a1 a4 a1"))
>>> board.winner, [cell_name(cell) for cell in board.winning_lines[0].cells]
(<Side.FIRST: 0>, ['a1/1', 'a1/2', 'a1/3', 'a1/4'])
"""

from game.engine.board import Board, Side
from game.engine.geometry import LINES, Line, LineKind
from game.engine.moves import parse_moves
from game.engine.notation import cell_name, format_moves, parse_peg, peg_name
from game.errors import InputError

__all__ = [
    "LINES",
    "Board",
    "InputError",
    "Line",
    "LineKind",
    "Side",
    "cell_name",
    "format_moves",
    "parse_moves",
    "parse_peg",
    "peg_name",
]
