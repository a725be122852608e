"""A list of moves cut into tokens, with its titles told from its moves."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import islice, pairwise
from typing import NamedTuple

from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _

MAX_WORDS = 100_000


class Kind(StrEnum):
    PEG = auto()  # b3, or b3/2
    NUMBER = auto()  # a peg in a list without letter pegs, otherwise a move number
    MOVE_NUMBER = auto()  # 1. or 1) or 1:
    OPEN = auto()
    CLOSE = auto()
    RESULT = auto()
    WORD = auto()
    TITLE = auto()  # a whole line
    LABEL = auto()  # a title with moves after it on its line
    BLANK = auto()  # an empty line


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int

    def remark(self, reason: object) -> str:
        message = _("line {line}, '{word}': {reason}")
        return message.format(line=self.line, word=excerpt(self.text), reason=reason)


# From # to the end of the line, except in "Game #3"; in braces; and a tag as in chess.
_COMMENT = re.compile(
    r"""(?:(?<![^\W\d_]\ )\#|\#(?!\d)).* | \{[^{}]*\} | ^\[\w+\ "[^"/\n]*"\]""", re.M | re.X
)
# Zero-width characters come along when text is copied from a web page.
_SPACE = r"""\s,;|"'\u200b\u2060\ufeff"""
_TOKEN = re.compile(
    rf"""
      (?P<result> (?:1[-–]0|0[-–]1|(?:1/2|½|0\.5)[-–:](?:1/2|½|0\.5))(?![\w-])
                | (?:1:0|0:1|(?<!\S)\*|draw|remis)(?=[{_SPACE})\]]*$) )
    | [{_SPACE}]+ | [!?+*•→>=_.…] | [-–—](?!\d) | \$\d+  # separators and marks
    | (?P<peg> [a-d][1-4](?:/\d{{1,2}})?(?=[a-d][1-4]|[^\w/]|$) )
    | (?P<move_number> (?!\d{{1,2}}\.\d{{1,2}}\.\d\d)\d{{1,3}}[.):]+ )  # but not a date
    | (?P<number> \d{{1,2}}(?:/\d{{1,2}})?(?=[{_SPACE}!?()\[\]]|$) )
    | (?P<open> [(\[] ) | (?P<close> [)\]] )
    | (?P<word> [^{_SPACE}()\[\]]+ )
    """,
    re.I | re.X,
)
_MOVES_WORD = re.compile(r"(moves?|balls?|z(u|ü|ue)ge?|kugeln?)[:=]?", re.I)
_NEAR_PEG = re.compile(r"[a-d](\d{1,2}|[lo])|e[1-4]", re.I)
MISTYPED_PEG = re.compile(r"([^\W\d]{1,2}\d{1,2}|[a-d][lo]|\d[a-z]|\d{3})(/.*)?[!?]*", re.I)
_AXIS = re.compile(r"row|col(umn)?|[xyz]|layer|zeile|reihe|spalte|ebene", re.I)
_POSITION = re.compile(r"(?<![xo,])[xo,]{3,}/[xo,]{3,}/", re.I)


def tokens_of(text: str, *, titles: bool) -> tuple[list[Token], Kind]:
    """The tokens, and which kind of them are the pegs: PEG or NUMBER."""
    lines, blanks = _lines(text)
    tokens = list(_read(lines, blanks, Kind.PEG, titles))
    if any(token.kind is Kind.PEG for token in tokens):
        return tokens, Kind.PEG
    _refuse_a_counting_column(lines)
    _refuse_coordinates(lines)
    return list(_read(lines, blanks, Kind.NUMBER, titles)), Kind.NUMBER


class _Line(NamedTuple):
    whole: Token
    tokens: list[Token]

    @property
    def begins_at_move_1(self) -> bool:
        return any(map(_is_move_1, self.tokens[:1]))

    def pegs(self, peg: Kind) -> list[str]:
        return [token.text.lower() for token in self.tokens if token.kind is peg]


def _lines(text: str) -> tuple[list[_Line], set[int]]:
    """Those with tokens, and the numbers of the blank ones."""
    # A comment leaves an invisible space on each of its lines, which are neither lost nor blank.
    text = "\n".join(text.splitlines())
    text = _COMMENT.sub(lambda it: "\u2060" + "\n\u2060" * it[0].count("\n"), text)
    lines, blanks, room = [], set(), MAX_WORDS
    for number, line in enumerate(text.split("\n"), 1):
        found = islice((it for it in _TOKEN.finditer(line) if it.lastgroup), room + 1)
        if tokens := [Token(Kind(str(it.lastgroup)), it[0], number) for it in found]:
            lines.append(_Line(Token(Kind.TITLE, line.strip(), number), tokens))
            if (room := room - len(tokens)) < 0:
                raise InputError(_("a move list may have at most 100,000 words"))
        elif "\u2060" not in line:
            blanks.add(number)
    return lines, blanks


