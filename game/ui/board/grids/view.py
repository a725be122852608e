"""The classic view: four oblique grids above each other."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect

from game.engine import Side
from game.engine.geometry import cells_of
from game.ui.board import effects, threat_map
from game.ui.board.grids import floors
from game.ui.board.grids.layout import Layout
from game.ui.board.picture import Fall, Picture
from game.ui.paint import sprites
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import INK, MINT, MIST, PANEL, SLATE, STEEL, Colour, Style, mix

_LIT = mix(STEEL, MIST, 0.16)  # 3 to 1 against the other cells
_THREAT = 1.25  # the size of its sign, against a ball's
_ROOM_FOR_SIGNS = 56  # the width of a cell from which a sign fits beside a ball


class Grids(NamedTuple):
    labelled: bool = True

    def layout(self, rect: Rect) -> Layout:
        return Layout.within(tuple(rect), self.labelled)

    def draw(self, canvas: Canvas, rect: Rect, picture: Picture) -> None:
        floors.draw_grids(canvas, self.layout(rect), rect)
        _draw_position(canvas, self.layout(rect), picture)

    def cell_at(self, at: Point, rect: Rect, picture: Picture) -> int | None:
        return self.layout(rect).cell_under(at)

    def point_of(self, cell: int, rect: Rect) -> Point:
        return self.layout(rect).centre(cell)

    def turns_at(self, at: Point, rect: Rect) -> bool:
        return False

    def on_board(self, right: int, down: int) -> tuple[int, int]:
        return right, -down


def _draw_position(canvas: Canvas, layout: Layout, picture: Picture) -> None:
    landing, threats = picture.landing, threat_map.seats_by_cell(picture)
    _draw_floors(canvas, layout, picture)
    effects.guides(canvas, layout, picture.guides)
    threat_map.draw_links(canvas, layout, picture, _THREAT)
    _draw_balls(canvas, layout, picture)
    effects.win(canvas, layout, picture, sparks=layout.labelled)
    effects.last_ball(canvas, layout, picture)
    for cell in set(threat_map.safe_cells(picture)) - picture.signed:
        threat_map.draw_safe(canvas, layout.centre(cell), layout.ball / 6)
    if landing is not None:
        _plumb_line(canvas, layout, landing)
    for cell, seats in threats.items():
        is_playable = bool(picture.board.playable >> cell & 1)
        threat_map.draw_threat(
            canvas, layout.centre(cell), layout.ball * _THREAT, seats, is_playable
        )
    if landing is not None:
        effects.ghost(canvas, layout, landing, picture.ghost_seat)
    if picture.hinted is not None:
        effects.hint(canvas, layout, picture.hinted)
    _draw_signs(canvas, layout, picture, {landing, picture.hinted, *threats})
    effects.tags(canvas, layout, picture)
    for fall in picture.falls:
        _draw_fall(canvas, layout, fall, picture.seat_at(fall.cell))


def _draw_floors(canvas: Canvas, layout: Layout, picture: Picture) -> None:
    board, landing = picture.board, picture.landing
    lit = dict.fromkeys(cells_of(board.playable if picture.lit and not board.is_over else 0), _LIT)
    outlines: dict[int, Colour] = {}
    if picture.pointed is not None:
        outlines |= dict.fromkeys(range(picture.pointed, 64, 16), mix(MINT, SLATE, 0.4))
    outlines |= {mark.cell: mark.colour for mark in picture.marks}
    outlines |= dict.fromkeys(picture.shining, effects.BEAM_COLOURS[picture.winner][picture.winner])
    if landing is not None:
        outlines |= dict.fromkeys((landing, 48 + landing % 16), MINT)
    lit |= {cell: mix(PANEL, colour, 0.32) for cell, colour in outlines.items()}
    signed = picture.signed
    for cell, colour in lit.items():
        floors.light_floor(canvas, layout, cell, colour, hole=cell not in signed)
    if layout.labelled and landing is not None:
        floors.light_labels(canvas, layout, landing)
    for cell, colour in outlines.items():
        corners = layout.corners(cell)
        for index in range(4):
            canvas.line(colour, corners[index - 1], corners[index], 2 if layout.labelled else 1)


def _draw_balls(canvas: Canvas, layout: Layout, picture: Picture) -> None:
    moving = sum(1 << fall.cell for fall in picture.falls)
    dimmed = picture.dimmed | _passed_behind(layout, picture)
    shadow = sprites.shadow(canvas.pixels(layout.ball * 1.15), canvas.pixels(layout.ball * 0.46))
    resting = map(layout.centre, cells_of(picture.board.occupied & ~moving & ~picture.planned))
    canvas.scatter(shadow, [(x + layout.ball / 7, y + layout.ball * 5 / 16) for x, y in resting])
    for side in Side:
        seat, balls = picture.starter ^ side, picture.board.balls(side) & ~moving
        for is_dim, cells in ((False, balls & ~dimmed), (True, balls & dimmed)):
            if cells:
                ball = canvas.ball_sprite(seat, layout.ball, dimmed=is_dim)
                canvas.scatter(ball, map(layout.ball_centre, cells_of(cells & ~picture.planned)))
        for cell in cells_of(balls & picture.planned):
            effects.ghost(canvas, layout, cell, seat)


def _passed_behind(layout: Layout, picture: Picture) -> int:
    """The balls that seem to block a lone guide line, although they are not on it."""
    if len(picture.guides) != 1:
        return 0
    line = picture.guides[0].line
    ends = layout.ball_centre(line.cells[0]), layout.ball_centre(line.cells[3])
    core = Rect(0, 0, layout.ball * 0.6, layout.ball * 0.6)
    others = cells_of(picture.board.occupied & ~line.mask)
    return sum(
        1 << it for it in others if core.move_to(center=layout.ball_centre(it)).clipline(ends)
    )


def _draw_signs(canvas: Canvas, layout: Layout, picture: Picture, taken: set[int | None]) -> None:
    """Draw each mark's sign in the middle of its cell, or beside what is there."""
    on_lines = {cell for guide in picture.guides for cell in guide.line.cells}
    for cell, colour, sign in picture.marks:
        x, y = layout.centre(cell)
        covered = cell in taken or picture.board.occupied >> cell & 1
        if sign and layout.width < _ROOM_FOR_SIGNS:
            effects.plate(canvas, (x, y - 0.6 * layout.ball * covered), sign, colour)
        elif covered:
            style = Style(colour, bold=len(sign) < 3)
            canvas.text(sign, (x + 0.62 * layout.ball, y - 9), style)
        else:
            if sign and cell in on_lines:  # or the line would run through it
                canvas.circle(colour, (x, y - 2), 17)
                canvas.circle(INK, (x, y - 2), 15)
            style = Style(colour, 3 if len(sign) < 3 else 2, bold=True)
            canvas.text(sign, (x, y - 3.5 * style.size - 2), style, "centre")


