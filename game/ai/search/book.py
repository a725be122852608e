"""The opening book, assets/engine/book.txt.

A line holds each side's cells as a hexadecimal set, then the best pegs there with their values:
`1 8000: d1=12 a4=-3`. It stands for all the position's mirror images.
"""

from collections.abc import Mapping
from functools import cache
from random import Random

from game.engine import Board, parse_peg, peg_name
from game.engine.symmetry import SYMMETRIES, transform
from game.resources import asset

MAX_BALLS = 16  # no position in the book has more
MARGIN = 20  # moves this close to the best are played too: at most 2% of winning chance


def book_move(board: Board, rng: Random) -> int | None:
    pegs = book_moves(board)
    return rng.choice(pegs) if pegs else None


def book_moves(board: Board) -> list[int]:
    """The pegs that the book plays here."""
    values = book_values(board)
    return sorted(peg for peg, value in values.items() if value >= max(values.values()) - MARGIN)


def book_values(board: Board) -> dict[int, int]:
    """The mover's value after each peg that the book lists; the others are clearly worse."""
    if board.ball_count > MAX_BALLS:
        return {}
    found: dict[int, int] = {}
    for symmetry in SYMMETRIES:
        values = parse_values(_entries().get(book_key(transform(board, symmetry)), ""))
        found |= {symmetry.index(peg): value for peg, value in values.items()}
    return found


def book_key(board: Board) -> str:
    return f"{board.first:x} {board.second:x}"


def parse_values(text: str) -> dict[int, int]:
    pairs = (word.split("=") for word in text.split())
    return {parse_peg(peg): int(value) for peg, value in pairs}


def format_values(values: Mapping[int, int]) -> str:
    best_first = sorted(values, key=lambda peg: -values[peg])
    return " ".join(f"{peg_name(peg)}={values[peg]}" for peg in best_first)


@cache
def _entries() -> dict[str, str]:
    lines = asset("engine/book.txt").read_text(encoding="ascii").splitlines()
    return dict(line.split(": ") for line in lines)
