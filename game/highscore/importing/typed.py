"""A list as people type it or a spreadsheet saves it: its titles, its header and its rows."""

import re
from collections.abc import Iterator

from game.errors import InputError
from game.highscore.importing.cells import (
    BULLET,
    DATE,
    UNIT,
    is_number,
    name_and_points,
    number_in,
    split,
    without_places,
)
from game.highscore.importing.doubts import YEAR, doubts, place_of
from game.highscore.importing.findings import Finding
from game.highscore.importing.table import (
    HEADING,
    NAME,
    POINTS,
    RANK,
    headed,
    read_table,
    result,
    words_of,
)
from game.highscore.layout import TITLES
from game.highscore.lists import ListName
from game.i18n import _, in_every_language

MAX_LINE_LENGTH = 500

# A Japanese keyboard types digits and marks in full width.
_NARROW = str.maketrans("０１２３４５６７８９，、．：；（）＃\u3000", "0123456789,,.:;()# ")

_SIGNS = {it: n for signs in ("🥇🥈🥉", "①②③④⑤⑥⑦⑧⑨⑩") for n, it in enumerate(signs, 1)}
_SIGN = re.compile(f"^[{''.join(_SIGNS)}]")  # in place of a place

_DIVIDED, _UNDIVIDED = "cells", "one cell"  # the shapes of lines in a list with separators

# The titles that `fourfall scores` prints. Its lists repeat each other, and the last has times.
_OWN_TITLES = {it.casefold(): name for name in ListName for it in in_every_language(TITLES[name])}
# Structure finds the doubtful lines. These words only spare the question for the commonest ones.
_PLAIN_TITLE = re.compile(
    r"(.* )?(\w*liste|list|\w*scores|fame|top|week|woche|round|runde|total|summe|gesamt\w*)", re.I
)
_SLIP = re.compile(r"(?!\d[a-hj-np-z]$)-?(?=.*\d)[\w.,]+", re.I)  # 67O, -4 and 6,5; but not 3D
_COMMA_IN_POINTS = re.compile(
    rf"([\s.…:=]\d{{1,3}}(,\d{{3}})+(\.00?)?|[^,\d]\s\d+,\d\d?){UNIT}$|^\d+,\d{{3}}[ .]", re.I
)
_SEAT = re.compile(r"\b(player|spieler|team|guest|gast) \d\d?\b", re.I)  # Its number is no value.
# What a name holds if it has swallowed another column, or a whole other result.
_SECOND_CELL = re.compile(r"[:=;|]|\s{2}|\.{3}| (easy|medium|hard)$|(?<!\S)(\d[\d.,]*)(?!\S)")
_SECOND_RESULT = re.compile(r"\s\d+([,;]\s*|\s{2,}|\s+\d+[.)]\s*)[^\W\d]")


def read_typed(text: str) -> list[Finding]:
    text = text.translate(_NARROW)
    found, body, paragraph, section = [], [], 0, None
    repeating: set[int] = set()  # the lines of our own printout's later lists
    # `#1 Anna` has a place, if most lines begin so. Otherwise a # always makes a comment.
    comment = r"#\D" if 2 * len(re.findall(r"(?m)^#\d", text)) > text.strip().count("\n") else "#"
    for number, raw in enumerate(text.splitlines(), 1):
        tidy = re.sub(" {4,}", "   ", raw.strip(" \ufeff\u200b\u00a0"))
        tidy = _SIGN.sub(lambda it: f"{_SIGNS[it[0]]}. ", tidy)
        line = Finding(number, tidy, paragraph=paragraph)
        if len(tidy) > MAX_LINE_LENGTH:
            raise InputError(str(line.doubted(_("a line may have at most 500 characters"))))
        if title := _OWN_TITLES.get(tidy.strip(" \t;,:").casefold()):
            section = title
            found.append(line.left_out(_("a title")))
        elif not re.search(r"[^\W_]", tidy):
            paragraph += 1
        elif section is ListName.FASTEST:
            found.append(line.left_out(_("a time, not points")))
        elif re.match(rf"sep=.$|//|{comment}", tidy) and not _is_marked_header(tidy):
            found.append(line.left_out(_("a comment")))
        else:
            body.append(line)
            repeating |= {number} if section in (ListName.PERSONAL, ListName.TODAY) else set()
    lines = _read(body)
    above = {(it.name, it.points) for it in lines if it.name and it.number not in repeating}
    for line in lines:
        is_repeated = line.number in repeating and (line.name, line.points) in above
        found.append(line.left_out(_("it is on a list above")) if is_repeated else line)
    return sorted(found)


