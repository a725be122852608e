"""The lines between an order file's head and its END, read into orders."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.engine import parse_peg
from game.engine.conditions import MAX_LINES, MAX_STEPS
from game.engine.names import clean_name, name_key
from game.league.rules.doubts import doubted, plain_words
from game.league.rules.order_line import (
    BLANK,
    DEEDS,
    DETAILS,
    ID,
    KEYWORDS,
    OMITTED,
    PEG,
    Body,
    FaultError,
    Line,
    hides_order,
    read_lines,
)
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

_STEP = rf"(\*|{PEG}):{PEG}"


def public_lines(body: Body) -> dict[int, str]:
    """Give what may be published of each line, by its number: the keyword and the fields."""
    lines = read_lines(body)
    plain = plain_words(lines)
    return {
        it.source.number: OMITTED if it in plain else f"{it.keyword} {it.fields}".strip()
        for it in lines
    }


def parse_orders(file: str, body: Body, typed: bool = False) -> list[Order]:
    """Read numbered lines. An order that is faulty, or typed and doubtful, comes back set aside."""
    lines = read_lines(body)
    plain = plain_words(lines) if typed else set()
    groups = list(_groups([it for it in lines if it not in plain]))
    orders = [_order(file, *group) for group in groups]
    player = next((it.source for it in lines if it.keyword == "PLAYER" and it not in plain), None)
    if typed:
        orders = doubted(orders, lines, plain)
    if plain and not orders:
        author = _order(file, player, []).player if player else ""
        first = next(it for it in lines if it in plain)
        reason = Reason.BAD_FIELD if first.keyword == "JOIN" else Reason.KEYWORD
        text = tuple(it.source for it in lines)
        orders = [Order(file, first.source.number, text, author, hold=reason)]
    for line in lines:  # A mail may run lines together, so that an order lands in a remark.
        if line.meant == "PLAYER":
            player = line.source
        if (typed or not groups) and line not in plain and hides_order(line.remark):
            text = tuple(dict.fromkeys((player or line.source, line.source)))
            author = _order(file, player, []).player if player else ""
            orders.append(Order(file, line.source.number, text, author, hold=Reason.NO_ORDER))
    return _built_on_each_other(orders)


def _groups(lines: Sequence[Line]) -> Iterator[tuple[TextLine | None, list[Line]]]:
    """Yield the lines of each order, with the PLAYER line that stands above them."""
    player: TextLine | None = None
    group: list[Line] = []
    awaits_deed = False  # Everything from a WHEN to its deed is one order.
    for line, meant in zip(lines, _meanings(lines), strict=True):
        if group and (meant == "PLAYER" or not (awaits_deed or meant in DETAILS)):
            yield player, group
            group = []
        if meant == "PLAYER":
            player, awaits_deed = line.source, False
        else:
            group.append(line)
            awaits_deed = meant == "WHEN" or (awaits_deed and meant not in DEEDS)
    if group:
        yield player, group


def _meanings(lines: Sequence[Line]) -> list[str]:
    """Find each line's keyword, so that a misplaced condition is set aside with its order."""
    meant = ["", *(line.meant for line in lines), "PLAYER"]
    for at, line in enumerate(lines, 1):
        above, own, below = meant[at - 1 : at + 2]
        is_in_words = own == "IF" and not re.match(rf"\*|{PEG}\b", line.rest.upper())
        if is_in_words and (below == "RESIGN" or above in ("", "PLAYER")):
            meant[at] = "WHEN"
        elif (above, own, below) == ("RESIGN", "WHEN", "PLAYER"):
            meant[at] = "IF"  # It is a detail of the order above it.
    return meant[1:-1]


def _order(file: str, player: TextLine | None, group: list[Line]) -> Order:
    text = (*([player] if player else []), *(line.source for line in group))
    order = Order(file, (group[0].source if group else text[0]).number, text)
    try:
        if player and not (group and group[0].keyword == "JOIN"):
            order = replace(order, player=_player(Line(player)))
        if not group:
            return order.held(Reason.NO_ORDER)
        for line in group:
            if line.keyword not in KEYWORDS:
                raise line.fault(Reason.KEYWORD)
        if group[0].keyword == "WHEN" and len(group) > 1 and group[1].keyword in ("MOVE", "RESIGN"):
            if len(group[0].rest) > MAX_CONDITION_LENGTH:
                raise group[0].fault(Reason.LONG_CONDITION)
            order, group = replace(order, when=group[0].rest), group[1:]
        return replace(order, line=group[0].source.number, deed=_deed(group[0], group[1:]))
    except FaultError as fault:
        return replace(order, line=fault.line, hold=fault.reason)


def _player(line: Line) -> str:
    if line.keyword != "PLAYER":
        raise line.fault(Reason.KEYWORD)
    if re.match(rf"{ID}\b", line.rest.upper()):
        return line.take(ID, Reason.NO_PLAYER)
    return line.take_key(3, Reason.NO_PLAYER)


def _deed(line: Line, details: list[Line]) -> Deed:
    if line.keyword == "MOVE":
        return _move(line, details)
    if line.keyword == "JOIN":
        return _join(line, details)
    if line.keyword not in DEEDS:
        raise line.fault(Reason.STRAY_LINE)
    if details:
        raise details[0].fault(Reason.STRAY_LINE)
    if line.keyword == "RECALL":
        return Recall()
    if line.keyword == "RESIGN":
        return Resign(line.take_key(4, Reason.NO_GAME))
    rung, millis = int(line.take("[0-9]{1,2}")), int(line.take("[0-9]{1,12}"))
    moves = line.take_pegs(f"{PEG}(,{PEG}){{0,63}}")
    return Win(rung, millis, tuple(peg for peg in moves if peg is not None))


def _move(line: Line, details: list[Line]) -> Move:
    move = Move(
        game=line.take_key(4, Reason.NO_GAME),
        ball=int(line.take("0?[1-9]|[1-5][0-9]|6[0-4]", Reason.NO_BALL)),
        peg=parse_peg(line.take(PEG, Reason.NO_PEG)),
    )
    for detail in details:
        if detail.keyword == "IF":
            pegs = detail.take_pegs(f"{_STEP}(,{_STEP}){{0,{MAX_STEPS - 1}}}", Reason.BAD_LINES)
            if len(move.lines) == MAX_LINES:
                raise detail.fault(Reason.BAD_LINES)
            move = replace(move, lines=(*move.lines, pegs))
        elif detail.keyword == "AFTER":
            move = replace(move, after=detail.take_pegs(rf"(\*|{PEG})(,(\*|{PEG}))*"))
            if len(move.after) >= move.ball:
                raise detail.fault(Reason.BAD_FIELD)
        elif detail.keyword == "TIME":
            move = replace(move, millis=int(detail.take("[0-9]{1,9}")))
        else:
            raise detail.fault(Reason.STRAY_LINE)
    return move


def _join(line: Line, details: list[Line]) -> Join:
    if not (name := clean_name(line.rest)) or name.startswith(BLANK):
        raise line.fault(Reason.NO_NAME)
    join = Join(checksum(name_key(name).encode()), name)
    for detail in details:
        if detail.keyword == "ID":
            join = replace(join, id=detail.take(ID))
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
