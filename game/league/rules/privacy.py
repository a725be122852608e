"""What the shared folder may hold of a letter: its orders, without remarks or sentences."""

import re
from itertools import groupby

from msgspec.structs import replace

from game.engine.names import name_key
from game.league.rules.order_file import HEAD, OrderFile
from game.league.rules.order_line import OMITTED, remark_of
from game.league.rules.orders import BadFile, Order, TextLine
from game.league.rules.state import League, Member


def named_members(league: League, player_line: str) -> list[Member]:
    """Find the members whose name, or first name, is the remark of a PLAYER line or heads it."""

    def bare(text: str) -> str:
        return name_key(text).strip(" .,;:!()[]<>\"'„“”#=-–—")

    remark = remark_of(player_line)
    head = re.split(r"[:;(<]| [-–—] ", remark.lstrip("(<"))[0]
    first, _space, surnames = head.partition(" ")
    is_full_name = first[-1:].isalpha() and surnames.istitle()
    said = {bare(remark), bare(head), bare(first * is_full_name)} - {""}
    members = league.members.values() if said else ()
    return [it for it in members if said & {bare(it.name), bare(it.name.partition(" ")[0])}]


def published(league: League, file: OrderFile) -> list[Order]:
    """Give the file's orders as a round may hold them."""

    def public(line: TextLine) -> TextLine:
        text = file.public.get(line.number, OMITTED)
        if text.startswith("PLAYER") and (named := named_members(league, line.text)):
            own = league.member(text.rpartition(" ")[2].upper())
            text += f" {(own if own and own in named else named[0]).name}"
        return TextLine(line.number, text)

    if not file.letter:
        return list(file.orders)
    return [replace(order, text=tuple(map(public, order.text))) for order in file.orders]


def extract(league: League, file: OrderFile) -> bytes:
    """Write a letter's orders for the archive, from which a new master may read them again.

    If any was set aside, all are marked as quoted, so that they are set aside again.
    """
    orders, lines = published(league, file), []
    for _case, block in groupby(orders, lambda it: isinstance(it.deed, BadFile) and it.line):
        texts = {line.number: line.text for order in block for line in order.text}
        if set(texts.values()) - {OMITTED}:
            lines += [HEAD, *(texts[number] for number in sorted(texts)), "END"]
    mark = "> " * any(order.hold for order in orders)
    return "".join(f"{mark}{line}\n" for line in lines).encode()
