"""The wooden board, with its inlaid squares and the names of the pegs."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import pygame

from game.engine.geometry import PEGS
from game.ui.board.pegs.layout import CORNER, HALF, THICKNESS, Layout
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import BOLD, CREAM, INK, MINT, MIST, PANEL, SLATE, STEEL, Colour, mix

Pixel = tuple[int, int]
Pen = Callable[[Colour, list[Pixel], float], None]

_WOOD, _WOOD_LIT, _WOOD_DARK = (138, 84, 48), (204, 146, 90), (52, 28, 26)
_SQUARES = mix(PANEL, SLATE, 0.75), mix(PANEL, SLATE, 0.3)
_LINE = mix(STEEL, MIST, 0.05)
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_INSIDE = 1.88  # from the middle to the frame
_EDGES = (-_INSIDE, -1, 0, 1, _INSIDE)  # of the squares
_GRAIN = (0.3, 0.52, 0.8)  # how far down the side
_ARC = 4  # straight pieces to a rounded corner


def _outline() -> list[Point]:
    """Anticlockwise, seen from above."""
    points = []
    for quarter, (right, back) in enumerate(_CORNERS):
        for step in range(_ARC + 1):
            angle, inner = (quarter + step / _ARC) * math.pi / 2, HALF - CORNER
            points.append(
                (right * inner + CORNER * math.cos(angle), back * inner + CORNER * math.sin(angle))
            )
    return points


_OUTLINE = _outline()


def _rough(canvas: Canvas, colour: Colour, points: list[Pixel], width: float) -> None:
    pygame.draw.lines(canvas.surface, colour, False, points, canvas.pixels(width))


def _smooth(canvas: Canvas, colour: Colour, points: list[Pixel], width: float) -> None:
    for start, end in pairwise(points):
        pygame.draw.aaline(canvas.surface, colour, start, end, canvas.pixels(width))


def draw_board(canvas: Canvas, layout: Layout, chosen: int | None, *, smooth: bool) -> None:
    """The `chosen` peg's square and name light up. Smooth lines are too slow for turning."""
    pen = partial(_smooth if smooth else _rough, canvas)
    top = [canvas.point(layout.point(*point)) for point in _OUTLINE]
    _draw_sides(canvas, pen, layout, top)
    # Only the frame: an outline and, joined to it, the hole for the squares.
    hole = [canvas.point(layout.point(right * _INSIDE, back * _INSIDE)) for right, back in _CORNERS]
    pygame.draw.polygon(canvas.surface, _WOOD, [*top, top[0], *hole, hole[0]])
    pen(_WOOD_LIT, [*top, top[0]], 2)
    _draw_squares(canvas, pen, layout, chosen)
    _draw_names(canvas, layout, chosen)


def _draw_sides(canvas: Canvas, pen: Pen, layout: Layout, top: list[Pixel]) -> None:
    surface = canvas.surface
    exact = [layout.point(*point, -THICKNESS) for point in _OUTLINE]
    low = list(map(canvas.point, exact))
    # The near sides run from the leftmost corner to the rightmost.
    first, last = exact.index(min(exact)), exact.index(max(exact))
    near = [index % len(top) for index in range(first, last + 1 + len(top) * (last < first))]
    for a, b in pairwise(near):
        along = _OUTLINE[b][0] - _OUTLINE[a][0], _OUTLINE[b][1] - _OUTLINE[a][1]
        # The light comes from the left, as on the balls.
        shade = 0.42 + 0.36 * layout.distance(*along) / math.hypot(*along)
        face = canvas.tone(mix(_WOOD, _WOOD_DARK, round(shade, 2)))
        pygame.draw.polygon(surface, face, [top[a], top[b], low[b], low[a]])
        for down in _GRAIN if math.hypot(*along) > 1 else ():
            ends = [
                (top[it][0], int(top[it][1] + down * (low[it][1] - top[it][1]))) for it in (a, b)
            ]
            pen(mix(face, INK, 0.18), ends, 1)
    pen(_WOOD_DARK, [low[it] for it in near], 2)


def _draw_squares(canvas: Canvas, pen: Pen, layout: Layout, chosen: int | None) -> None:
    surface = canvas.surface
    grid = [[canvas.point(layout.point(across, back)) for across in _EDGES] for back in _EDGES]

    def square(peg: int) -> list[Pixel]:
        row, column = divmod(peg, 4)
        return [*grid[row][column : column + 2], *reversed(grid[row + 1][column : column + 2])]

    for peg in PEGS:
        colour = mix(PANEL, MINT, 0.4) if peg == chosen else _SQUARES[(peg + peg // 4) % 2]
        pygame.draw.polygon(surface, colour, square(peg))
    for n in (1, 2, 3):
        pen(_LINE, [grid[n][0], grid[n][4]], 1)
        pen(_LINE, [grid[0][n], grid[4][n]], 1)
    pen(_WOOD_DARK, [grid[0][0], grid[0][4], grid[4][4], grid[4][0], grid[0][0]], 3)
    if chosen is not None:
        pen(MINT, [*square(chosen), square(chosen)[0]], 2)


def _draw_names(canvas: Canvas, layout: Layout, chosen: int | None) -> None:
    """Write the pegs' names on the two near sides, or beside one that is seen edge-on."""
    row, column = (None, None) if chosen is None else divmod(chosen, 4)
    for names, lit, outward in (("abcd", column, (0, 1)), ("1234", row, (1, 0))):
        facing = -layout.distance(*outward)
        out = math.copysign(HALF + 0.7 * max(0.0, 0.55 - abs(facing)), facing)
        for index, name in enumerate(names):
            across, back = (out, index - 1.5) if outward[0] else (index - 1.5, out)
            x, y = layout.point(across, back, -THICKNESS / 2)
            canvas.text(name, (x, y - 8), BOLD.tinted(MINT if index == lit else CREAM), "centre")
