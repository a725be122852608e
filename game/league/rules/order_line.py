"""One line of an order file: its keyword, its fields and its remark."""

import re
from collections.abc import Iterable
from functools import cached_property

from game.engine import parse_peg
from game.engine.names import clean_name, printable
from game.league.rules.orders import Reason, TextLine

MAX_LINE_LENGTH = 400  # The fields of any line fit into this.
BLANK = "??"  # The report's forms have this where the player fills something in.
OMITTED = "…"  # This is published in place of a line that is no order.

DEEDS = ("MOVE", "RESIGN", "JOIN", "WIN", "RECALL")
DETAILS = ("IF", "AFTER", "TIME", "ID", "AS")  # These belong to the deed above them.
KEYWORDS = ("PLAYER", "WHEN", *DEEDS, *DETAILS)

_NUMBER = "[0-9]{1,4}"
ID = "[0-9A-F]{8}"
PEG = "[A-D][1-4]"
_PEG_LIKE = r"(?:[A-Z][0-9]+|\*)"
# A field as it may be typed, rightly or not.
_FIELD = rf"(?:[0-9-]+|{ID}|{_PEG_LIKE}(?: ?[,:] ?{_PEG_LIKE})*)[.,;:!?]*(?: |$)"
_KEY = re.compile(r"[0-9]{1,2}-[0-9]{1,2}-[0-9]")
_UNFILLED = re.compile(rf"(MOVE \S+ \S+|JOIN) {re.escape(BLANK)}")
_HIDDEN_ORDER = re.compile(rf"\b(MOVE|(?i:RESIGN)) {_KEY.pattern}|\d-\d+-\d+-\d+ \d+ (?i:{PEG})\b")
_SYNONYMS = {"FALLS": "WHEN", "SOFERN": "WHEN", "UNLESS": "WHEN", "SPIELER": "PLAYER"}
# Word processors put in dashes, chats invisible marks, and Japanese keyboards wide letters.
_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys((*range(0x2010, 0x2016), 0x2212, 0x30FC), "-")
    | dict.fromkeys((0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF), "")
)

Body = Iterable[tuple[int, str]]  # lines with their numbers


class FaultError(Exception):
    def __init__(self, reason: Reason, line: int) -> None:
        self.reason, self.line = reason, line


class Line:
    """A line that is taken field by field. Whatever follows its fields is a remark."""

    def __init__(self, source: TextLine) -> None:
        self.source = source
        self.first, _space, self.rest = source.text.partition(" ")
        self.keyword = plain_letters(self.first).upper().removesuffix(":")
        self._plain = plain_letters(self.rest)
        self._words = iter(self._plain.upper().split())
        self.has_key = bool(_KEY.match(self._plain))
        self.is_game_order = self.has_key and self.keyword in ("MOVE", "RESIGN")

    @cached_property
    def fields(self) -> str:
        """What follows the keyword, without the remark."""
        if self.keyword in ("WHEN", "JOIN", "AS"):
            return clean_name(self.rest) if self.keyword == "JOIN" else self.rest
        count = {"MOVE": 3, "WIN": 3, "RECALL": 0}.get(self.meant, 1)
        found = re.match(f"(?:{_FIELD}){{0,{count}}}", self._plain, re.IGNORECASE)
        return found[0].strip() if found else ""

    @property
    def remark(self) -> str:
        return self.rest[len(self.fields) :].strip()

    def may_continue(self, above: "Line | None") -> bool:
        """Say whether a mail may have wrapped the remark above, so that this is its rest."""
        if above is None or not self.first.islower():
            return False
        is_long = len(above.remark.split()) > (3 if above.keyword == "PLAYER" else 0)
        return is_long and (above.first.isupper() or len(above.source.text) > 50)

    @cached_property
    def meant(self) -> str:
        """The keyword that a mistyped one is nearest to, so that the right order is set aside."""
        if self.keyword in KEYWORDS:
            return self.keyword
        from difflib import get_close_matches

        word = _SYNONYMS.get(self.keyword, self.keyword)
        nearest = "".join(get_close_matches(word, KEYWORDS, 1, 0.7))
        is_sentence = nearest == "PLAYER" and not re.match(rf"\d|{ID}", self.rest)  # Play b3
        return "" if is_sentence else nearest

    def take(self, pattern: str, reason: Reason = Reason.BAD_FIELD) -> str:
        word = next(self._words, "").rstrip(".,;:!?")
        if not re.fullmatch(pattern, word):
            raise self.fault(reason)
        return word

    def take_key(self, parts: int, reason: Reason) -> str:
        key = self.take("-".join([_NUMBER] * parts), reason)
        return "-".join(str(int(part)) for part in key.split("-"))

    def take_pegs(self, pattern: str, reason: Reason = Reason.BAD_FIELD) -> tuple[int | None, ...]:
        """Take a list of pegs, allowing for spaces around its commas and colons."""
        self._words = iter(re.sub(" ?([,:]) ?", r"\1", " ".join(self._words)).split())
        words = re.split("[,:]", self.take(pattern, reason))
        return tuple(None if word == "*" else parse_peg(word) for word in words)

    def fault(self, reason: Reason) -> FaultError:
        return FaultError(reason, self.source.number)


def plain_letters(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def text_line(number: int, text: str) -> TextLine:
    return TextLine(number, printable(" ".join(text.split())[:MAX_LINE_LENGTH]).strip())


def keyword_of(text: str) -> str:
    """Find the keyword that a line begins with, or nearly does. Plain words have none."""
    return Line(text_line(0, text)).meant


def lines_in(words: Iterable[str]) -> list[str]:
    """Gather a command's arguments into lines. An argument is a whole line, or one word of it."""
    lines: list[str] = []
    for word in words:
        if lines and " " not in word and word not in KEYWORDS:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def remark_of(text: str) -> str:
    return Line(text_line(0, text)).remark


def is_keyed_order(text: str) -> bool:
    """Say whether a line is plainly a move or a resignation, wherever it stands."""
    has_key = _KEY.search(plain_letters(text))
    return bool(has_key) and BLANK not in text and Line(text_line(0, text)).is_game_order


def hides_order(text: str) -> bool:
    """Say whether a move or a resignation stands anywhere in a remark or a sentence."""
    return bool(_HIDDEN_ORDER.search(plain_letters(text))) and BLANK not in text


def read_lines(body: Body) -> list[Line]:
    """Leave out empty lines, comments, and the lines of a form that nobody has filled in."""
    sources = (text_line(number, text) for number, text in body)
    filled = (it for it in sources if it.text and not _UNFILLED.fullmatch(it.text))
    return [Line(it) for it in filled if not it.text.startswith("#")]
