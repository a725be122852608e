"""Pegs, cells and moves as text: `b3`, `b3/2`, `a1 d4 b2`."""

import re
from collections.abc import Iterable

from game.errors import InputError
from game.i18n import _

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


def words_in(line: str) -> list[str]:
    """What should be pegs in a typed line, without separators, move numbers and comments."""
    words = re.findall(r'[^\s,;"\u200b\u2060\ufeff]+', line.partition("#")[0])
    return [rest for word in words if (rest := re.sub(r"^\d{1,3}[.):]+", "", word))]
