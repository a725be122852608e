"""The moves of one game, read from text."""

from contextlib import suppress
from functools import reduce

from game.engine.board import Board
from game.engine.notation import parse_peg
from game.errors import InputError

_EMPTY = Board()


def parse_moves(text: str, *, title: bool = True, start: Board = _EMPTY) -> list[int]:
    """The pegs of one game as people type it, checked against the rules.

    With `title`, a line of words above the moves is passed over.
    """
    # The game's own lists are plain, so most starts never load the full reader.
    with suppress(InputError):
        pegs = [parse_peg(word) for word in text.split(" ", 64)] if text else []
        reduce(Board.drop, pegs, start)
        return pegs
    from game.engine.move_lists import read_main_line

    return read_main_line(text, title, start)
