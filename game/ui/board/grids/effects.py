"""Things drawn over the grids: the hover guide, the beam, guide lines and markers."""

import math
from functools import lru_cache

import pygame

from game.engine import Line
from game.ui.board.grids.layout import Layout
from game.ui.board.picture import Guide
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.frames import spark
from game.ui.paint.theme import AMBER, BLUE, CREAM, INK, MINT, SKY, WHITE, Colour

BEAM_COLOURS = ((AMBER, CREAM), (BLUE, SKY))  # by seat: glow and core


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@lru_cache(maxsize=4)
def _dash(width: int, height: int, rim: int) -> pygame.Surface:
    dash = pygame.Surface((width + 2 * rim, height + rim), depth=32)
    dash.fill(INK)
    dash.fill(MINT, (rim, 0, width, height))
    return dash


def plumb_line(canvas: Canvas, layout: Layout, landing: int, top: float | None = None) -> None:
    """A dashed line from the top grid down to the cell where a ball will land."""
    x, end = layout.ball_centre(landing)
    start = layout.centre(48 + landing % 16)[1] if top is None else top
    tip = end - layout.ball * 0.66
    if start >= tip:
        return
    dash = _dash(canvas.pixels(2), canvas.pixels(6), canvas.pixels(1))
    tops = range(int(start), int(tip) - 9, 9)
    canvas.surface.fblits([(dash, canvas.point((x - 2, y))) for y in tops])
    if top is None:
        for cell in range(landing + 16, 64, 16):
            canvas.ellipse(MINT, layout.centre(cell), (14, 8), 2)
    canvas.polygon(MINT, [(x - 6, tip - 7), (x + 5, tip - 7), (x, tip), (x - 1, tip)])


def ghost(canvas: Canvas, layout: Layout, cell: int, seat: int) -> None:
    x, y = layout.ball_centre(cell)
    canvas.ball(seat, (x, y), layout.ball, alpha=145)
    radius = layout.ball / 2 - 1
    for dash in range(10):
        for step in range(3):
            angle = (dash + step / 5) * math.tau / 10
            dot = (x - 1 + radius * math.cos(angle), y - 1 + radius * math.sin(angle), 2, 2)
            canvas.fill(BEAM_COLOURS[seat][1], dot)


def brackets(canvas: Canvas, layout: Layout, cell: int, colour: Colour = WHITE) -> None:
    x, y = layout.ball_centre(cell)
    wide, high = layout.ball * 0.63, layout.ball * 0.54
    for dx in (-1, 1):
        for dy in (-1, 1):
            corner_x, corner_y = x + dx * wide - 1, y + dy * high - 1
            canvas.fill(colour, (corner_x - 5 * (dx > 0), corner_y, 7, 2))
            canvas.fill(colour, (corner_x, corner_y - 5 * (dy > 0), 2, 7))


def beam(canvas: Canvas, layout: Layout, line: Line, seat: int, reach: float) -> None:
    first, last = layout.ball_centre(line.cells[0]), layout.ball_centre(line.cells[3])
    # It sticks out at both ends; the balls of a column would otherwise cover all of it.
    beyond = 0.9 * layout.ball / math.dist(first, last)
    first, last = between(first, last, -beyond), between(first, last, 1 + beyond)
    a, b = (
        pygame.Vector2(canvas.point(first)),
        pygame.Vector2(canvas.point(between(first, last, reach))),
    )
    if a == b:
        return
    across = (b - a).normalize().rotate(90) * canvas.scale * layout.ball / 32
    margin = int(16 * across.length()) + 2
    area = pygame.Rect(a, b - a)
    area.normalize()
    area.inflate_ip(2 * margin, 2 * margin)
    light = pygame.Surface(area.size, pygame.SRCALPHA)
    glow, core = BEAM_COLOURS[seat]
    a, b = a - area.topleft, b - area.topleft
    for width, alpha in ((15, 22), (11, 45), (7, 95)):
        side = across * width
        pygame.draw.polygon(light, (*glow, alpha), [a + side, b + side, b - side, a - side])
    canvas.surface.blit(light, area)
    for thickness, colour in ((8, glow), (5, core), (3, WHITE)):
        canvas.line(colour, first, between(first, last, reach), thickness * layout.ball / 32)


def halo(canvas: Canvas, layout: Layout, cell: int, seat: int) -> None:
    canvas.glow(BEAM_COLOURS[seat][0], layout.ball_centre(cell), layout.ball * 11 / 8, 255)


def shining_ball(canvas: Canvas, layout: Layout, cell: int, seat: int, twinkle: int) -> None:
    x, y = layout.ball_centre(cell)
    unit = layout.ball / 32
    core = BEAM_COLOURS[seat][1]
    canvas.circle(WHITE, (x, y), 18 * unit)
    canvas.ball(seat, (x, y), layout.ball)
    if layout.labelled:
        spark(canvas, (x - 30 * unit, y - 8), 4 + 2 * (twinkle % 2), core)
        spark(canvas, (x + 30 * unit, y + 14), 6 - 2 * (twinkle % 2))


def guide_line(canvas: Canvas, layout: Layout, guide: Guide) -> None:
    start, end = (layout.ball_centre(guide.line.cells[index]) for index in (0, 3))
    dashes = int(math.dist(start, end) / 14) if guide.dashed else 1
    length = 0.6 if guide.dashed else 1
    if not guide.dashed:  # a dashed one may lie on a solid one, which must show through
        canvas.line(INK, start, end, guide.weight + 3)
    for dash in range(dashes):
        ends = between(start, end, dash / dashes), between(start, end, (dash + length) / dashes)
        canvas.line(guide.colour, *ends, guide.weight)
    for cell in guide.line.cells:
        canvas.circle(guide.colour, layout.ball_centre(cell), 3 + guide.weight / 2)