def _is_marked_header(text: str) -> bool:
    """Tells `#;Name;Score` from a comment."""
    return not re.search(r"\d", text) and _has_both(re.split(r"\W", text))


def _judged(lines: list[Finding], header: Finding | None) -> Iterator[Finding]:
    """Marks the doubtful rows. Without a header, it leaves out the titles above the first row."""
    rows = [line for line in lines if line.points is not None]
    odd = doubts(rows, header)
    first = next((row for row in rows if row not in odd), None)
    for line in lines:
        if first and not header and line.number < first.number and _is_title(line, first):
            yield line.left_out(_("a title"))
        elif line in odd and _PLAIN_TITLE.fullmatch(line.name):
            yield line.left_out(_("a title or a total"))
        else:
            yield line.doubted(odd[line]) if line in odd else line


def _is_title(line: Finding, first_row: Finding) -> bool:
    """Whether a line above the first row is surely no row, not even one with a slip in it."""
    if (line.reason and not line.is_doubtful) or line.text.count('"') == 1:
        return False
    text = DATE.sub("", line.text).strip()
    if place_of(first_row) == 1 and place_of(line._replace(text=text)) is None:
        return True
    if line.points is not None and line.shape != _UNDIVIDED:
        return False
    words = re.split(r"[\s;|]+", YEAR.sub("", text))
    has_slip = any(_SLIP.fullmatch(it) and not is_number(it) for it in (words[0], words[-1]))
    numbers = [number_in(it) or 0 for it in re.findall(r"\d(?:[\d.,]*\d)?", " ".join(words))]
    would_lead = max(numbers, default=-1) >= (first_row.points or 0)
    has_cells = numbers and re.search(r'[;|\t]|,\s*"?\d', text)
    return not (has_slip or would_lead or has_cells)


def _read(lines: list[Finding]) -> list[Finding]:
    separator = _separator([line.text for line in lines[:200]])
    headers = {n: it for n, line in enumerate(lines) if (it := _header(line.text, separator))}
    top = min((n for n in headers if n + 1 not in headers), default=len(lines))
    # Whatever stands above a header is a title, unless it is most of the list.
    is_headed = top <= min(12, len(lines) - 2, max(4, len(lines) - top))
    header, top = (headers[top], top) if is_headed else ([], 0)
    found, body = [], []
    for n, line in enumerate(lines):
        own = headers.get(n, [])
        if n < top and not (separator and _fits(split(line.text, separator), header)):
            found.append(line.left_out(_("a title")))
        elif own and (_layout(own) == _layout(header) if header else _has_both(own)):
            found.append(line.left_out(_("a header")))
        elif header and headed(NAME, own):
            raise InputError(str(line.doubted(_("a second table needs a file of its own"))))
        else:
            body.append(line)
    rows = _read_divided(header, body, separator) if separator else _read_spaced(header, body)
    return [*found, *_judged(sorted(rows), lines[top] if header else None)]


def _layout(header: list[str]) -> list[object]:
    return [headed(NAME, header), headed(POINTS, header)] if _has_both(header) else [*header]


def _fits(cells: list[str], header: list[str]) -> bool:
    """Whether a line above the header may be a row: a spreadsheet can sort the header in."""
    points = [it for n in headed(POINTS, header) for it in cells[n : n + 1]]
    return len(cells) == len(header) and any(
        is_number(it) and not YEAR.fullmatch(it) for it in points
    )


def _separator(sample: list[str]) -> str:
    """The mark between the cells. It is empty if only spaces or dots set them apart."""

    def divides(text: str, mark: str) -> bool:
        cells = list(filter(None, split(text, mark)))
        if mark == "," and _COMMA_IN_POINTS.search(_SEAT.sub("", text)):
            return False
        return len(cells) > 1 and (any(map(is_number, cells)) or _has_both(cells))

    counts = {mark: sum(divides(text, mark) for text in sample) for mark in "\t;|,"}
    if 2 * counts[","] < len(sample) and re.fullmatch(r"[^,]*\s\d+", sample[-1]):
        counts[","] = 0  # the last row does without, so a comma belongs to a name or a number
    best = max(counts, key=lambda mark: counts[mark])
    return best if counts[best] > len(sample) // 5 else ""


