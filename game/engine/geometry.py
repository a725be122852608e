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


def _directions() -> tuple[tuple[int, int], ...]:
    starts: dict[int, int] = {}
    for line in LINES:
        step = line.cells[1] - line.cells[0]
        starts[step] = starts.get(step, 0) | 1 << line.cells[0]
    return tuple(starts.items())


LINES = _all_lines()
LINES_THROUGH = tuple(tuple(line for line in LINES if line.mask >> cell & 1) for cell in CELLS)
DIRECTIONS = _directions()  # the bit distance between neighbours, and the cells where lines start


@lru_cache(maxsize=64)  # a board is asked again and again whether it is over
def has_line(balls: int) -> bool:
    for step, starts in DIRECTIONS:
        pairs = balls & balls >> step
        if pairs & pairs >> 2 * step & starts:
            return True
    return False


def completions(balls: int) -> int:
    """Cells, taken or not, whose three partners on some line are all in `balls`."""
    found = 0
    for step, starts in DIRECTIONS:
        a, b = balls & starts, balls >> step & starts
        c, d = balls >> 2 * step & starts, balls >> 3 * step & starts
        low, high = a & b, c & d
        found |= b & high | (a & high) << step | (low & d) << 2 * step | (low & c) << 3 * step
    return found
