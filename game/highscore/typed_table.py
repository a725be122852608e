"""One table of a typed score list: its title, header and separator, and so its results."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from game.engine.names import MAX_NAME_LENGTH, excerpt, tidy_name
from game.errors import InputError
from game.highscore.file import MAX_SCORE
from game.highscore.typed_rows import free_row, is_place, number_in, split, unquoted, without_place
from game.i18n import _

_NAME_WORD = re.compile("names?|namen|player|spieler(in|name)?|wer|who")
_POINTS_WORD = re.compile("points|pts|scores?|highscore|punkte|pkt|punktzahl|ergebnis")
_PLACE_WORD = re.compile("place|rank|no|pos|position|platz|rang|nr")
_TITLE = re.compile(
    r"liste?\b|high.?scores?|\bscores\b|hall of fame|ranking|\btop\b|fourfall", re.I
)
_SUM = re.compile(r"(total|sum|summe|gesamt):?", re.I)
PLACEHOLDER = re.compile(r"[(\[<](empty|leer|frei|free)[)\]>]|[-–—._?]*", re.I)

Result = tuple[str, int]


class TextLine(NamedTuple):
    number: int
    text: str


class _Header(NamedTuple):
    name: int
    points: int
    width: int
    numbered: bool


def _has(word: re.Pattern[str], text: str) -> bool:
    return any(map(word.fullmatch, re.findall(r"[^\W\d_]+", text.casefold())))


def is_header(text: str) -> bool:
    return _has(_NAME_WORD, text) and _has(_POINTS_WORD, text) and not re.search(r"\d", text)


def refusal(line: TextLine, reason: object) -> InputError:
    message = _("line {line}, '{word}': {reason}")
    return InputError(message.format(line=line.number, word=excerpt(line.text), reason=reason))


class Table:
    def __init__(self, lines: list[TextLine]) -> None:
        above = next((n for n, line in enumerate(lines[:12]) if is_header(line.text)), None)
        # Whatever stands above a header is a title, unless it is most of the file.
        if above is not None and above > max(4, len(lines) - above):
            above = None
        self._lines = [line for line in lines[above or 0 :] if not is_header(line.text)]
        self._separator = self._find_separator(None if above is None else lines[above].text)
        self._header = None if above is None else self._read_header(lines[above].text)
        self._bare_places = self._has_bare_places()

    def _find_separator(self, header: str | None) -> str:
        """Empty for rows that are only set apart by spaces or dots."""

        def divides(text: str, separator: str) -> bool:
            cells = [cell for cell in split(text, separator) if cell]
            if separator == "," and re.search(r"[\s.]\d{1,3}(,\d{3})+(\.00?)?$", text):
                return False  # HEINZ 1,234
            return len(cells) > 1 and any(number_in(cell) is not None for cell in cells)

        sample = [line.text for line in self._lines[:200]]
        counts = {mark: sum(divides(text, mark) for text in sample) for mark in "\t;|,"}
        if any("," not in text and re.search(r"\s\d+$", text) for text in sample[1:]):
            counts[","] = 0  # these rows do without, so a comma belongs to a name or a number
        best = max(counts, key=lambda mark: counts[mark])
        return best if counts[best] else "," if header and "," in header else ""

    def _read_header(self, text: str) -> _Header:
        cells = split(text, self._separator) if self._separator else []
        columns = cells if len(cells) > 1 else text.split()
        names = [n for n, cell in enumerate(columns) if _has(_NAME_WORD, cell)]
        points = [n for n, cell in enumerate(columns) if _has(_POINTS_WORD, cell)]
        name = next((n for n in names if n not in points), names[0])
        numbered = text.startswith("#") or _has(_PLACE_WORD, columns[0])
        return _Header(
            name, next((n for n in points if n != name), name + 1), len(columns), numbered
        )

    def _has_bare_places(self) -> bool:
        """Whether rows begin with a place that no dot marks: `1 HEINZ 678`."""
        starts = [re.match(r"(\d{1,5})\s+\S+\s", line.text.strip()) for line in self._lines]
        places = [int(start[1]) for start in starts if start]
        counts_up = len(places) > 1 and places[0] == 1 and all(a <= b for a, b in pairwise(places))
        return bool(self._header and self._header.numbered) or (
            counts_up and len(places) > len(starts) / 2
        )

    def results(self) -> list[Result]:
        found: list[Result] = []
        for index, line in enumerate(self._lines):
            try:
                result = self._row(line.text)
                is_on_top = not found and self._header is None and index < 4
                if is_on_top and self._is_title(index, result):
                    continue
                if result is None:
                    raise InputError(_("a row needs a name and whole points, such as: HEINZ 678"))
                if not (found and _SUM.fullmatch(result[0]) and line is self._lines[-1]):
                    found.append(_checked(*result))
            except InputError as error:
                raise refusal(line, error) from None
        return found

    def _is_title(self, index: int, result: Result | None) -> bool:
        """Also `Bestenliste 1995`, which would pass for a name with points."""
        text, below = (
            self._lines[index].text,
            [line.text for line in self._lines[index + 1 : index + 6]],
        )
        if without_place(text) != text or not below:
            return False
        if self._separator:
            return sum(map(bool, split(text, self._separator))) < 2 or (
                result is None and not re.search(r"\d", text)
            )
        if result is None:
            return not re.search(r"\s-?\d+[.,]?\d{0,2}$", text)  # that is a row with bad points
        if _TITLE.search(text) or all(without_place(row) != row for row in below[-2:]):
            return True
        set_off = self._lines[index + 1].number - self._lines[index].number > 1 and len(below) > 1
        set_off = set_off and self._lines[index + 2].number - self._lines[index + 1].number == 1
        if 1900 <= result[1] < 2100 and (set_off or self._outranks(below[0], result[1])):
            raise InputError(
                _(
                    "it is unclear whether this is a title or a result; "
                    "add a header such as: Name Points"
                )
            )
        return False

    def _outranks(self, text: str, points: int) -> bool:
        with suppress(InputError):
            return (self._row(text) or ("", 0))[1] > points
        return False

    def _row(self, text: str) -> Result | None:
        cells = split(text, self._separator) if self._separator else []
        header, filled = self._header, [cell for cell in cells if cell]
        if len(cells) < 2 or (len(filled) == 1 and header is None):
            return self._free(filled[0] if filled else text)
        if header is None:
            return _guess_columns(filled)
        if any(cells[header.width :]):
            raise InputError(
                _("the row has more cells than the header; a cell with a separator needs quotes")
            )
        name, points = ((cells + [""] * header.width)[n] for n in (header.name, header.points))
        if PLACEHOLDER.fullmatch(name) and (name or not points):
            return "-", 0
        number = number_in(points)
        return None if number is None else (without_place(name), number)

    def _free(self, text: str) -> Result | None:
        text = unquoted(text) if text.count('"') == 2 else text.strip()
        rest = without_place(text)
        if self._bare_places and rest == text:
            rest = re.sub(r"^\d{1,5}\s+", "", text)
        if PLACEHOLDER.fullmatch(rest.rstrip(". ")) or (is_place(text) and not text.isdigit()):
            return "-", 0
        points_first = self._header is not None and self._header.points < self._header.name
        return free_row(rest, points_first=points_first)


def _guess_columns(cells: list[str]) -> Result | None:
    if len(cells) > 2 and is_place(cells[0]):
        cells = cells[1:]
    if len(cells) == 2 and is_place(cells[0]) and PLACEHOLDER.fullmatch(cells[1]):
        return "-", 0
    numbers = [number_in(cell) for cell in cells]
    if len(cells) > 2 and sum(number is not None for number in numbers) > 1:
        raise InputError(
            _("it is unclear which number is the points; add a header such as: Name;Points")
        )
    if len(cells) > 1 and numbers[1] is not None:
        return without_place(cells[0]), numbers[1]
    # A place in one cell, and the name with its points in the next.
    if len(cells) == 2 and is_place(cells[0]) and not cells[0].isdigit():
        return free_row(cells[1], points_first=False)
    return (cells[1], numbers[0]) if len(cells) > 1 and numbers[0] is not None else None


def _checked(name: str, points: int) -> Result:
    name = tidy_name(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(_("a name has 1 to 30 characters"))
    if points > MAX_SCORE:
        raise InputError(_("points may be at most 999,999,999"))
    return name, points
