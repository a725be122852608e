"""Telling a title, a heading or a sum from a row by the list's structure, in any language."""

import re
from collections import Counter
from itertools import accumulate, groupby, pairwise
from statistics import fmean

from game.highscore.importing.cells import DATE, PLACE
from game.highscore.importing.findings import Finding
from game.i18n import _

Rows = list[Finding]
YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")


def place_of(row: Finding) -> int | None:
    """The number that a line begins with, unless that is its points."""
    marked = PLACE.match(row.text)
    digits = re.findall(r"\d+", marked[0]) if marked else []
    digits = digits or re.findall(r"^[\WT]{0,3}(\d{1,3})(?![.,'’]?\d{3}|\d)", row.text)
    is_points = digits == [str(row.points)] and re.findall(r"\d+", row.text).count(digits[0]) == 1
    return int(digits[0]) if digits and not is_points else None


def doubts(rows: Rows, header: Finding | None) -> dict[Finding, str]:
    """Each row that does not belong with the others, and why."""
    # A row whose place counts on from its neighbour's is no title, whatever its points are.
    pairs = [(a, b) for a, b in pairwise(rows) if (place_of(a) or -2) + 1 == place_of(b)]
    counted = {row for pair in pairs for row in pair}
    # Nor is a tie between two places.
    ties = zip(rows, rows[1:], rows[2:], strict=False)
    counted |= {b for a, b, c in ties if a.points == b.points and place_of(a) and place_of(c)}
    # Nor is one with a date, if most have one.
    dated = {row for row in rows if DATE.search(re.sub(r'[;,|"]', " ", row.text))}
    sure = counted | dated if 2 * len(dated) > len(rows) else counted
    paragraphs = [list(it) for _n, it in groupby(rows, lambda row: row.paragraph)]
    years = [row for row in rows if YEAR.fullmatch(f"{row.points}") and YEAR.search(row.text)]
    alone = [it[0] for it in paragraphs if len(it) == 1]
    alone = [row for row in alone if not header or row.paragraph != header.paragraph]
    apart = alone if 2 * len(alone) <= len(rows) else []
    apart += [row for row in rows if header and row.number < header.number]
    sums = [it for part in (rows, *paragraphs) for it in _heading_sums(part) + _closing_sums(part)]
    signs = {
        _("its number looks like a year"): years if 2 * len(years) <= len(rows) else [],
        _("it is the sum of other rows"): sums,
        _("it is the average, count or limit of the other rows"): _statistics(rows),
        _("it stands apart from the other rows"): apart,
        _("it is written differently from the other rows"): _misshapen(rows, bool(counted)),
    }
    found: dict[Finding, str] = {}
    for reason, odd in signs.items():
        found = {row: reason for row in odd if row not in sure} | found
    rest = [row for row in rows if row not in found]
    strays = _counts([row for row in rest if row not in sure])
    rest = [row for row in rest if row not in strays]
    # Any other line between two rows begins a new order, unless the list is double-spaced.
    stretches = groupby(enumerate(rest), lambda it: it[1].number - it[0])
    parts = [[row for _n, row in stretch] for _gap, stretch in stretches]
    for part in parts if 2 * len(parts) <= len(rest) + 1 else [rest]:
        strays |= _strays(part, 1, at_least=4) or _strays(part, -1, at_least=5)
    return found | dict.fromkeys(strays, _("it breaks the order of the other rows"))


def _heading_sums(rows: Rows) -> Rows:
    """Finds the sums above their rows. They count only if every row belongs to one."""
    found: Rows = []
    rest = 0
    for row in rows:
        if rest:
            rest -= row.points or 0
        else:
            found.append(row)
            rest = row.points or 0
    return found if not rest and len(rows) >= max(4, 3 * len(found)) else []


def _closing_sums(rows: Rows) -> Rows:
    """Finds the subtotals and totals. A title may stand above the rows that they add up."""
    points = [row.points or 0 for row in rows]
    before = [0, *accumulate(points)]
    found: Rows = []
    start = subtotals = 0
    for n, it in enumerate(points):
        firsts = (first for first in (0, 1, start, start + 1) if first < n - 1)
        sums = [before[n] - before[first] for first in firsts]
        sums += [subtotals + before[n] - before[start]] * bool(found)
        if it and it in sums:
            found.append(rows[n])
            start, subtotals = n + 1, subtotals + it
    # In a list that only rises, 300 below 100 and 200 is a row, unless the last is a sum too.
    return found if found[-1:] == rows[-1:] or points != sorted(points) else []


def _statistics(rows: Rows) -> Rows:
    """Finds the last rows that are worked out from all above, in any order."""
    points = [row.points or 0 for row in rows]
    for end in range(max(3, len(rows) - 5), len(rows)):
        above, below = points[:end], points[end:]
        # Of fewer than three different scores, the average is too often a score itself.
        means = [it for it in below if abs(it - fmean(above)) < 1 and len(set(above)) > 2]
        figures = {sum(above), *means, *[end] * (5 * end <= min(above))}
        limits = {min(above), max(above)}  # One of these alone may be a tie.
        if {*below} <= figures | limits and (figures & {*below} or len(limits & {*below}) > 1):
            return rows[end:]
    return []


def _misshapen(rows: Rows, are_counted: bool) -> Rows:
    """A title has neither the rows' place nor their leader. In a tie, the bare shape loses."""
    unplaced = [row for row in rows if place_of(row) is None]
    if are_counted and 2 * len(unplaced) <= len(rows):
        return unplaced
    shapes = Counter(row.shape for row in rows)
    usual = max(shapes, key=lambda shape: (shapes[shape], shape), default="")
    is_tied = {shape: bool(shape) and shapes[shape] == shapes[usual] for shape in shapes}
    return [row for row in rows if row.shape != usual and not is_tied[row.shape]]


def _counts(rows: Rows) -> set[Finding]:
    """Small numbers just above far larger ones, as in `Round 2`."""
    points = [row.points or 0 for row in rows]
    small = {n for n, it in enumerate(points) if 0 < 10 * it <= min(999, max(points[n : n + 3]))}
    if any(a < b and n not in small for n, (a, b) in enumerate(pairwise(points))):
        small &= {0} if 10 * points[0] <= min(points[1:]) else set()  # The list is not sorted.
    if len(rows) == 3 and points[0] < 100 <= points[2] <= points[1]:
        small.add(0)  # `Christmas 95`: two rows are too few for their order alone to tell.
    return {rows[n] for n in small if len(rows) > 2}


def _strays(rows: Rows, sign: int, at_least: int) -> set[Finding]:
    """The few rows without which the points would fall, or with a sign of -1, rise."""
    values = [float("inf"), *(sign * (row.points or 0) for row in rows), float("-inf")]
    breaks = [n for n in range(1, len(rows)) if values[n] < values[n + 1]]
    culprits = [[k for k in (n, n + 1) if values[k - 1] >= values[k + 1]] for n in breaks]
    is_nearly_sorted = len(rows) >= at_least and 4 * len(breaks) <= len(rows) and all(culprits)
    return {rows[k - 1] for pair in culprits for k in pair if is_nearly_sorted}
