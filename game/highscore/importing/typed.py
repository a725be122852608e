"""A list as people type it or a spreadsheet saves it: its titles, its header and its rows."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from game.engine.names import name_key
from game.errors import InputError
from game.highscore.importing.cells import (
    DATE,
    is_number,
    name_and_points,
    number_in,
    split,
    without_place,
)
from game.highscore.importing.findings import Finding, LeftOut, Line, Result
from game.highscore.importing.spaced import LABEL, LOOSE_PLACE, SEAT, read_spaced, refuse_a_label
from game.highscore.importing.table import HEADING, NAME, POINTS, headed, read_table, words_of
from game.i18n import _

MAX_LINE_LENGTH = 500

# The titles that `fourfall scores` prints. Its lists repeat each other, and the last has times.
_SECTION = re.compile(
    r"(the eternal|the personal|today's) list|(ewige |persönliche |tages-)bestenliste"
    r"|(?P<times>the fastest wins|die schnellsten siege)",
    re.I,
)
_COMMENT = re.compile(r"sep=.|#\D.*|//.*", re.I)
_TITLE = re.compile(r"\b(\w*liste?|high.?scores?|scores|hall of fame|ranking|fourfall)\b", re.I)
_OCCASION = re.compile(r"\b(s[ou]mmer|winter|spring|herbst|club|cup|turnier|tournament)\b", re.I)
_SLIP = re.compile(r"(?!\d[a-hj-np-z]$)-?(?=.*\d)[\w.,]+", re.I)  # 67O, -4 and 6,5; but not 3D
_COMMA_IN_POINTS = re.compile(r"([\s.]\d{1,3}(,\d{3})+(\.00?)?|[^,\d]\s\d+,\d\d?)$|^\d+,\d{3}[ .]")


def read_typed(text: str) -> Iterator[Finding]:
    sections: list[list[Line]] = [[]]
    has_times = False
    for number, raw in enumerate(text.splitlines(), 1):
        line = Line(number, re.sub(" {4,}", "   ", raw.strip(" \ufeff\u200b\u00a0")))
        if len(line.text) > MAX_LINE_LENGTH:
            raise line.refusal(_("a line may have at most 500 characters"))
        if title := _SECTION.fullmatch(line.text.strip(" \t;,:")):
            has_times = bool(title["times"])
            sections.append([])
            yield LeftOut(line, _("a title"))
        elif not re.search(r"[^\W_]", line.text):
            continue  # blank, or a rule
        elif has_times:
            yield LeftOut(line, _("a time, not points"))
        elif _COMMENT.fullmatch(line.text) and not _has_both(re.split(r"\W", line.text)):
            yield LeftOut(line, _("a comment"))
        else:
            sections[-1].append(line)
    known: Counter[tuple[str, int]] = Counter()
    for lines in sections:
        here: Counter[tuple[str, int]] = Counter()
        for found in _read_section(lines):
            if isinstance(found, Result):
                here[key := (name_key(found.name), found.points)] += 1
                if here[key] <= known[key]:
                    found = LeftOut(found.line, _("it is on a list above"))
            yield found
        known.update(here - known)


def _read_section(lines: list[Line]) -> Iterator[Finding]:
    separator = _separator([line.text for line in lines[:200]])
    headers = {n: it for n, line in enumerate(lines) if (it := _header(line.text, separator))}
    top = min((n for n in headers if n + 1 not in headers), default=len(lines))
    # Whatever stands above a header is a title, unless it is most of the list.
    if top <= min(12, len(lines) - 2, max(4, len(lines) - top)):
        header = headers[top]
    else:
        header, top = [], 0
        while top < min(12, len(lines) - 1) and _is_title(lines[top : top + 6], separator):
            top += 1
    yield from (LeftOut(line, _("a title")) for line in lines[:top])
    body = []
    for n, line in enumerate(lines[top:], top):
        if n in headers and (headers[n] == header or (not header and _has_both(headers[n]))):
            yield LeftOut(line, _("a header"))
        else:
            body.append(line)
    if separator:
        yield from read_table(header, [(it, _cells(it, separator, header)) for it in body])
    else:
        yield from read_spaced(header, body)


def _separator(sample: list[str]) -> str:
    """Empty for rows that are only set apart by spaces or dots."""

    def divides(text: str, mark: str) -> bool:
        cells = list(filter(None, split(text, mark)))
        if mark == "," and _COMMA_IN_POINTS.search(SEAT.sub("", text)):
            return False
        return len(cells) > 1 and (any(map(is_number, cells)) or _has_both(cells))

    counts = {mark: sum(divides(text, mark) for text in sample) for mark in "\t;|,"}
    if sample and re.fullmatch(r"[^,]*\s\d+", sample[-1]):
        counts[","] = 0  # the last row does without, so a comma belongs to a name or a number
    best = max(counts, key=lambda mark: counts[mark])
    return best if counts[best] > len(sample) // 5 else ""


def _has_both(cells: list[str]) -> bool:
    return any(a != b for a in headed(NAME, cells) for b in headed(POINTS, cells))


def _header(text: str, separator: str) -> list[str]:
    if re.search(r"(^|[,;|\t])\W*\d" if separator else r"\d", text):
        return []
    if separator:
        cells = split(text, separator)
        is_named = any(re.fullmatch(HEADING, words_of(cell)) for cell in cells)
        return cells if _has_both(cells) or (is_named and sum(map(bool, cells)) > 1) else []
    # With single spaces only known headings make a header: "Best player scores" is a title.
    cells = [it[0] for it in re.finditer(rf"(?:{HEADING})(?!\S)|\S+", words_of(text))]
    if not all(re.fullmatch(HEADING, it) for it in cells) or cells == ["player", "scores"]:
        cells = re.split(r"\s{2,}|\t", text.strip())
    return cells if _has_both(cells) else []


def _is_title(lines: list[Line], separator: str) -> bool:
    """Of the first of these lines. `Bestenliste 1995` would pass for a name with points."""
    text, *below = (line.text for line in lines)
    if without_place(text) != text:
        return False
    if separator:
        if len(cells := list(filter(None, split(text, separator)))) < 2:
            _refuse_if_it_would_lead(lines[0], below[0].replace(separator, " "))
        return len(cells) < 2 or not re.search(r"\d", DATE.sub("", " ".join(cells)))
    if name_and_points(text, points_first=True)[1] or LOOSE_PLACE.match(text):
        return False
    # A line above rows with places. Places rise, which tells them from points such as `28:`.
    numbers = [int(found[0]) for row in below if (found := re.match(r"\d{1,5}", row))]
    has_places = numbers == sorted(numbers) and all(without_place(it) != it for it in below[-2:])
    if has_places or ((first := LOOSE_PLACE.match(below[0])) and first[1] == "1"):
        return True
    name, cell = name_and_points(text)
    if (points := number_in(cell)) is None:
        edge = (name.split() or [""])[0 if below[-1][0].isdigit() else -1]
        if _SLIP.fullmatch(edge) and not _TITLE.search(text):
            return False
        _refuse_if_it_would_lead(lines[0], below[0])
        return True
    is_year = cell.isdecimal() and 1900 <= points < 2100
    is_outranked = (number_in(name_and_points(below[0])[1]) or 0) > points
    if LABEL.fullmatch(name) or (_TITLE.search(text) and (is_year or is_outranked)):
        return True
    is_set_off = [b.number - a.number > 1 for a, b in pairwise(lines[:3])] == [True, False]
    if is_year + is_outranked + is_set_off > 1 or (is_year and _OCCASION.search(name)):
        raise _title_or_result(lines[0])
    return False


def _refuse_if_it_would_lead(line: Line, below: str) -> None:
    """A title with a number that would rank first is more likely a row with a slip in it."""
    numbers, others = (
        [number_in(it) or 0 for it in re.findall(r"\b\d(?:[\d.,]*\d)?\b", DATE.sub("", text))]
        for text in (line.text, below)
    )
    leads = any(it >= max(others, default=it + 1) and not 1900 <= it < 2100 for it in numbers)
    if leads and not (_TITLE.search(line.text) or LABEL.fullmatch(name_and_points(line.text)[0])):
        raise _title_or_result(line)


def _title_or_result(line: Line) -> InputError:
    return line.refusal(_("is this a title or a result? Add a header such as: Name Points"))


def _cells(line: Line, separator: str, header: list[str]) -> list[str]:
    cells = split(line.text, separator)
    if not header:  # so neither empty cells nor dates can shift the columns
        cells = [cell for cell in cells if DATE.sub("", cell).strip()] or [line.text]
    if len(cells) == 1 and len(header) < 3:
        cells = name_and_points(cells[0])
        refuse_a_label(line, cells[0])
    return cells
