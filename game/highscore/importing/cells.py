"""Cutting one line into cells, and what a cell may hold."""

import csv
import re
from collections.abc import Sequence

# Points are whole, so a mark before exactly three digits separates thousands: 1.234 and 1,234.
_NUMBER = r"\+?(?:(?!0\D)\d{1,3}(?:[.,'’_\u00a0\u2009\u202f]\d{3})+|\d+)(?:[.,]0{1,2})?"
_SCIENTIFIC = r"\d(?:[.,]\d+)?e\+\d\d?"  # as a spreadsheet exports them
UNIT = r"(\s*(?:punkte|pkt|points|pts|点)\.?)?"
_POINTS = rf"({_SCIENTIFIC}|\d{{1,3}}(?: \d{{3}})+|{_NUMBER}){UNIT}"
_AT_END = re.compile(rf"(?:(?<=[\s…:=;])|(?<=\.\.)){_POINTS}$", re.I)
_AT_START = re.compile(rf"({_NUMBER}){UNIT}(\s*\.{{2,}}\s*|\s+[-–—=]\s+|\s+)(\S.*)", re.I)
_REVERSED_LEADER = re.compile(r"\s*(\.{2,}|…+|(?:\. ){2,}|[:=;,→]|/ |>?[-–—_=]+(?=\s))?")
_PLACE = r"(?:platz|place|rang|rank|nr\.?|no\.?|#)\s*\d{1,5}\s*[.):]?|\d{1,5}(?:\.\s*platz|位):?"
BULLET = r"[-–*•·▪>\uf0b7]\s|[a-z]\)\s"  # Word has a bullet of its own.
PLACE = re.compile(rf"{_PLACE}|\d{{1,5}}((st|nd|rd|th)([.:]|$)|[.):](?![\d.]))|{BULLET}", re.I)
# 1, 1st, (1), T1 or 1=. A name may begin so too, so the whole list decides.
BARE_PLACE = re.compile(r"[(\[T=]?(\d{1,5})(?:st|nd|rd|th|[)\]=])?(?:\s*[-,;]\s*|\s+)", re.I)
DATE = re.compile(
    r"(?<![\w.,])(\d{1,4}[-./]\d\d?[-./]\d{1,4}(T[\d:.+Z]+)?|\d\d?:\d\d([:.]\d+)*( ?[ap]m)?"
    r"|(\d\d?\.?[ -][^\W\d]{3,9}\.?[ -]|[^\W\d]{3,9}\.? \d\d?, )(19|20)\d\d(?= \d\d?:))(?!\S)",
    re.I,
)


def number_in(cell: str) -> int | None:
    if len(cell) > 60 or not (found := re.fullmatch(_POINTS, cell, re.I)):
        return None
    if re.fullmatch(_SCIENTIFIC, found[1], re.I):
        value = float(found[1].replace(",", "."))
        return int(value) if value.is_integer() else None
    return int(re.sub(r"[.,]0{1,2}$|\D", "", found[1]))


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


def split(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [_unquoted(cell) for cell in cells]


def _unquoted(text: str) -> str:
    text = re.sub(r"^\*\*([^*]+)\*\*$", r"\1", text.strip())
    is_quoted = len(text) > 2 and text[0] + text[-1] in ('""', "''", "“”", "„“", "‘’")
    return text[1:-1].strip() if is_quoted else text


def without_places(texts: Sequence[str], *, are_ranked: bool = False) -> list[str]:
    """Takes the place off each text. `3rd Man` is a name, unless the texts count the rows."""
    if any(text.startswith("II. ") for text in texts):  # Otherwise `I.` is an initial.
        texts = [re.sub(r"^[IVX]+\. ", "", text) for text in texts]
    starts = [BARE_PLACE.match(text) for text in texts]
    places = [int(found[1]) for found in starts if found]
    numbered = sum(bool(re.search(r"\d", text)) for text in texts)
    counts_up = 2 * len(places) > numbered and places[0] == 1 and places == sorted(places)
    if not (are_ranked or (counts_up and max(places[:2]) < 100)):  # Larger ones are points.
        starts = [None] * len(texts)
    found = (start or PLACE.match(text) for start, text in zip(starts, texts, strict=True))
    return [
        text[it.end() :].lstrip() if it else text for it, text in zip(found, texts, strict=True)
    ]


def name_and_points(text: str, *, points_first: bool = False) -> tuple[str, str, str]:
    """Cuts a row such as `HEINZ.... 678` into its name, its points and the leader between them."""
    text = DATE.sub("", _unquoted(text) if text.count('"') == 2 else text).strip()
    if points_first:
        found = _AT_START.fullmatch(text)
        return (_unquoted(found[4]), found[1], found[3]) if found else (text, "", "")
    if not (found := _AT_END.search(text, max(0, len(text) - 60))):
        return text, "", ""
    leader = _REVERSED_LEADER.match(text[: found.start()][::-1])
    assert leader
    if " " in found[1] and not leader[1]:  # In `HEINZ 67 800`, the 67 may be either's.
        return text, "", ""
    name = _unquoted(text[: found.start() - leader.end()])
    has_lost_a_dot = text.startswith("..", len(name)) and re.search(r"\b\w\.\w$", name)  # A.J.....
    return name + "." * bool(has_lost_a_dot), found[1], leader[0]
