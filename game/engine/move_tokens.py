"""A list of moves cut into tokens, with its titles told from its moves."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from heapq import merge
from itertools import islice, pairwise
from typing import NamedTuple

from game.engine.names import excerpt
from game.engine.variations import MARKS
from game.errors import InputError
from game.i18n import _

MAX_TEXT_LENGTH = 1_000_000
MAX_WORDS = 100_000


class Kind(StrEnum):
    PEG = auto()  # b3, or b3/2
    NUMBER = auto()  # a peg in a list without letter pegs, otherwise a move number
    MOVE_NUMBER = auto()  # 1. or 1) or 1:, and 1... or 1. - before a move of the second player
    GAP = auto()  # a lone ? or _, which may stand for a forgotten move
    OPEN = auto()
    CLOSE = auto()
    RESULT = auto()
    WORD = auto()
    TITLE = auto()  # a whole line
    LABEL = auto()  # a title with moves after it on its line
    BLANK = auto()  # an empty line
    COMMENT = auto()
    TAG = auto()  # [Event "Club"]
    POSITION = auto()  # from which the moves go on


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int
    column: int = 0
    detail: str = ""  # a peg's mark, or a tag's name

    @property
    def number(self) -> int:
        """The value of a move number."""
        return int(self.text.rstrip(".): …-–—"))

    def remark(self, reason: object) -> str:
        message = _("line {line}, '{word}': {reason}")
        return message.format(line=self.line, word=excerpt(self.text), reason=reason)


# What stands beside the moves. A comment runs from # to the end of the line, except in "Game #3",
# or is in braces. In braces and in a tag, a backslash takes a delimiter's meaning away. A # against
# a peg, with no words after it, is a mark as for a mate in chess.
_ASIDE = re.compile(
    r"""
      (?<=\d)\#(?=[\s!?,]*+(?:[a-dA-D][1-4]\b|[\d()\[\]{*\#]|$)|\ *+\n)
    | (?:(?<![^\W\d_]\ )\#|\#(?!\d)) (?P<remark>.*)
    | (?<!\\)\{ (?P<comment>(?:[^{}\\]|\\[\s\S])*+) \}
    | \[(?P<name>\w++)\ ++
      (?: " (?P<tag>(?:[^"\\\n]|\\.)*+) " | [“„] (?P<curled>[^“”„\n]*+) [”“] ) \ *+\]
    """,
    re.X,
)
_KNOWN_TAG = re.compile("first|second|white|black|starter|event|date|result|termination", re.I)
_FILLER = "\u2060"  # an invisible space, in the place of what was set aside
# A Japanese keyboard types letters, digits and signs at full width.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {0x3001: ord(",")}
# Zero-width characters come along when text is copied from a web page.
_SPACE = r"""\s,;|"'\u200b\u2060\ufeff"""
_TOKEN = re.compile(
    rf"""
      (?P<result> (?:1[-–]0|0[-–]1|(?:1/2|½|0\.5)[-–:](?:1/2|½|0\.5))(?![\w-])
                | (?:1:0|0:1|(?<!\S)\*|draw|remis)(?=[{_SPACE})\]]*$) )
    | (?P<gap> (?<![^\s,;|])(?:\?|_{{1,2}}|(?<!\d\ )\?\?+)(?![^\s,;|]) )
    | [{_SPACE}]+ | [!?+*•→>=_.…] | [-–—](?!\d) | \$\d+  # separators and marks
    | (?P<peg> [a-d][1-4](?:/\d{{1,2}})?(?=[a-d][1-4]|[^\w/]|$) )
    | (?P<move_number> (?!\d{{1,2}}\.\d{{1,2}}\.\d\d)\d{{1,3}}  # but not a date
                     (?:[.):]?\ ?(?:\.{{2,}}|…)|[.):]\ ?[-–—]{{1,2}}(?=\s)|[.):]+) )
    | (?P<number> \d{{1,2}}(?:/\d{{1,2}})?(?=[{_SPACE}!?()\[\]]|$) )
    | (?P<open> [(\[] ) | (?P<close> [)\]] )
    | (?P<word> [^{_SPACE}()\[\]]+ )
    """,
    re.I | re.X,
)
_MOVES_WORD = re.compile(r"(moves?|balls?|turn|ply|z(u|ü|ue)ge?|kugeln?)[:=]?", re.I)
_NEAR_PEG = re.compile(r"[a-d](\d{1,2}|[lo])|e[1-4]", re.I)
MISTYPED_PEG = re.compile(r"([^\W\d]{1,2}\d{1,2}|[a-d][lo]|\d[a-z]|\d{3})(/.*)?[!?]*", re.I)
_AXIS = re.compile(r"row|col(umn)?|[xyz]|layer|zeile|reihe|spalte|ebene", re.I)
_MARK = re.compile(r"\+? ?(?:([!?]{1,2})|\$([1-6])\b)")
# A label may stand before a position, and a comment, a peg or a number after it.
_POSITION = re.compile(rf"{_FILLER}*+(?:[^\W\d]++:)?(.*?)(?={_FILLER}|[a-d]?[1-9]|$)", re.I)