def _read(lines: list[_Line], blanks: set[int], peg: Kind, titles: bool) -> Iterator[Token]:
    for line, below in pairwise([*lines, _Line(Token(Kind.BLANK, "", 0), [])]):
        if line.whole.line - 1 in blanks:
            yield Token(Kind.BLANK, "", line.whole.line)
        if not titles or _is_moves(line.tokens, below, peg, is_first=line is lines[0]):
            yield from line.tokens
        else:
            yield from _title_or_label(line, below, peg)


def _is_moves(tokens: list[Token], below: _Line, peg: Kind, is_first: bool) -> bool:
    """Also if the first move is mistyped: taken for a title, it would vanish."""
    first, *rest = [token for token in tokens if token.kind is not Kind.OPEN] or tokens
    if first.kind in (peg, Kind.MOVE_NUMBER):
        return True
    if all(token.kind is not Kind.WORD for token in tokens):
        return bool(rest) or not (is_first and first.kind is Kind.NUMBER)
    if below.begins_at_move_1:
        return False
    if is_first and not any(token.kind is peg for token in rest):
        # `e1` above a column of pegs is a slip. `3D` and `v2` are titles, and get a note.
        return not rest and bool(_NEAR_PEG.fullmatch(first.text)) and len(below.tokens) == 1
    is_slip = MISTYPED_PEG.fullmatch(first.text) or (rest and len(first.text) <= 2)
    return bool(is_slip) and all(it.kind is peg or MISTYPED_PEG.fullmatch(it.text) for it in rest)


def _title_or_label(line: _Line, below: _Line, peg: Kind) -> list[Token]:
    """A line that begins with words."""
    tokens, pegs = line.tokens, line.pegs(peg)
    if _POSITION.search(line.whole.text):
        raise InputError(line.whole.remark(_("a list of moves begins with the empty cube")))
    if not pegs:
        return [line.whole]
    start = next(index for index, token in enumerate(tokens) if token.kind is peg)
    while start and (tokens[start - 1].kind is Kind.OPEN or _is_move_1(tokens[start - 1])):
        start -= 1
    label, moves = line.whole._replace(kind=Kind.LABEL), tokens[start:]
    if _MOVES_WORD.fullmatch(tokens[0].text) and all(it.kind is not Kind.WORD for it in tokens[1:]):
        # "Move 2: b3" goes on with the same game.
        is_counted = not tokens[0].text.endswith(":") and tokens[1].kind is not peg
        return tokens[1:] if is_counted else [label, *tokens[1:]]
    kinds: list[Kind] = [token.kind for token in moves if token.kind is not Kind.MOVE_NUMBER]
    is_run = (peg, peg) in pairwise(kinds)
    if _is_move_1(moves[0]) and (is_run or Kind.WORD not in kinds):
        return [label, *moves]
    if not is_run or below.begins_at_move_1:
        return [line.whole]
    if start and tokens[start - 1].text.endswith(":"):
        return [label, *moves]
    # It names an opening: `The a1 d4 trap`, or the very moves below it.
    if (len(pegs) <= 3 and tokens[-1].kind is Kind.WORD) or below.pegs(peg)[: len(pegs)] == pegs:
        return [line.whole]
    reason = _("is this a title or moves? Put # before a title, or a colon before the moves")
    raise InputError(line.whole.remark(reason))


def _is_move_1(token: Token) -> bool:
    return token.kind is Kind.MOVE_NUMBER and int(token.text.rstrip(".):")) == 1


def _refuse_a_counting_column(lines: list[_Line]) -> None:
    """Rows of peg numbers that begin 1, 2, 3 … are far more likely numbered than played so."""
    rows = [line for line in lines if line.tokens[0].kind is Kind.NUMBER]
    starts = [row.tokens[0].text for row in rows[:4]]
    counts = any(starts == [str(n + zero) for n in range(len(starts))] for zero in (0, 1))
    if counts and len(rows) > 1 and len(rows[0].pegs(Kind.NUMBER)) > 1:
        reason = _("is the first number of each line a peg? Put a dot after a move number")
        raise InputError(rows[0].whole.remark(reason))


def _refuse_coordinates(lines: list[_Line]) -> None:
    """Under `row,col`, two numbers are one peg, and not two."""
    for line in lines:
        if sum(bool(_AXIS.fullmatch(token.text)) for token in line.tokens) > 1:
            reason = _("write a peg as b3 or as one number, not as row and column")
            raise InputError(line.whole.remark(reason))
