"""Cells, pegs and the 76 lines.

A peg is 4·row + column and a cell is 16·layer + peg, all counted from 0. A set of cells is an
int with one bit per cell, so "one layer up" is a shift by 16.

    back    12 13 14 15
             8  9 10 11
             4  5  6  7
    front    0  1  2  3
             a  b  c  d
"""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from itertools import product
from operator import getitem
from typing import NamedTuple

PEGS = range(16)
CELLS = range(64)
ALL_CELLS = (1 << 64) - 1
BOTTOM_LAYER = 0xFFFF
PEG_A1 = 0x0001_0001_0001_0001


class LineKind(Enum):
    """The value tells which of column, row and layer change along the line."""

    ROW = (1, 0, 0)
    COLUMN = (0, 1, 0)
    PEG = (0, 0, 1)
    DIAGONAL = (1, 1, 0)
    RISING_ROW = (1, 0, 1)
    RISING_COLUMN = (0, 1, 1)
    CORNER_TO_CORNER = (1, 1, 1)


class Line(NamedTuple):
    kind: LineKind
    cells: tuple[int, ...]  # ascending, so from the bottom up
    mask: int

    @property
    def rises(self) -> bool:
        """Whether it climbs like stairs. A line straight up a peg does not."""
        column, row, layer = self.kind.value
        return bool(layer and (column or row))


def cell_at(column: int, row: int, layer: int) -> int:
    return 16 * layer + 4 * row + column


def coordinates(cell: int) -> tuple[int, int, int]:
    """Column, row and layer."""
    return cell % 4, cell // 4 % 4, cell // 16


def cells_of(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def _all_lines() -> tuple[Line, ...]:
    # Along each axis a line stays put, runs forwards or runs backwards.
    courses = [(k,) * 4 for k in range(4)] + [(0, 1, 2, 3), (3, 2, 1, 0)]
    lines = {}
    for axes in product(courses, repeat=3):
        changing = tuple(int(course[0] != course[1]) for course in axes)
        if any(changing):
            cells = tuple(sorted(map(cell_at, *axes)))
            lines[cells] = Line(LineKind(changing), cells, sum(1 << cell for cell in cells))
    return tuple(lines[cells] for cells in sorted(lines))


def _count_tables() -> list[list[int]]:
    """For each byte of a set of cells: how many of its cells lie on each line, a hex digit each."""
    digit = {line.mask: 1 << 4 * number for number, line in enumerate(LINES)}
    tables = [[0] for _byte in range(8)]
    for cell in CELLS:
        ones = sum(digit[line.mask] for line in LINES_THROUGH[cell])
        tables[cell // 8] += [counts + ones for counts in tables[cell // 8]]
    return tables


LINES = _all_lines()
LINES_THROUGH = tuple(tuple(line for line in LINES if line.mask >> cell & 1) for cell in CELLS)

_COUNT_TABLES = _count_tables()
_ONES = int("1" * len(LINES), 16)
_FOURS = 4 * _ONES


def _counts(balls: int) -> int:
    return sum(map(getitem, _COUNT_TABLES, balls.to_bytes(8, "little")))


@lru_cache(maxsize=256)  # a board is asked again and again whether it is over
def has_line(balls: int) -> bool:
    return bool(_counts(balls) & _FOURS)


def completions(balls: int) -> int:
    """Cells, taken or not, whose three partners on some line are all in `balls`."""
    found, three_or_more = 0, _counts(balls) + _ONES & _FOURS
    while three_or_more:
        bit = three_or_more.bit_length() - 1
        three_or_more ^= 1 << bit
        mask = LINES[bit // 4].mask
        found |= mask & ~balls or mask
    return found
