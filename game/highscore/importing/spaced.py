"""Rows whose cells are only set apart by spaces or dots, which a name may hold too."""

import re
from collections.abc import Iterator

from game.highscore.importing.cells import (
    BARE_PLACE,
    counted_places,
    name_and_points,
    number_in,
    without_place,
)
from game.highscore.importing.findings import Finding, Line
from game.highscore.importing.table import NAME, POINTS, RANK, Row, are_places, headed, read_table
from game.i18n import _

LABEL = re.compile(
    rf"((your|top|last) )?({POINTS.pattern})|top|"
    "(.* )?(level|stufe|week|woche|round|runde|season|saison)|page|seite|"
    "games( played)?|spiele|partien|(last )?updated.*|stand|copyright",
    re.I,
)
LOOSE_PLACE = re.compile(rf"{BARE_PLACE}\s+(\S+\s.*|[(\[<].*)", re.I)  # 1 HEINZ 678
SEAT = re.compile(r"\b(player|spieler|team|guest|gast) \d\d?\b", re.I)  # its number is no value
_SECOND_CELL = re.compile(r"[:=;|]|\s{2}|(?<!\S)(\d[\d.,]*)(?!\S)| (easy|medium|hard)$")
_SECOND_RESULT = re.compile(r"\s\d+([,;]\s*|\s{2,}|\s+\d+[.)]\s*)[^\W\d]")
# Words, then a gap that is plainly no part of a name, then the points.
_SET_OFF = re.compile(r"(?![\d.,]+\s+[-–—\d])[\w.']+( [\w.']+)+(\s{2,}| [-–—] )[\d.,]+")


def read_spaced(header: list[str], lines: list[Line]) -> Iterator[Finding]:
    starts = [LOOSE_PLACE.match(line.text.strip()) for line in lines]
    counts_up = bool(counted_places(starts))
    has_rank = headed(RANK, header[:1]) == [0]
    texts = [
        found[2] if found and (has_rank or counts_up) else without_place(line.text.strip())
        for found, line in zip(starts, lines, strict=True)
    ]
    if len(header := header[has_rank:]) > 2:
        return read_table(header, [_aligned(*it, header) for it in zip(lines, texts, strict=True)])
    ways = [[name_and_points(it, points_first=first) for it in texts] for first in (False, True)]
    read = [sum(bool(points) for _name, points in way) for way in ways]
    points_first = headed(POINTS, header) == [0] if header else read[1] > read[0]
    rows = list(zip(lines, ways[points_first], strict=True))
    is_plain = len(rows) == 1 and not points_first and _SET_OFF.fullmatch(texts[0])
    doubtful = [row for row in rows if not (is_plain or _has_leader(row))]
    _refuse_unclear(doubtful, has_header=bool(header))
    if points_first and not header and are_places([points for _name, points in ways[True]]):
        raise lines[0].refusal(_("these look like places without points"))
    return read_table(["name", "points"], rows)


def refuse_a_label(line: Line, name: str) -> None:
    if LABEL.fullmatch(name):
        raise line.refusal(_("this looks like a label; if it is a name, add a header"))


def _has_leader(row: Row) -> bool:
    """Dots between the name and the points leave no doubt, unless the name has swallowed them."""
    line, (name, _points) = row
    return "..." in line.text.replace(name, "", 1)


def _aligned(line: Line, text: str, header: list[str]) -> Row:
    cells = re.split(r"\s{2,}", text)
    if len(cells) == 1:  # the name gets the words that the other columns leave
        words, start = text.split(), headed(NAME, header)[0]
        end = max(start + 1, len(words) - (len(header) - start - 1))
        cells = [*words[:start], " ".join(words[start:end]), *words[end:]]
    if len(cells) != len(header):
        raise line.refusal(_("the row does not fit the header's columns"))
    return line, cells


def _refuse_unclear(rows: list[Row], has_header: bool) -> None:
    """One name may be `Apollo 13`. If most are like that, they have swallowed a column."""
    unclear = _("it is unclear where the name ends; put a semicolon between name and points")
    odd = []
    for line, (name, cell) in rows:
        if not cell:
            continue
        if not has_header:
            refuse_a_label(line, name)
        if (points := number_in(cell)) is None or _SECOND_RESULT.search(name):
            raise line.refusal(unclear)
        second = _SECOND_CELL.search(SEAT.sub("", name))
        # A header, a dash or a single row leaves less reason to doubt a small number.
        is_small = second and second[1] and (number_in(second[1]) or 0) <= points
        is_likely = has_header or len(rows) == 1 or " - " in line.text
        if second and ("..." in name or not (is_small and is_likely and second[0] != name)):
            odd.append(line)
    if 2 * len(odd) > len(rows):
        raise odd[0].refusal(unclear)