def _has_both(cells: list[str]) -> bool:
    return any(a != b for a in headed(NAME, cells) for b in headed(POINTS, cells))


def _header(text: str, separator: str) -> list[str]:
    """The line's headings, or none if it is no header."""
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


def _read_divided(header: list[str], lines: list[Finding], separator: str) -> list[Finding]:
    found, rows = [], []
    for line in lines:
        cells = split(line.text, separator)
        # Without a header, neither empty cells nor dates may shift the columns.
        filled = [cell for cell in cells if DATE.sub("", cell).strip()]
        if len(filled) > 1 or (header and not re.search(r"[^\W\d]", line.text)):
            rows.append((line._replace(shape=_DIVIDED), cells if header else filled))
        else:
            name, points, _leader = name_and_points(without_places(filled or [line.text])[0])
            found.append(result(line._replace(shape=_UNDIVIDED), name, points))
    return [*found, *read_table(header, rows)]


def _read_spaced(header: list[str], lines: list[Finding]) -> list[Finding]:
    """Reads rows whose cells are only set apart by spaces or dots, which a name may hold too."""
    are_ranked = headed(RANK, header[:1]) == [0] and _has_both(header[1:])
    texts = without_places([line.text.strip() for line in lines], are_ranked=are_ranked)
    if len(header := header[are_ranked:]) > 2:
        rows = [(line, _aligned(text, header)) for line, text in zip(lines, texts, strict=True)]
        return list(read_table(header, rows))
    ways = [[name_and_points(it, points_first=first) for it in texts] for first in (False, True)]
    read = [sum(bool(points) for _name, points, _leader in way) for way in ways]
    points_first = headed(POINTS, header) == [0] if header else read[1] > read[0]
    unclear = _("it is unclear where the name ends; put a semicolon between name and points")
    found, swallowing = [], []
    for line, (name, points, leader) in zip(lines, ways[points_first], strict=True):
        bullet = "-" * bool(re.match(BULLET, line.text))
        line = line._replace(shape=bullet + leader.strip().replace("…", ".")[:1])
        row = result(line, name, points)
        if _SECOND_RESULT.search(name) or (not points and re.search(r"\d \d{3}$", name)):
            row = line.doubted(unclear)
        elif not header and row.name and re.fullmatch(HEADING, name.lower()) and "." not in leader:
            row = row.doubted(_("this looks like a label"))
        elif len(leader) < 2 and row.points and re.search(r"\s\d+\s", _SEAT.sub("", name)):
            row = row.doubted(unclear)  # as in `Cleo 420 Level 3`
        found.append(row)
        seconds = [it for it in _SECOND_CELL.finditer(_SEAT.sub("", name)) if points]
        # A number in a name is harmless if a leader sets the points off, or they are the larger.
        largest = max((number_in(it[0]) or 0 for it in seconds), default=0)
        is_set_off = len(leader) > 1 or (
            (header or len(lines) == 1) and largest < (row.points or 0)
        )
        if any(not (it[2] and it[0] != name and is_set_off) for it in seconds):
            swallowing.append(line)
    if 2 * len(swallowing) > read[points_first]:  # One name may be `Apollo 13`, but not most.
        raise InputError(str(swallowing[0].doubted(unclear)))
    return found


def _aligned(text: str, header: list[str]) -> list[str]:
    """Cuts a row under a header of three or more columns. One that does not fit gets too many."""
    if len(cells := re.split(r"\s{2,}", text)) > 1:
        return cells if len(cells) == len(header) else [""] * len(header) + cells
    # The name gets the words that the other columns leave.
    words, start = text.split(), headed(NAME, header)[0]
    if len(words) < len(header) and headed(POINTS, header)[0] > start + 1:
        return [""] * len(header) + words  # Any cell before the points may be the missing one.
    end = max(start + 1, len(words) - (len(header) - start - 1))
    return [*words[:start], " ".join(words[start:end]), *words[end:]]
