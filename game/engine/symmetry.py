"""The 8 ways to turn and mirror the cube that keep gravity pointing down."""

from itertools import product

from game.engine.board import Board
from game.engine.geometry import PEGS, cells_of


def _image(peg: int, swap: bool, flip_columns: bool, flip_rows: bool) -> int:
    row, column = divmod(peg, 4)
    if swap:
        row, column = column, row
    return 4 * (3 - row if flip_rows else row) + (3 - column if flip_columns else column)


# SYMMETRIES[k][peg] is where the peg goes. The first one changes nothing.
SYMMETRIES = tuple(
    tuple(_image(peg, *flags) for peg in PEGS) for flags in product((False, True), repeat=3)
)


def transform(board: Board, symmetry: tuple[int, ...]) -> Board:
    def moved(balls: int) -> int:
        return sum(1 << (cell & 48 | symmetry[cell & 15]) for cell in cells_of(balls))

    return Board(moved(board.first), moved(board.second))


def canonical(board: Board) -> tuple[Board, tuple[int, ...]]:
    """The one board that stands for all its mirror images, and the symmetry that leads to it."""
    images = ((transform(board, symmetry), symmetry) for symmetry in SYMMETRIES)
    return min(images, key=lambda image: (image[0].first, image[0].second))