@lru_cache(maxsize=4)
def _dash(width: int, height: int, rim: int) -> pygame.Surface:
    dash = pygame.Surface((width + 2 * rim, height + rim), depth=32)
    dash.fill(INK)
    dash.fill(MINT, (rim, 0, width, height))
    return dash


def _plumb_line(canvas: Canvas, layout: Layout, landing: int, top: float | None = None) -> None:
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


def _draw_fall(canvas: Canvas, layout: Layout, fall: Fall, seat: int) -> None:
    x, rest = layout.ball_centre(fall.cell)
    top = layout.ball_centre(48 + fall.cell % 16)[1] - layout.ball * 0.8
    if fall.progress >= 1:
        settled = fall.progress - 1
        ring = layout.ball * (1.1 + settled)
        colour = mix(effects.BEAM_COLOURS[seat][1], SLATE, settled)
        canvas.ellipse(colour, (x, rest + layout.ball / 4), (ring, ring * 0.42), 2)
        canvas.ball(seat, (x, rest - layout.ball * 0.3 * math.sin(math.pi * settled)), layout.ball)
        return
    y = top + (rest - top) * fall.progress**2
    if not layout.labelled:
        _plumb_line(canvas, layout, fall.cell, y)
    for behind, alpha in ((3, 35), (2, 70), (1, 120)):
        trail = max(top, y - behind * layout.ball * 0.55 * fall.progress)
        canvas.ball(seat, (x, trail), layout.ball, alpha=alpha)
    canvas.glow(effects.BEAM_COLOURS[seat][0], (x, y), layout.ball * 1.35, 170)
    canvas.ball(seat, (x, y), layout.ball)
