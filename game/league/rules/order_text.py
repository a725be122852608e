"""The lines between an order file's head and its END, read into orders."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from game.engine import parse_peg
from game.engine.conditions import MAX_LINES, MAX_STEPS
from game.engine.names import clean_name, name_key, printable
from game.league.rules.orders import (
    MAX_CONDITION_LENGTH,
    Join,
    Move,
    Order,
    Reason,
    Resign,
    TextLine,
    Win,
)
from game.sharing.envelope import checksum

MAX_LINE_LENGTH = 400  # the fields of any line fit; the rest is for people

_DEEDS = ("MOVE", "RESIGN", "JOIN", "WIN")
_DETAILS = ("IF", "AFTER", "TIME", "ID", "AS")  # these belong to the deed above them
_KEYWORDS = ("PLAYER", "WHEN", *_DEEDS, *_DETAILS)

_NUMBER = "[0-9]{1,4}"
_ID = "[0-9A-F]{8}"
_PEG = "[A-D][1-4]"
_STEP = rf"(\*|{_PEG}):{_PEG}"
_RUN_TOGETHER = re.compile(r"\b(MOVE|RESIGN) \d", re.IGNORECASE)  # with PLAYER, by a mail
_SYNONYMS = {"FALLS": "WHEN", "SOFERN": "WHEN", "UNLESS": "WHEN", "SPIELER": "PLAYER"}
_DASHES = re.compile("[\u2010-\u2015\u2212]")  # word processors put them in for hyphens


class _FaultError(Exception):
    def __init__(self, reason: Reason, line: int) -> None:
        self.reason, self.line = reason, line


class _Line:
    """Taken field by field. Whatever is not asked for is for people."""

    def __init__(self, source: TextLine) -> None:
        self.source = source
        first, _space, self.rest = source.text.partition(" ")
        self.keyword = first.upper().removesuffix(":")
        self._words = iter(_DASHES.sub("-", self.rest).upper().split())

    @property
    def meant(self) -> str:
        """The keyword that a mistyped one is nearest to, so that the right order is set aside."""
        if self.keyword in _KEYWORDS:
            return self.keyword
        from difflib import get_close_matches

        word = _SYNONYMS.get(self.keyword, self.keyword)
        nearest = "".join(get_close_matches(word, _KEYWORDS, 1, 0.7))
        is_sentence = nearest == "PLAYER" and not re.match(rf"\d|{_ID}", self.rest)  # Play b3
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
        """A list is one field, but people put spaces around its commas and colons."""
        self._words = iter(re.sub(" ?([,:]) ?", r"\1", " ".join(self._words)).split())
        words = re.split("[,:]", self.take(pattern, reason))
        return tuple(None if word == "*" else parse_peg(word) for word in words)

    def fault(self, reason: Reason) -> _FaultError:
        return _FaultError(reason, self.source.number)


def text_line(number: int, text: str) -> TextLine:
    return TextLine(number, printable(" ".join(text.split())[:MAX_LINE_LENGTH]).strip())


def keyword_of(text: str) -> str:
    """The one that a line begins with, or nearly does; empty for plain words."""
    return _Line(text_line(0, text)).meant


def lines_in(words: Iterable[str]) -> list[str]:
    """Of a command line, where a line may be one argument, or one for each of its words."""
    lines: list[str] = []
    for word in words:
        if lines and " " not in word and word not in _KEYWORDS:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def parse_orders(file: str, body: Iterable[tuple[int, str]]) -> list[Order]:
    """`body` is numbered lines. An order that cannot be read comes back set aside."""
    sources = (text_line(number, text) for number, text in body)
    lines = [_Line(it) for it in sources if it.text and not it.text.startswith("#")]
    orders = [_order(file, *group) for group in _groups(lines)]
    if lines and not orders and _RUN_TOGETHER.search(lines[-1].rest):
        orders = [_order(file, lines[-1].source, [])]
    return _built_on_each_other(orders)


def _groups(lines: Sequence[_Line]) -> Iterator[tuple[TextLine | None, list[_Line]]]:
    """The lines of each order, with the PLAYER line that stands above them."""
    player: TextLine | None = None
    group: list[_Line] = []
    awaits_deed = False  # all from a WHEN to its deed is one order: a mail may have wrapped it
    for line, meant in zip(lines, _meanings(lines), strict=True):
        if group and (meant == "PLAYER" or not (awaits_deed or meant in _DETAILS)):
            yield player, group
            group = []
        if meant == "PLAYER":
            player, awaits_deed = line.source, False
        else:
            group.append(line)
            awaits_deed = meant == "WHEN" or (awaits_deed and meant not in _DEEDS)
    if group:
        yield player, group


def _meanings(lines: Sequence[_Line]) -> list[str]:
    """A resignation cannot be taken back, so a misplaced condition is set aside with it."""
    meant = ["", *(line.meant for line in lines), "PLAYER"]
    for at, line in enumerate(lines, 1):
        above, own, below = meant[at - 1 : at + 2]
        is_in_words = own == "IF" and not re.match(rf"\*|{_PEG}\b", line.rest.upper())
        if is_in_words and (below == "RESIGN" or above in ("", "PLAYER")):
            meant[at] = "WHEN"
        elif (above, own, below) == ("RESIGN", "WHEN", "PLAYER"):
            meant[at] = "IF"  # a detail of the order above it
    return meant[1:-1]


def _order(file: str, player: TextLine | None, group: list[_Line]) -> Order:
    text = (*([player] if player else []), *(line.source for line in group))
    order = Order(file, (group[0].source if group else text[0]).number, text)
    try:
        if player and not (group and group[0].keyword == "JOIN"):
            order = replace(order, player=_player(_Line(player)))
        if not group:
            return order.held(Reason.NO_ORDER)
        for line in group:
            if line.keyword not in _KEYWORDS:
                raise line.fault(Reason.KEYWORD)
        if group[0].keyword == "WHEN" and len(group) > 1 and group[1].keyword in ("MOVE", "RESIGN"):
            if len(group[0].rest) > MAX_CONDITION_LENGTH:
                raise group[0].fault(Reason.LONG_CONDITION)
            order, group = replace(order, when=group[0].rest), group[1:]
        return replace(order, line=group[0].source.number, deed=_deed(group[0], group[1:]))
    except _FaultError as fault:
        return replace(order, line=fault.line, hold=fault.reason)


def _player(line: _Line) -> str:
    if line.keyword != "PLAYER":
        raise line.fault(Reason.KEYWORD)
    if re.match(rf"{_ID}\b", line.rest.upper()):
        return line.take(_ID, Reason.NO_PLAYER)
    return line.take_key(3, Reason.NO_PLAYER)


def _deed(line: _Line, details: list[_Line]) -> Move | Resign | Join | Win:
    if line.keyword == "MOVE":
        return _move(line, details)
    if line.keyword == "JOIN":
        return _join(line, details)
    if line.keyword not in _DEEDS:
        raise line.fault(Reason.STRAY_LINE)
    if details:
        raise details[0].fault(Reason.STRAY_LINE)
    if line.keyword == "RESIGN":
        return Resign(line.take_key(4, Reason.NO_GAME))
    rung, millis = int(line.take("[0-9]{1,2}")), int(line.take("[0-9]{1,12}"))
    moves = line.take_pegs(f"{_PEG}(,{_PEG}){{0,63}}")
    return Win(rung, millis, tuple(peg for peg in moves if peg is not None))


def _move(line: _Line, details: list[_Line]) -> Move:
    move = Move(
        game=line.take_key(4, Reason.NO_GAME),
        ball=int(line.take("0?[1-9]|[1-5][0-9]|6[0-4]", Reason.NO_BALL)),
        peg=parse_peg(line.take(_PEG, Reason.NO_PEG)),
    )
    for detail in details:
        if detail.keyword == "IF":
            pegs = detail.take_pegs(f"{_STEP}(,{_STEP}){{0,{MAX_STEPS - 1}}}", Reason.BAD_LINES)
            if len(move.lines) == MAX_LINES:
                raise detail.fault(Reason.BAD_LINES)
            move = replace(move, lines=(*move.lines, pegs))
        elif detail.keyword == "AFTER":
            move = replace(move, after=detail.take_pegs(rf"(\*|{_PEG})(,(\*|{_PEG}))*"))
            if len(move.after) >= move.ball:
                raise detail.fault(Reason.BAD_FIELD)
        elif detail.keyword == "TIME":
            move = replace(move, millis=int(detail.take("[0-9]{1,9}")))
        else:
            raise detail.fault(Reason.STRAY_LINE)
    return move


def _join(line: _Line, details: list[_Line]) -> Join:
    if not (name := clean_name(line.rest)):
        raise line.fault(Reason.NO_NAME)
    join = Join(checksum(name_key(name).encode()), name)
    for detail in details:
        if detail.keyword == "ID":
            join = replace(join, id=detail.take(_ID))
        elif detail.keyword == "AS":
            join = replace(join, program=detail.take("[0-9A-Z_-]{1,32}").lower())
        else:
            raise detail.fault(Reason.STRAY_LINE)
    return join


def _built_on_each_other(orders: list[Order]) -> list[Order]:
    """A move without AFTER is built on the earlier balls that its file orders for that game."""
    ordered: dict[tuple[str, int], set[int]] = {}
    for order in orders:
        if isinstance(move := order.deed, Move):
            ordered.setdefault((move.game, move.ball), set()).add(move.peg)

    def built(order: Order) -> Order:
        if not isinstance(move := order.deed, Move) or move.after:
            return order
        earlier = (ordered.get((move.game, ball), ()) for ball in range(1, move.ball))
        after = tuple(min(pegs) if len(pegs) == 1 else None for pegs in earlier)
        return replace(order, deed=replace(move, after=after)) if set(after) - {None} else order

    return list(map(built, orders))
