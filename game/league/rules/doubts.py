"""Typed lines that only look like orders, and typed orders that may mean something else."""

import re
from bisect import bisect
from collections.abc import Sequence

from msgspec.structs import replace

from game.league.rules.order_line import KEYWORDS, Line, keyword_of
from game.league.rules.orders import Order, Reason, TextLine
from game.league.rules.postscripts import is_changed_by_remark

_DETAIL_IN_REMARK = re.compile(r"\bWHEN\b|\b(IF|AFTER) (\*|[a-dA-D][1-4])")
# These mark what is more than a name: an address, a long number, a clause, a key, or an encoding.
_NO_NAME = re.compile(
    r"^(us|me|your)\b|[@?\ufffd]|(\d\D?){5}|(\(|[,;:!] | [-–—] )\S+ \S|^(?=.{31})(\S+ ){3}"
    r"|\d-\d+-\d|=[0-9A-F]{2}|Ã[\x80-¿]"
)


def plain_words(lines: Sequence[Line]) -> set[Line]:
    """Find the typed lines that are sentences, even if their first word is a keyword too."""
    plain: set[Line] = set()
    above, has_player = None, False
    for line in lines:
        goes_on = line.may_continue(above) or (above in plain and line.first.islower())
        if _is_sentence(line, above, has_player) or (goes_on and not line.is_game_order):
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


def _is_sentence(line: Line, above: Line | None, has_player: bool) -> bool:
    is_loud, words = line.first.isupper(), line.rest.split()
    match line.keyword:
        case "JOIN":
            is_odd = not is_loud and (has_player or len(words) > 3)
            goes_on = sum(it.islower() for it in words[1:]) > 2  # "von der" is part of a name.
            return is_odd or goes_on or bool(_NO_NAME.search(line.rest))
        case "AS":
            return not (above and above.keyword in ("JOIN", "ID") and (is_loud or len(words) == 1))
        case "WHEN":
            return False
        case "PLAYER" | "RECALL":
            return not (is_loud or line.fields or len(words) <= 3 * (line.keyword == "PLAYER"))
        case keyword if keyword in KEYWORDS:
            return not line.fields and (keyword == "IF" or not is_loud)
    return not (line.meant and line.has_key)


def doubted(orders: Sequence[Order], lines: Sequence[Line], plain: set[Line]) -> list[Order]:
    """Set aside the typed orders whose meaning a sentence next to them, or a mail, may change."""
    wrapped = {
        line.source.number
        for above, line in zip([None, *lines], lines, strict=False)
        if line.may_continue(above) or _DETAIL_IN_REMARK.search(line.remark)
    }
    changed = {line.source.number for line in lines if is_changed_by_remark(line)}
    own = [[it.number for it in o.text if keyword_of(it.text) != "PLAYER"] for o in orders]
    starts = [numbers[0] for numbers in own]
    beside: list[list[TextLine]] = [[] for _order in orders]
    for source in (it.source for it in lines if it in plain):
        after = bisect(starts, source.number)
        is_inside = after and source.number < own[after - 1][-1]
        for neighbour in beside[max(after - 1, 0) : after + (not is_inside)]:
            neighbour.append(source)
    judged = []
    for order, numbers, sentences in zip(orders, own, beside, strict=True):
        text = tuple(sorted((*order.text, *sentences), key=lambda it: it.number))
        typed = replace(order, text=text, typed=True)
        if sentences and not order.hold:
            typed = replace(typed, hold=Reason.BESIDE, line=sentences[0].number)
        elif not (order.hold or wrapped.isdisjoint(numbers)):
            typed = typed.held(Reason.WRAPPED)
        elif not (order.hold or changed.isdisjoint(numbers)):
            typed = typed.held(Reason.REMARK)
        judged.append(typed)
    return judged
