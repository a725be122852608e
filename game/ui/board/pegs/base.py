"""The wooden board, with its inlaid squares and the names of the pegs.

Its lines are not smoothed: that would take as long as all the rest of a frame.
"""

import math
from itertools import pairwise

import pygame
from pygame import Vector2

from game.engine.geometry import PEGS
from game.ui.board.pegs.layout import CORNER, HALF, THICKNESS, Layout
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import BOLD, CREAM, INK, MINT, MIST, PANEL, SLATE, STEEL, mix

Pixel = tuple[int, int]

_WOOD, _WOOD_LIT, _WOOD_DARK = (138, 84, 48), (204, 146, 90), (52, 28, 26)
_SQUARES = mix(PANEL, SLATE, 0.75), mix(PANEL, SLATE, 0.3)
_LINE = mix(STEEL, MIST, 0.05)
_EDGES = (-1.88, -1, 0, 1, 1.88)  # of the squares
_GRAIN = (0.3, 0.52, 0.8)  # how far down the side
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


def draw_board(canvas: Canvas, layout: Layout, chosen: int | None) -> None:
    """The square and the name of the `chosen` peg light up."""
    top = [canvas.point(layout.point(*point)) for point in _OUTLINE]
    _draw_sides(canvas, layout, top)
    pygame.draw.polygon(canvas.surface, _WOOD, top)
    pygame.draw.lines(canvas.surface, _WOOD_LIT, True, top, canvas.pixels(2))
    _draw_squares(canvas, layout, chosen)
    _draw_names(canvas, layout, chosen)


def _draw_sides(canvas: Canvas, layout: Layout, top: list[Pixel]) -> None:
    surface = canvas.surface
    low = [canvas.point(layout.point(*point, -THICKNESS)) for point in _OUTLINE]
    # The near sides run from the leftmost corner to the rightmost.
    first, last = top.index(min(top)), top.index(max(top))
    near = [index % len(top) for index in range(first, last + 1 + len(top) * (last < first))]
    for a, b in pairwise(near):
        along = _OUTLINE[b][0] - _OUTLINE[a][0], _OUTLINE[b][1] - _OUTLINE[a][1]
        # The light comes from the left, as on the balls.
        shade = 0.42 + 0.36 * layout.distance(*along) / math.hypot(*along)
        face = mix(_WOOD, _WOOD_DARK, round(shade, 2))
        pygame.draw.polygon(surface, face, [top[a], top[b], low[b], low[a]])
        for down in _GRAIN if math.hypot(*along) > 1 else ():
            start, end = (Vector2(top[it]).lerp(low[it], down) for it in (a, b))
            pygame.draw.line(surface, mix(face, INK, 0.18), start, end)
    pygame.draw.lines(surface, _WOOD_DARK, False, [low[it] for it in near], canvas.pixels(2))


def _draw_squares(canvas: Canvas, layout: Layout, chosen: int | None) -> None:
    surface = canvas.surface
    grid = [[canvas.point(layout.point(across, back)) for across in _EDGES] for back in _EDGES]

    def square(peg: int) -> list[Pixel]:
        row, column = divmod(peg, 4)
        return [*grid[row][column : column + 2], *reversed(grid[row + 1][column : column + 2])]

    for peg in PEGS:
        colour = mix(PANEL, MINT, 0.4) if peg == chosen else _SQUARES[(peg + peg // 4) % 2]
        pygame.draw.polygon(surface, colour, square(peg))
    for n in (1, 2, 3):
        pygame.draw.line(surface, _LINE, grid[n][0], grid[n][4])
        pygame.draw.line(surface, _LINE, grid[0][n], grid[4][n])
    rim = [grid[0][0], grid[0][4], grid[4][4], grid[4][0]]
    pygame.draw.lines(surface, _WOOD_DARK, True, rim, canvas.pixels(3))
    if chosen is not None:
        pygame.draw.lines(surface, MINT, True, square(chosen), canvas.pixels(2))


def _draw_names(canvas: Canvas, layout: Layout, chosen: int | None) -> None:
    """On the two near sides. They move off a side that is seen almost edge-on."""
    row, column = (None, None) if chosen is None else divmod(chosen, 4)
    for names, lit, outward in (("abcd", column, (0, 1)), ("1234", row, (1, 0))):
        facing = -layout.distance(*outward)
        out = math.copysign(HALF + 0.7 * max(0.0, 0.55 - abs(facing)), facing)
        for index, name in enumerate(names):
            across, back = (out, index - 1.5) if outward[0] else (index - 1.5, out)
            x, y = layout.point(across, back, -THICKNESS / 2)
            canvas.text(name, (x, y - 8), BOLD.tinted(MINT if index == lit else CREAM), "centre")