def tokens_of(text: str, *, titles: bool) -> tuple[list[Token], Kind]:
    """The tokens, and which kind of them are the pegs: PEG or NUMBER."""
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(_("a move list may have at most 1,000,000 characters"))
    lines, asides = _lines(text)
    tokens, peg = list(_read(lines, Kind.PEG, titles)), Kind.PEG
    if not any(token.kind is peg for token in tokens):
        _refuse_a_counting_column(lines)
        _refuse_coordinates(lines)
        tokens, peg = list(_read(lines, Kind.NUMBER, titles)), Kind.NUMBER
    return list(merge(tokens, sorted(asides, key=_place), key=_place)), peg


def _place(token: Token) -> tuple[int, int]:
    return token.line, token.column


class _Line(NamedTuple):
    whole: Token
    tokens: list[Token]

    @property
    def begins_at_move_1(self) -> bool:
        return any(map(_is_move_1, self.tokens[:1]))

    def pegs(self, peg: Kind) -> list[str]:
        return [token.text.lower() for token in self.tokens if token.kind is peg]


def _lines(text: str) -> tuple[list[_Line], list[Token]]:
    """The lines with words on them, and apart: comments, tags, positions and blank lines."""
    text, asides = _set_aside("\n".join(text.splitlines()))
    lines, room = [], MAX_WORDS
    for number, line in enumerate(text.split("\n"), 1):
        if (start := _POSITION.match(line.translate(_NARROW))) and _is_position(start[1]):
            asides.append(Token(Kind.POSITION, start[1], number, start.start(1)))
            line = _FILLER * start.end() + line[start.end() :]
        words = _TOKEN.finditer(line.translate(_NARROW))
        found = islice((it for it in words if it.lastgroup), room + 1)
        if tokens := [_token(it, number) for it in found]:
            whole = Token(Kind.TITLE, line.replace(_FILLER, "").strip(), number, tokens[0].column)
            lines.append(_Line(whole, tokens))
            if (room := room - len(tokens)) < 0:
                raise InputError(_("a move list may have at most 100,000 words"))
        elif _FILLER not in line:
            asides.append(Token(Kind.BLANK, "", number))
    return lines, asides


def _set_aside(text: str) -> tuple[str, list[Token]]:
    """Takes the comments and tags out. All else stays in its line and column."""
    asides, line, line_start, done = [], 1, 0, 0

    def filler(found: re.Match[str]) -> str:
        nonlocal line, line_start, done
        line += text.count("\n", done, found.start())
        line_start = text.rfind("\n", done, found.start()) + 1 or line_start
        done = found.start()
        escaped = found["tag"] or found["curled"] or found["comment"] or ""
        words, name = found["remark"] or re.sub(r'\\([\\{}"])', r"\1", escaped), found["name"] or ""
        name = name.title() if _KNOWN_TAG.fullmatch(name) else name
        kind = Kind.POSITION if name in ("Position", "FEN") else Kind.TAG if name else Kind.COMMENT
        asides.append(Token(kind, words, line, done - line_start, name))
        return "\n".join(_FILLER * (len(part) or 1) for part in found[0].split("\n"))

    return _ASIDE.sub(filler, text), asides


def _is_position(text: str) -> bool:
    """Also with a slip or two in it, so that it is refused as a position."""
    return "/" in text and text.count(",") > 5 and len(re.sub(r"(?i)[xo,/\s\"']", "", text)) < 4


def _token(found: re.Match[str], line: int) -> Token:
    mark = _MARK.match(found.string, found.end())
    sign = (mark[1] or MARKS[int(mark[2]) - 1]) if mark else ""
    return Token(Kind(str(found.lastgroup)), found[0], line, found.start(), sign)


def _read(lines: list[_Line], peg: Kind, titles: bool) -> Iterator[Token]:
    for line, below in pairwise([*lines, _Line(Token(Kind.BLANK, "", 0), [])]):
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
    # `Player 1: b2` above `Player 2: c3` begins no game of one move.
    goes_on = Kind.WORD not in kinds and any(it.kind is not Kind.WORD for it in below.tokens[:1])
    if _is_move_1(moves[0]) and (is_run or goes_on):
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
    return token.kind is Kind.MOVE_NUMBER and token.number == 1


def _refuse_a_counting_column(lines: list[_Line]) -> None:
    """Rows of peg numbers that begin 1, 2, 3 … are far more likely numbered than played so."""
    rows = [line for line in lines if line.tokens[0].kind is Kind.NUMBER]
    starts = [row.tokens[0].text for row in rows[:4]]
    counts = any(starts == [str(n + zero) for n in range(len(starts))] for zero in (0, 1))
    width = len(rows[0].pegs(Kind.NUMBER)) if rows else 0
    # A numbered row holds one move or two. Two longer rows may begin so by chance.
    if counts and width > 1 and len(rows) > 1 + (width > 3):
        reason = _("is the first number of each line a peg? Put a dot after a move number")
        raise InputError(rows[0].whole.remark(reason))


def _refuse_coordinates(lines: list[_Line]) -> None:
    """Under `row,col`, two numbers are one peg, and not two."""
    for line in lines:
        if sum(bool(_AXIS.fullmatch(token.text)) for token in line.tokens) > 1:
            reason = _("write a peg as b3 or as one number, not as row and column")
            raise InputError(line.whole.remark(reason))
