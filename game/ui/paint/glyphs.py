"""Our dot font: which dots a character has, and how they become sharp pixels at any size."""

import json
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from game.resources import asset

ROWS_ABOVE, CAPITAL_ROWS, ROWS_BELOW = 3, 7, 2
_WHITE = (255, 255, 255)

# Accents, bottom row last. Those of ours that hang below the letter are listed apart.
_ABOVE = {
    "\u0300": "#.. .#.",
    "\u0301": "..# .#.",
    "\u0302": ".#. #.#",
    "\u0303": ".##.# #..#.",
    "\u0304": "#####",
    "\u0306": "#...# .###.",
    "\u0307": "#",
    "\u0308": "#.#",
    "\u030a": "### ###",
    "\u030b": ".#..# #..#.",
    "\u030c": "#.# .#.",
}
_BELOW = {"\u0323": ". #", "\u0326": ".# #.", "\u0327": "..# ##.", "\u0328": ".#. ..#"}


class Glyph(NamedTuple):
    width: int
    dots: frozenset[tuple[int, int]]  # column and row; row 0 is the top of a capital


@cache
def _face(bold: bool) -> dict[str, str]:
    faces: dict[str, dict[str, str]] = json.loads(asset("font.json").read_bytes())
    return faces["bold" if bold else "thin"]


def _parse(drawing: str) -> Glyph:
    rows = drawing.split()
    dots = ((x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#")
    return Glyph(len(rows[0]), frozenset(dots))


@lru_cache(maxsize=2048)
def glyph(char: str, bold: bool) -> Glyph | None:
    """None if the character is neither drawn nor a drawn letter with an accent."""
    face = _face(bold)
    if char in face:
        return _parse(face[char])
    base, *marks = list(unicodedata.normalize("NFD", char))
    if base not in face or len(marks) != 1 or marks[0] not in _ABOVE | _BELOW:
        return None
    below = marks[0] in _BELOW
    letter = _parse(face["ı" if base in "iі" and not below else base])
    drawing = (_ABOVE | _BELOW)[marks[0]]
    if bold and marks[0] == "\u0308":
        drawing = "##.##" if letter.width % 2 else "##..##"
    accent = _parse(drawing)
    top = min((y for _x, y in letter.dots), default=0)
    dy = CAPITAL_ROWS if below else top - 1 - len(drawing.split())
    width = max(letter.width, accent.width)
    dots = {(x + (width - letter.width) // 2, y) for x, y in letter.dots}
    dots |= {(x + (width - accent.width + 1) // 2, y + dy) for x, y in accent.dots}
    return Glyph(width, frozenset(dots))


class Metrics(NamedTuple):
    """The font at `dot` pixels a dot, which need not be a whole number.

    Scaling the dots would make some strokes thicker than others. Instead every dot is drawn with
    the same square pen, and only the distances between dots are rounded.
    """

    dot: float
    plain: bool = False  # whether letters come from the system's font instead

    @property
    def pen(self) -> int:
        return max(1, int(self.dot + 0.5))

    @property
    def gap(self) -> int:
        return max(1, int(self.dot))

    @property
    def capital(self) -> int:
        return int(CAPITAL_ROWS * self.dot + 0.5)

    @property
    def ascent(self) -> int:
        return int(ROWS_ABOVE * self.dot + 0.5)

    @property
    def height(self) -> int:
        return self.ascent + self.capital + int(ROWS_BELOW * self.dot + 0.5)

    def advance(self, columns: int) -> int:
        return max(self.pen + self.gap, int((columns + 1) * self.dot + 0.3))

    def row(self, index: int) -> int:
        """The top of a row of dots, from the top of the line."""
        span = self.capital - self.pen
        if index < 0:
            return self.ascent - int(-index * self.dot + 0.5)
        if index >= CAPITAL_ROWS:
            return self.ascent + span + int((index - CAPITAL_ROWS + 1) * self.dot + 0.5)
        return self.ascent + _spread(index, CAPITAL_ROWS, span)


def _spread(index: int, count: int, span: int, rounding: float = 0.5) -> int:
    """Even steps, rounded alike from both ends so that symmetric letters stay symmetric."""
    if 2 * index > count - 1:
        return span - _spread(count - 1 - index, count, span, rounding)
    return int(index * span / (count - 1) + rounding) if count > 1 else 0


@lru_cache(maxsize=2048)
def rasterise(char: str, bold: bool, metrics: Metrics) -> pygame.Surface:
    """White on transparent, as wide as its advance. A box stands for a letter that we lack."""
    shape = glyph(char, bold) or _parse(_face(bold)["□"])
    advance, pen = metrics.advance(shape.width), metrics.pen
    # Bold stems are two dots wide already; a broad pen would close the gaps of an M.
    pen_width = metrics.gap if bold else pen
    surface = pygame.Surface((advance, metrics.height), pygame.SRCALPHA)

    # Halves go outwards, or the dots of an umlaut and the feet of a w would touch.
    span, rounding = advance - metrics.gap - pen_width, 0.5 if bold else 0.49
    columns = [_spread(x, shape.width, span, rounding) for x in range(shape.width)]
    rows = {y: metrics.row(y) for y in {y for _x, y in shape.dots}}
    is_whole = metrics.dot == pen  # then the dots touch as they are

    def nib(x: int, y: int) -> pygame.Rect:
        return pygame.Rect(columns[x], rows[y], pen_width, pen)

    for x, y in shape.dots:
        here = nib(x, y)
        surface.fill(_WHITE, here)
        if is_whole:
            continue
        # Where dots lie further apart than the pen is wide, join neighbours up.
        right, down = (x + 1, y) in shape.dots, (x, y + 1) in shape.dots
        for dx, dy, joined in ((1, 0, right), (0, 1, down), (1, 1, right and down)):
            if joined and (x + dx, y + dy) in shape.dots:
                surface.fill(_WHITE, here.union(nib(x + dx, y + dy)))
        for dx in (-1, 1):
            if (x + dx, y + 1) in shape.dots and not down and (x + dx, y) not in shape.dots:
                there = nib(x + dx, y + 1)
                left = min(here.left, there.right)
                corner = (max(here.right, there.left) - left, max(pen, there.top - here.top))
                surface.fill(_WHITE, ((left, here.top), corner))
    return surface
