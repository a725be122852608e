"""The opening book, assets/engine/book.txt.

A line holds each side's cells as a hexadecimal set, then the pegs that are good there:
`1 8000: d1 a4`. It stands for all the position's mirror images.
"""

from functools import cache
from random import Random

from game.engine import Board, parse_peg
from game.engine.symmetry import SYMMETRIES, transform
from game.resources import asset

MAX_BALLS = 10  # no position in the book has more


def book_move(board: Board, rng: Random) -> int | None:
    pegs = book_moves(board)
    return rng.choice(pegs) if pegs else None


def book_moves(board: Board) -> list[int]:
    if board.ball_count > MAX_BALLS:
        return []
    found = set()
    for symmetry in SYMMETRIES:
        pegs = _entries().get(book_key(transform(board, symmetry)), "")
        found |= {symmetry.index(parse_peg(peg)) for peg in pegs.split()}
    return sorted(found)


def book_key(board: Board) -> str:
    return f"{board.first:x} {board.second:x}"


@cache
def _entries() -> dict[str, str]:
    lines = asset("engine/book.txt").read_text(encoding="ascii").splitlines()
    return dict(line.split(": ") for line in lines)
