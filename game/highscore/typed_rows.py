"""One row of a typed score list: its cells, and the number in a cell."""

import csv
import re

from game.errors import InputError
from game.i18n import _

_THIN_SPACES = "\u00a0\u2009\u202f"
# Points are whole, so a mark before exactly three digits separates thousands: 1.234 and 1,234.
_NUMBER = rf"\+?(?:\d{{1,3}}(?:[.,'’_{_THIN_SPACES}]\d{{3}})+|\d+)(?:[.,]0{{1,2}})?"
_UNIT = r"(?:\s*(?:punkte|pkt|points|pts)\.?)?"
_CELL_NUMBER = re.compile(rf"({_NUMBER}|\d{{1,3}}(?: \d{{3}})+){_UNIT}", re.I)
_TRAILING = re.compile(
    rf"(.*?\S)(\s*\.{{2,}}\s*|\s*…+\s*|\s*[:=]\s*|\s+[-–—]\s+|\s+)({_NUMBER}){_UNIT}", re.I
)
_LEADING = re.compile(rf"({_NUMBER}){_UNIT}(?:\s*\.{{2,}}\s*|\s+[-–—]\s+|\s+)(\S.*)", re.I)
_LEADER = re.compile(r"\s*(?:\.{2,}|…+)\s*")
_PLACE_WORD = r"(?:platz|place|rang|rank|nr\.?|no\.?|#)"
_PLACE = (
    rf"(?:{_PLACE_WORD}\s*\d{{1,5}}\s*[.):]?|\d{{1,5}}(?:\.\s*platz:?|st|nd|rd|th|[.):](?!\d)))"
)
_PLACE_CELL = re.compile(rf"{_PLACE}|\d{{1,5}}", re.I)
_PLACE_PREFIX = re.compile(rf"{_PLACE}\s*(?=\S)", re.I)


def number_in(cell: str) -> int | None:
    found = _CELL_NUMBER.fullmatch(cell)
    return int(re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", found[1]))) if found else None


def is_place(cell: str) -> bool:
    return _PLACE_CELL.fullmatch(cell) is not None


def split(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = [line]
    return [unquoted(cell) for cell in cells]


def unquoted(text: str) -> str:
    text = text.strip()
    if len(text) > 2 and text[0] + text[-1] in ('""', "''", "“”", "„“", "‘’"):
        return text[1:-1].strip()
    return text


def without_place(text: str) -> str:
    found = _PLACE_PREFIX.match(text)
    # "1. 678" has no name left, and in "4th Dan 678" only a space may follow the place.
    if found and (not found[0][-1].isalpha()):
        return text[found.end() :]
    return text


def free_row(text: str, *, points_first: bool) -> tuple[str, int] | None:
    """The name and points of a row without separators, such as `HEINZ 678` or `HEINZ.... 678`."""
    leading = _LEADING.fullmatch(text)
    if points_first and leading:
        return unquoted(leading[2]), number_in(leading[1]) or 0
    *name, last = _LEADER.split(text)
    if name and (points := number_in(last)) is not None:
        return unquoted(re.sub(_LEADER.pattern + "$", "", text[: len(text) - len(last)])), points
    if trailing := _TRAILING.fullmatch(text):
        name_text, gap, digits = trailing.groups()
        if gap == " " and len(digits) == 3 and re.search(r"\s\d{1,3}$", name_text):
            raise InputError(
                _("it is unclear where the name ends; put a semicolon between name and points")
            )
        return unquoted(name_text), number_in(digits) or 0
    return (unquoted(leading[2]), number_in(leading[1]) or 0) if leading else None
