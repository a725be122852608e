"""Pegs, cells and moves as text: `b3`, `b3/2`, `a1 d4 b2`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from typing import TYPE_CHECKING

from game.engine.board import Board
from game.errors import InputError
from game.i18n import _

if TYPE_CHECKING:  # the reader is loaded when it is needed, which at most starts is never
    from game.engine.move_lists import ListedGame

MAX_TEXT_LENGTH = 1_000_000

_EMPTY = Board()
_PEG = re.compile(r"[a-d][1-4]", re.IGNORECASE)


def peg_name(peg: int) -> str:
    return f"{'abcd'[peg % 4]}{peg // 4 + 1}"


def cell_name(cell: int) -> str:
    return f"{peg_name(cell % 16)}/{cell // 16 + 1}"


def format_moves(pegs: Iterable[int]) -> str:
    return " ".join(map(peg_name, pegs))


def parse_peg(word: str) -> int:
    if not _PEG.fullmatch(word):
        raise InputError(_("not a peg; pegs run from a1 to d4"))
    return 4 * (int(word[1]) - 1) + "abcd".index(word[0].lower())


def parse_moves(text: str, *, title: bool = True, start: Board = _EMPTY) -> list[int]:
    """The pegs of one game as people type it, checked against the rules.

    With `title`, a line of words above the moves is passed over.
    """
    # The game's own lists are plain, and need no reader.
    with suppress(InputError):
        pegs = [parse_peg(word) for word in text.split(" ", 64)] if text else []
        reduce(Board.drop, pegs, start)
        return pegs
    return _lines_of(text, title, start)[0]


def parse_variations(text: str, start: Board = _EMPTY) -> list[list[int]]:
    """The main line, then each variation in brackets: all as the whole way from `start`."""
    return _lines_of(text, True, start)


def _lines_of(text: str, title: bool, start: Board) -> list[list[int]]:
    from game.engine.move_lists import read_one_game

    return read_one_game(_limited(text), title, start)


def parse_games(text: str) -> "list[ListedGame]":
    """Every game in a file or a paste, with notes for the player."""
    from game.engine.move_lists import read_games

    return read_games(_limited(text))


def _limited(text: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(_("a move list may have at most 1,000,000 characters"))
    return text


def words_in(line: str) -> list[str]:
    """What should be pegs in a typed line, without separators, move numbers and comments."""
    words = re.findall(r'[^\s,;"\u200b\u2060\ufeff]+', line.partition("#")[0])
    return [rest for word in words if (rest := re.sub(r"^\d{1,3}[.):]+", "", word))]
