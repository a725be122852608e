"""The lines between an order file's head and its END, read into orders."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from game.engine import parse_peg
from game.engine.conditions import MAX_LINES, MAX_STEPS
from game.engine.names import clean_name, name_key, printable
from game.league.rules.orders import (
    MAX_CONDITION_LENGTH,
    Deed,
    Join,
    Move,
    Order,
    Reason,
    Recall,
    Resign,
    TextLine,
    Win,
)
from game.sharing.envelope import checksum

MAX_LINE_LENGTH = 400  # The fields of any line fit into this.
BLANK = "??"  # The report's forms have this where the player fills something in.
OMITTED = "…"  # This is published in place of a line that is no order.

_DEEDS = ("MOVE", "RESIGN", "JOIN", "WIN", "RECALL")
_DETAILS = ("IF", "AFTER", "TIME", "ID", "AS")  # These belong to the deed above them.
_KEYWORDS = ("PLAYER", "WHEN", *_DEEDS, *_DETAILS)

_NUMBER = "[0-9]{1,4}"
_ID = "[0-9A-F]{8}"
_PEG = "[A-D][1-4]"
_STEP = rf"(\*|{_PEG}):{_PEG}"
_PEG_LIKE = r"(?:[A-Z][0-9]+|\*)"
# A field as it may be typed, rightly or not.
_FIELD = rf"(?:[0-9-]+|{_ID}|{_PEG_LIKE}(?: ?[,:] ?{_PEG_LIKE})*)[.,;:!?]*(?: |$)"
_KEY = re.compile(r"[0-9]{1,2}-[0-9]{1,2}-[0-9]")
_UNFILLED = re.compile(rf"(MOVE \S+ \S+|JOIN) {re.escape(BLANK)}")
_ORDER_IN_REMARK = re.compile(rf"\b(MOVE|RESIGN) {_KEY.pattern}")
_DETAIL_IN_REMARK = re.compile(r"\bWHEN\b|\b(IF|AFTER) (\*|[a-dA-D][1-4])")
_SYNONYMS = {"FALLS": "WHEN", "SOFERN": "WHEN", "UNLESS": "WHEN", "SPIELER": "PLAYER"}
_DASHES = re.compile("[\u2010-\u2015\u2212]")  # Word processors put these in for hyphens.

Body = Iterable[tuple[int, str]]  # lines with their numbers


class _FaultError(Exception):
    def __init__(self, reason: Reason, line: int) -> None:
        self.reason, self.line = reason, line


class _Line:
    """A line that is taken field by field. Whatever follows its fields is a remark."""

    def __init__(self, source: TextLine) -> None:
        self.source = source
        self.first, _space, self.rest = source.text.partition(" ")
        self.keyword = self.first.upper().removesuffix(":")
        self._plain = _DASHES.sub("-", self.rest)
        self._words = iter(self._plain.upper().split())
        self.has_key = bool(_KEY.match(self._plain))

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

    def may_continue(self, above: "_Line | None") -> bool:
        """Say whether a mail may have wrapped the remark above, so that this is its rest."""
        if above is None or not self.first.islower():
            return False
        is_long = len(above.remark.split()) > (3 if above.keyword == "PLAYER" else 0)
        return is_long and (above.first.isupper() or len(above.source.text) > 50)

    @cached_property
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
        """Take a list of pegs, allowing for spaces around its commas and colons."""
        self._words = iter(re.sub(" ?([,:]) ?", r"\1", " ".join(self._words)).split())
        words = re.split("[,:]", self.take(pattern, reason))
        return tuple(None if word == "*" else parse_peg(word) for word in words)

    def fault(self, reason: Reason) -> _FaultError:
        return _FaultError(reason, self.source.number)


def text_line(number: int, text: str) -> TextLine:
    return TextLine(number, printable(" ".join(text.split())[:MAX_LINE_LENGTH]).strip())


def keyword_of(text: str) -> str:
    """Find the keyword that a line begins with, or nearly does. Plain words have none."""
    return _Line(text_line(0, text)).meant


def lines_in(words: Iterable[str]) -> list[str]:
    """Gather a command's arguments into lines. An argument is a whole line, or one word of it."""
    lines: list[str] = []
    for word in words:
        if lines and " " not in word and word not in _KEYWORDS:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def remark_of(text: str) -> str:
    return _Line(text_line(0, text)).remark


def is_keyed_order(text: str) -> bool:
    """Say whether a line is plainly a move or a resignation, wherever it stands."""
    return (
        bool(_KEY.search(text)) and BLANK not in text and _is_game_order(_Line(text_line(0, text)))
    )


def public_lines(body: Body) -> dict[int, str]:
    """Give what may be published of each line, by its number: the keyword and the fields."""
    lines = _lines(body)
    plain = _plain_words(lines)
    return {
        it.source.number: OMITTED if it in plain else f"{it.keyword} {it.fields}".strip()
        for it in lines
    }


def parse_orders(file: str, body: Body, typed: bool = False) -> list[Order]:
    """Read numbered lines. An order that is faulty, or typed and doubtful, comes back set aside."""
    lines = _lines(body)
    plain = _plain_words(lines) if typed else set()
    groups = list(_groups([it for it in lines if it not in plain]))
    orders = [_order(file, *group) for group in groups]
    player = next((it.source for it in lines if it.keyword == "PLAYER" and it not in plain), None)
    if typed:
        orders = _doubted(orders, lines, plain)
    if plain and not orders:
        author = _order(file, player, []).player if player else ""
        first = min(it.source.number for it in plain)
        orders = [Order(file, first, tuple(it.source for it in lines), author, hold=Reason.KEYWORD)]
    for line in lines:  # A mail may run lines together, so that an order lands in a remark.
        if line.meant == "PLAYER":
            player = line.source
        if (typed or not groups) and line not in plain and _ORDER_IN_REMARK.search(line.remark):
            text = tuple(dict.fromkeys((player or line.source, line.source)))
            author = _order(file, player, []).player if player else ""
            orders.append(Order(file, line.source.number, text, author, hold=Reason.NO_ORDER))
    return _built_on_each_other(orders)


