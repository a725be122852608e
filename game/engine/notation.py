"""Pegs, cells and move lists as text: `b3`, `b3/2`, `a1 d4 b2`."""

import re
from collections.abc import Iterable, Iterator

from game.engine.board import Board
from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _

MAX_TEXT_LENGTH = 1_000_000

_PEG = re.compile(r"[a-d][1-4]", re.IGNORECASE)
_MOVE_NUMBER = re.compile(r"\d{1,3}[.):]+")
# Zero-width characters come along when text is copied from a web page.
_SEPARATORS = re.compile(r"[\s,;\u200b\u2060\ufeff]+")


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


def parse_moves(text: str, *, title: bool = True) -> list[int]:
    """The pegs of a move list as people type it, checked against the rules.

    With `title`, a first line that begins with neither a peg nor a move number is passed over.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(_("a move list may have at most 1,000,000 characters"))
    board, pegs = Board(), []
    for number, word in _words(text, title):
        try:
            pegs.append(parse_peg(word))
            board = board.drop(pegs[-1])
        except InputError as error:
            message = _("line {line}, '{word}': {reason}")
            raise InputError(
                message.format(line=number, word=excerpt(word), reason=error)
            ) from None
    return pegs


def words_in(line: str) -> list[str]:
    """What should be pegs, without separators, move numbers and comments."""
    return [word for _number, word in _words(line, title=False)]


def _words(text: str, title: bool) -> Iterator[tuple[int, str]]:
    """What should be pegs, each with its line number."""
    for number, line in enumerate(text.splitlines(), 1):
        # A spreadsheet may put each cell in quotes.
        words = [word.strip('"') for word in _SEPARATORS.split(line.partition("#")[0])]
        words = [word for word in words if word]
        if not words:
            continue
        is_title = title and not (_PEG.fullmatch(words[0]) or _MOVE_NUMBER.match(words[0]))
        title = False
        if is_title:
            _refuse_mistyped_moves(number, words)
            continue
        for word in words:
            numbered = _MOVE_NUMBER.match(word)
            if rest := word[numbered.end() :] if numbered else word:
                yield number, rest


def _refuse_mistyped_moves(number: int, words: list[str]) -> None:
    """`e1 d4 b2` is a slip in the first move. Taken for a title, its moves would vanish."""
    if len(words) > 1 and len(words[0]) <= 2 and all(map(_PEG.fullmatch, words[1:])):
        message = _("line {line}, '{word}': {reason}")
        reason = _("not a peg; pegs run from a1 to d4")
        raise InputError(message.format(line=number, word=excerpt(words[0]), reason=reason))
