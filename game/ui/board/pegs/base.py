"""The wooden board, with its inlaid squares and the names of the pegs."""

import math
from collections.abc import Mapping

import pygame

from game.engine.geometry import PEGS
from game.ui.board.pegs.layout import CORNER, HALF, THICKNESS, Layout
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import BOLD, CREAM, INK, MINT, MIST, NAVY, PANEL, SLATE, STEEL, Colour, mix

_WOOD, _WOOD_LIT, _WOOD_DARK = (138, 84, 48), (204, 146, 90), (52, 28, 26)
_SQUARES = mix(PANEL, SLATE, 0.75), mix(PANEL, SLATE, 0.3)
_LINE = mix(STEEL, MIST, 0.05)
_EDGES = (-1.88, -1, 0, 1, 1.88)  # of the squares
_GRAIN = ((0.22, 0.16), (0.5, 0.1), (0.8, 0.22))  # how far down the side, and how dark
_ARC = 4  # straight pieces to a rounded corner


def _outline() -> list[Point]:
    """Anticlockwise, seen from above."""
    points = []
    for quarter, (right, back) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        for step in range(_ARC + 1):
            angle, inner = (quarter + step / _ARC) * math.pi / 2, HALF - CORNER
            points.append(
                (right * inner + CORNER * math.cos(angle), back * inner + CORNER * math.sin(angle))
            )
    return points


_OUTLINE = _outline()


def draw_board(canvas: Canvas, layout: Layout, lit: Mapping[int, Colour]) -> None:
    """The squares of the `lit` pegs take that colour."""
    top = [layout.point(*point) for point in _OUTLINE]
    _draw_sides(canvas, layout, top)
    canvas.polygon(_WOOD, top)
    _trace(canvas, _WOOD_LIT, top)
    grid = [[layout.point(across, back) for across in _EDGES] for back in _EDGES]

    def square(peg: int) -> list[Point]:
        row, column = divmod(peg, 4)
        return [*grid[row][column : column + 2], *reversed(grid[row + 1][column : column + 2])]

    for peg in PEGS:
        colour = mix(PANEL, lit[peg], 0.4) if peg in lit else _SQUARES[(peg + peg // 4) % 2]
        canvas.polygon(colour, square(peg))
    for n in (1, 2, 3):
        canvas.line(_LINE, grid[n][0], grid[n][4], 1)
        canvas.line(_LINE, grid[0][n], grid[4][n], 1)
    _trace(canvas, _WOOD_DARK, [grid[0][0], grid[0][4], grid[4][4], grid[4][0]])
    for peg, colour in lit.items():
        _trace(canvas, colour, square(peg))


def _draw_sides(canvas: Canvas, layout: Layout, top: list[Point]) -> None:
    low = [layout.point(*point, -THICKNESS) for point in _OUTLINE]
    for index, (across, back) in enumerate(_OUTLINE):
        a, b, c, d = top[index - 1], top[index], low[index], low[index - 1]
        if b[0] <= a[0]:
            continue  # it faces away
        along = across - _OUTLINE[index - 1][0], back - _OUTLINE[index - 1][1]
        # The light comes from the left, as on the balls.
        shade = 0.42 + 0.36 * layout.distance(*along) / math.hypot(*along)
        face = mix(_WOOD, _WOOD_DARK, round(shade, 2))
        canvas.polygon(mix(INK, NAVY, 0.1), [d, c, (c[0], c[1] + 9), (d[0], d[1] + 9)])
        canvas.polygon(face, [a, b, c, d])
        for down, darkness in _GRAIN:
            ends = [(x, y + (below - y) * down) for (x, y), (_x, below) in ((a, d), (b, c))]
            canvas.line(mix(face, INK, darkness), ends[0], ends[1], 1)
        canvas.line(_WOOD_DARK, d, c)


def _trace(canvas: Canvas, colour: Colour, corners: list[Point]) -> None:
    points, width = [canvas.point(corner) for corner in corners], canvas.pixels(2)
    for index, point in enumerate(points):
        pygame.draw.aaline(canvas.surface, colour, points[index - 1], point, width)


def draw_names(canvas: Canvas, layout: Layout, chosen: int | None) -> None:
    """On the two near sides. They move off a side that is seen almost edge-on."""
    row, column = (None, None) if chosen is None else divmod(chosen, 4)
    for names, lit, outward in (("abcd", column, (0, 1)), ("1234", row, (1, 0))):
        facing = -layout.distance(*outward)
        out = math.copysign(HALF + 0.7 * max(0.0, 0.55 - abs(facing)), facing)
        for index, name in enumerate(names):
            across, back = (out, index - 1.5) if outward[0] else (index - 1.5, out)
            x, y = layout.point(across, back, -THICKNESS / 2)
            canvas.text(name, (x, y - 8), BOLD.tinted(MINT if index == lit else CREAM), "centre")