def _lines(body: Body) -> list[_Line]:
    """Leave out empty lines, comments, and the lines of a form that nobody has filled in."""
    sources = (text_line(number, text) for number, text in body)
    filled = (it for it in sources if it.text and not _UNFILLED.fullmatch(it.text))
    return [_Line(it) for it in filled if not it.text.startswith("#")]


def _plain_words(lines: Sequence[_Line]) -> set[_Line]:
    """Find the typed lines that are sentences, even if their first word is a keyword too."""
    plain: set[_Line] = set()
    above, has_player = None, False
    for line in lines:
        goes_on = line.may_continue(above) or (above in plain and line.first.islower())
        if _is_sentence(line, above, has_player) or (goes_on and not _is_game_order(line)):
            plain.add(line)
        above, has_player = line, has_player or line.keyword == "PLAYER"
    below = None
    for line in reversed([it for it in lines if it not in plain]):
        # A condition needs an order below it, typed in the same letter case.
        fits = below and (line.first.isupper() or not below.first.isupper())
        if line.keyword == "WHEN" and not (below and fits and below.meant in ("MOVE", "RESIGN")):
            plain.add(line)
        below = line
    return plain


def _is_game_order(line: _Line) -> bool:
    return line.keyword in ("MOVE", "RESIGN") and line.has_key


def _is_sentence(line: _Line, above: _Line | None, has_player: bool) -> bool:
    is_loud, words = line.first.isupper(), line.rest.split()
    match line.keyword:
        case "JOIN":
            is_odd = not is_loud and (has_player or len(words) > 3)
            return is_odd or bool(re.match(r"(us|me)\b|.*=[0-9A-F]{2}", line.rest))
        case "AS":
            return not (above and above.keyword in ("JOIN", "ID") and (is_loud or len(words) == 1))
        case "WHEN":
            return False
        case "PLAYER" | "RECALL":
            return not (is_loud or line.fields or len(words) <= 3 * (line.keyword == "PLAYER"))
        case keyword if keyword in _KEYWORDS:
            return not line.fields and (keyword == "IF" or not is_loud)
    return not (line.meant and line.has_key)


def _doubted(orders: Sequence[Order], lines: Sequence[_Line], plain: set[_Line]) -> list[Order]:
    """Set aside the typed orders whose meaning a sentence next to them, or a mail, may change."""
    wrapped = {
        line.source.number
        for above, line in zip([None, *lines], lines, strict=False)
        if line.may_continue(above) or _DETAIL_IN_REMARK.search(line.remark)
    }
    own = [[it.number for it in o.text if keyword_of(it.text) != "PLAYER"] for o in orders]
    starts = [numbers[0] for numbers in own]
    beside: list[list[TextLine]] = [[] for _order in orders]
    for source in (it.source for it in lines if it in plain):
        after = bisect(starts, source.number)
        is_inside = after and source.number < own[after - 1][-1]
        for neighbour in beside[max(after - 1, 0) : after + (not is_inside)]:
            neighbour.append(source)
    doubted = []
    for order, numbers, sentences in zip(orders, own, beside, strict=True):
        text = tuple(sorted((*order.text, *sentences), key=lambda it: it.number))
        typed = replace(order, text=text, typed=True)
        if sentences and not order.hold:
            typed = replace(typed, hold=Reason.BESIDE, line=sentences[0].number)
        elif not (order.hold or wrapped.isdisjoint(numbers)):
            typed = typed.held(Reason.WRAPPED)
        doubted.append(typed)
    return doubted


def _groups(lines: Sequence[_Line]) -> Iterator[tuple[TextLine | None, list[_Line]]]:
    """Yield the lines of each order, with the PLAYER line that stands above them."""
    player: TextLine | None = None
    group: list[_Line] = []
    awaits_deed = False  # Everything from a WHEN to its deed is one order.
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
    """Find each line's keyword, so that a misplaced condition is set aside with its order."""
    meant = ["", *(line.meant for line in lines), "PLAYER"]
    for at, line in enumerate(lines, 1):
        above, own, below = meant[at - 1 : at + 2]
        is_in_words = own == "IF" and not re.match(rf"\*|{_PEG}\b", line.rest.upper())
        if is_in_words and (below == "RESIGN" or above in ("", "PLAYER")):
            meant[at] = "WHEN"
        elif (above, own, below) == ("RESIGN", "WHEN", "PLAYER"):
            meant[at] = "IF"  # It is a detail of the order above it.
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


def _deed(line: _Line, details: list[_Line]) -> Deed:
    if line.keyword == "MOVE":
        return _move(line, details)
    if line.keyword == "JOIN":
        return _join(line, details)
    if line.keyword not in _DEEDS:
        raise line.fault(Reason.STRAY_LINE)
    if details:
        raise details[0].fault(Reason.STRAY_LINE)
    if line.keyword == "RECALL":
        return Recall()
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
    if not (name := clean_name(line.rest)) or name.startswith(BLANK):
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
    """Build each move without AFTER on the earlier balls that its file orders for that game."""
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
