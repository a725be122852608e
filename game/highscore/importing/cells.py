"""Cutting one line into cells, and what a cell may hold."""

import csv
import re
from collections.abc import Sequence

# Points are whole, so a mark before exactly three digits separates thousands: 1.234 and 1,234.
_NUMBER = r"\+?(?:\d{1,3}(?:[.,'’_\u00a0\u2009\u202f]\d{3})+|\d+)(?:[.,]0{1,2})?"
_UNIT = r"(?:\s*(?:punkte|pkt|points|pts)\.?)?"
_POINTS = rf"(\d{{1,3}}(?: \d{{3}})+|{_NUMBER}){_UNIT}"
_CELL = re.compile(_POINTS, re.I)
_AT_END = re.compile(rf"(?:(?<=[\s…:=;])|(?<=\.\.)){_POINTS}$", re.I)
_AT_START = re.compile(rf"({_NUMBER}){_UNIT}(?:\s*\.{{2,}}\s*|\s+[-–—=]\s+|\s+)(\S.*)", re.I)
_REVERSED_LEADER = re.compile(r"\s*(\.{2,}|…+|(?:\. ){2,}|[:=;]|>?[-–—_=]+(?=\s))?")
_PLACE = r"(?:platz|place|rang|rank|nr\.?|no\.?|#)\s*\d{1,5}\s*[.):]?|\d{1,5}\.\s*platz:?"
PLACE = re.compile(rf"{_PLACE}|\d{{1,5}}(?:(?:st|nd|rd|th)(?:[.:]|$)|[.):](?![\d.]))|[-*•] ", re.I)
# 1, 1st, (1), T1 or 1=. A name may begin so too, so the whole list decides.
BARE_PLACE = r"[(\[T=]?(\d{1,5})(?:st|nd|rd|th|[)\]=])?"
DATE = re.compile(
    r"(?<![\w.,])(\d{1,4}[-./]\d\d?[-./]\d{1,4}(T[\d:.+Z]+)?|\d\d?:\d\d([:.]\d+)*( ?[ap]m)?"
    r"|(\d\d?\.?[ -][^\W\d]{3,9}\.?[ -]|[^\W\d]{3,9}\.? \d\d?, )(19|20)\d\d(?= \d\d?:))(?!\S)",
    re.I,
)


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


def number_in(cell: str) -> int | None:
    found = _CELL.fullmatch(cell) if len(cell) < 60 else None
    return int(re.sub(r"[.,]0{1,2}$|\D", "", found[1])) if found else None


def split(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [unquoted(cell) for cell in cells]


def unquoted(text: str) -> str:
    text = text.strip()
    is_quoted = len(text) > 2 and text[0] + text[-1] in ('""', "''", "“”", "„“", "‘’")
    return text[1:-1].strip() if is_quoted else text


def without_place(text: str) -> str:
    return text[found.end() :].lstrip() if (found := PLACE.match(text)) else text


def counted_places(starts: Sequence[re.Match[str] | None]) -> list[int]:
    """Of each row's BARE_PLACE: the numbers if most rows have one and they rise from 1, or none."""
    places = [int(found[1]) for found in starts if found]
    counts_up = 2 * len(places) > len(starts) and places[0] == 1 and places == sorted(places)
    return places if counts_up else []


def name_and_points(text: str, *, points_first: bool = False) -> list[str]:
    """Of a row without separators, such as `HEINZ.... 678`. The points are "" if it has none."""
    text = DATE.sub("", unquoted(text) if text.count('"') == 2 else text).strip()
    if points_first:
        found = _AT_START.fullmatch(text)
        return [unquoted(found[2]), found[1]] if found else [text, ""]
    if not (found := _AT_END.search(text, max(0, len(text) - 60))):
        return [text, ""]
    leader = _REVERSED_LEADER.match(text[: found.start()][::-1])
    assert leader
    if " " in found[1] and not leader[1]:  # in `HEINZ 67 800`, the 67 may be either's
        return [text, found[1] + "?"]
    name = unquoted(text[: found.start() - leader.end()])
    has_lost_a_dot = text.startswith("..", len(name)) and re.search(r"\b\w\.\w$", name)  # A.J.....
    return [name + "." * bool(has_lost_a_dot), found[1]]
