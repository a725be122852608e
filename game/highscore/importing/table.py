"""Rows of cells, wherever they came from: which column is which, and so the results."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from game.engine.names import MAX_NAME_LENGTH, tidy_name
from game.highscore.file import MAX_SCORE
from game.highscore.importing.cells import (
    BARE_PLACE,
    PLACE,
    counted_places,
    is_number,
    number_in,
    without_place,
)
from game.highscore.importing.findings import Finding, LeftOut, Line, Result
from game.i18n import _

NAME = re.compile(
    r"((player|user|nick|spieler|full|display) ?)?name[ns]?|players?|spieler(in)?|wer|who|user"
    r"|initials|alias|gamertag"
)
POINTS = re.compile(r"((high|hi|best) ?)?scores?|points|pts|punkte|pkt|punktzahl|ergebnis")
RANK = re.compile(r"place|rank|no|pos|position|platz|rang|nr|#")
OTHER = re.compile(r"levels?|stufe|date|datum|time|zeit|seconds|year|jahr|age|alter|id|mode")
HEADING = "|".join(word.pattern for word in (NAME, POINTS, RANK, OTHER))
_FREE_PLACE = re.compile(r"[(\[<](empty|leer|frei|free)[)\]>][. ]*|[-–—._?]+", re.I)
_NOBODY = re.compile(r"empty|leer|nobody|niemand|none|null|n/a|no ?name", re.I)
_SUM = re.compile(
    rf"((grand |sub)?totals?|sum|summe|(ins)?gesamt|average|durchschnitt) ?({POINTS.pattern})?:?",
    re.I,
)
_COUNTED = re.compile(rf"{BARE_PLACE}(?:\s*[-,;]\s*|\s+)(\D.*)", re.I)
_DIFFICULTY = re.compile(r"easy|medium|normal|hard|expert|leicht|mittel|schwer|level ?\d+", re.I)
# Neither a number, a time nor a date; but 007 is a name.
_MAY_BE_A_NAME = re.compile(
    r"0\d+$|(?![-+]?\d[\d\W]*(s|sec|min)?$|.{0,20}\b\d\d?\b.{1,20}\b(19|20)\d\d\b)"
)

Row = tuple[Line, list[str]]


def words_of(heading: str) -> str:
    """`playerName`, `player_name` and `Player name:` are one heading."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return " ".join(re.findall(r"#|[^\W\d_]+", spaced)).lower()


def headed(word: re.Pattern[str], header: Sequence[str]) -> list[int]:
    """The columns with this heading, or else those with it among their words."""
    headings = list(enumerate(map(words_of, header)))
    exact = [n for n, words in headings if word.fullmatch(words)]
    return exact or [n for n, words in headings if any(map(word.fullmatch, words.split()))]


def are_places(cells: Sequence[str], points: Sequence[str] = ()) -> bool:
    """Marked as places, or counting the rows, or small rising numbers beside larger points."""
    places = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 6]
    if len(places) + sum(bool(PLACE.fullmatch(cell)) for cell in cells) < len(cells):
        return False
    if not points:
        return len(places) < len(cells) or places == list(range(1, max(2, len(cells)) + 1))
    top = max(number_in(cell) or 0 for cell in points)
    is_rising = places == sorted(places) and max(places, default=0) < min(top, 1000)
    return is_rising or max(places, default=0) <= len(cells)


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells) > 0


def _columns(header: Sequence[str], rows: Sequence[Row]) -> tuple[int, int]:
    """Of the names and the points. The whole table decides, so all rows are read alike."""
    columns = [list(filter(None, it)) for it in zip_longest(*(cells for _line, cells in rows))]
    numeric = [n for n, it in enumerate(columns) if _mostly(is_number, it)]
    names, points = headed(NAME, header), headed(POINTS, header)
    taken = {*headed(RANK, header), *headed(OTHER, header)}
    worded = [n for n, it in enumerate(columns) if _mostly(_MAY_BE_A_NAME.match, it)]
    # `Score rank`, `player_id` and `Team name` only mention the word.
    points = [n for n in points if n not in taken or POINTS.fullmatch(words_of(header[n]))]
    if not any(NAME.fullmatch(words_of(it)) for it in header):
        names = [n for n in names if n not in taken]
        names = names if names[:1] == [n for n in worded if n not in taken][:1] else []
    names = [n for n in names if n not in (*numeric, *points)] if names[1:] else names
    points = [n for n in points if n in numeric] if points[1:] else points
    taken |= {*names, *points}
    others = [cell for n in numeric if n for cell in columns[n]]
    if len(columns) > 2 * bool(others) and are_places(columns[0], others):
        taken.add(0)
    free = [n for n in range(len(columns)) if n not in taken]
    if not names:
        names = [n for n in free if n in worded]
        # Of several columns with words the first has the names, if the points stand beside it.
        likely = [n for n in numeric if n or not others]  # a first column may be places
        beside_points = {n + step for n in points or likely for step in (-1, 1)}
        if names and names[0] in beside_points:
            names = names[:1]
    points = points or [n for n in free if n in numeric and n not in names]
    difficulties = [
        n for n in worded if columns[n][1:] and all(map(_DIFFICULTY.fullmatch, columns[n]))
    ]
    if len(names) != 1 or names[0] in difficulties:
        reason = _("it is unclear which cell is the name; add a header such as: Name;Points")
    elif len(points) != 1 or (not header and abs(points[0] - names[0]) > 1):
        reason = _("it is unclear which number is the points; add a header such as: Name;Points")
    else:
        return names[0], points[0]
    raise rows[0][0].refusal(reason)


def read_table(header: Sequence[str], rows: Sequence[Row]) -> Iterator[Finding]:
    """`header` is empty if there is none."""
    if not rows:
        return
    columns = _columns(header, rows)
    names, scores = ([cells[n] if n < len(cells) else "" for _line, cells in rows] for n in columns)
    names = _without_places(names)
    for index, ((line, cells), name, points) in enumerate(zip(rows, names, scores, strict=True)):
        if header and any(cells[len(header) :]):
            reason = _(
                "the row has more cells than the header; a cell with a separator needs quotes"
            )
            raise line.refusal(reason)
        if index >= max(1, len(rows) - 2) and any(map(_SUM.fullmatch, (name, cells[0]))):
            yield LeftOut(line, _("a total"))
        else:
            yield _result(line, tidy_name(name), points)


def _without_places(names: list[str]) -> list[str]:
    """`3rd Man` is a name, unless the names count the rows."""
    starts = [_COUNTED.match(name) for name in names]
    if max(counted_places(starts), default=0) > 1:
        return [it[2] if it else name for it, name in zip(starts, names, strict=True)]
    return list(map(without_place, names))


def _result(line: Line, name: str, cell: str) -> Finding:
    points = number_in(cell)
    # The classic lists give their free places up to 30 points.
    is_nobody = _NOBODY.fullmatch(name) and (points or 0) <= 30
    if is_nobody or _FREE_PLACE.fullmatch(name) or (not name and cell in ("", "0")):
        return LeftOut(line, _("a free place"), is_free_place=True)
    if points is None:
        reason = _("a row needs a name and whole points, such as: HEINZ 678")
    elif not 0 < len(name) <= MAX_NAME_LENGTH:
        reason = _("a name has 1 to 30 characters")
    elif points > MAX_SCORE:
        reason = _("points may be at most 999,999,999")
    else:
        return Result(line, name, points)
    raise line.refusal(reason)
