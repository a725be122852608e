"""The classic view: four oblique grids above each other."""

import math
from typing import NamedTuple

from pygame import Rect

from game.engine import Side
from game.engine.geometry import cells_of
from game.ui.board.grids import effects, floors
from game.ui.board.grids.layout import Layout
from game.ui.board.picture import Fall, Picture
from game.ui.paint import sprites
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import MINT, PANEL, SLATE, STEEL, Colour, Style, mix

_LIT = mix(SLATE, STEEL, 0.4)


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


def _draw_position(canvas: Canvas, layout: Layout, picture: Picture) -> None:
    board = picture.board
    winner = picture.starter ^ board.turn.other
    lines = board.winning_lines if picture.beam > 0 else []
    shining = {
        cell for line in lines for index, cell in enumerate(line.cells) if index <= 3 * picture.beam
    }
    landing = None if picture.hover is None else board.landing(picture.hover)
    outlines = _draw_floors(canvas, layout, picture, landing, shining, winner)
    if layout.labelled and landing is not None:
        floors.light_labels(canvas, layout, landing)
    for cell, colour in outlines.items():
        corners = layout.corners(cell)
        for index in range(4):
            canvas.line(colour, corners[index - 1], corners[index], 2 if layout.labelled else 1)
    for guide in picture.guides:
        effects.guide_line(canvas, layout, guide)
    _draw_balls(canvas, layout, picture, dimmed=bool(lines))
    for cell in shining:
        effects.halo(canvas, layout, cell, winner)
    for line in lines:
        effects.beam(canvas, layout, line, winner, picture.beam)
    for index, cell in enumerate(sorted(shining)):
        effects.shining_ball(canvas, layout, cell, winner, picture.twinkle + index)
    _draw_markers(canvas, layout, picture, landing)
    for fall in picture.falls:
        _draw_fall(canvas, layout, fall, picture.starter ^ (board.second >> fall.cell & 1))


def _draw_floors(
    canvas: Canvas,
    layout: Layout,
    picture: Picture,
    landing: int | None,
    shining: set[int],
    winner: int,
) -> dict[int, Colour]:
    """Returns the cells to outline."""
    board = picture.board
    lit = dict.fromkeys(cells_of(board.playable if picture.lit and not board.is_over else 0), _LIT)
    outlines = {mark.cell: mark.colour for mark in picture.marks}
    outlines |= dict.fromkeys(shining, effects.BEAM_COLOURS[winner][winner])
    if landing is not None:
        outlines |= dict.fromkeys((landing, 48 + landing % 16), MINT)
    lit |= {cell: mix(PANEL, colour, 0.32) for cell, colour in outlines.items()}
    for cell, colour in lit.items():
        floors.light_floor(canvas, layout, cell, colour)
    return outlines


def _draw_balls(canvas: Canvas, layout: Layout, picture: Picture, *, dimmed: bool) -> None:
    moving = sum(1 << fall.cell for fall in picture.falls)
    shadow = sprites.shadow(canvas.pixels(layout.ball * 1.15), canvas.pixels(layout.ball * 0.46))
    resting = map(layout.centre, cells_of(picture.board.occupied & ~moving & ~picture.planned))
    canvas.scatter(shadow, [(x + layout.ball / 7, y + layout.ball * 5 / 16) for x, y in resting])
    for side in Side:
        seat, balls = picture.starter ^ side, picture.board.balls(side) & ~moving
        ball = canvas.ball_sprite(seat, layout.ball, dimmed=dimmed)
        canvas.scatter(ball, map(layout.ball_centre, cells_of(balls & ~picture.planned)))
        for cell in cells_of(balls & picture.planned):
            effects.ghost(canvas, layout, cell, seat)


def _draw_markers(canvas: Canvas, layout: Layout, picture: Picture, landing: int | None) -> None:
    board = picture.board
    if picture.last is not None and board.winner is None and not picture.falls:
        effects.brackets(canvas, layout, picture.last)
    hinted = None if picture.hint is None else board.landing(picture.hint)
    if landing is not None:
        effects.plumb_line(canvas, layout, landing)
        mover = picture.starter ^ board.turn if picture.mover is None else picture.mover
        effects.ghost(canvas, layout, landing, mover)
    if hinted is not None:
        canvas.glow(MINT, layout.ball_centre(hinted), layout.ball, 150)
        canvas.ball(sprites.HINT_BALL, layout.ball_centre(hinted), layout.ball)
    for mark in picture.marks:
        x, y = layout.centre(mark.cell)
        # Beside a ball, if one is in the way.
        covered = mark.cell in (landing, hinted) or board.occupied >> mark.cell & 1
        style = Style(mark.colour, 2 if covered else 3, bold=True)
        canvas.text(
            mark.sign, (x + 0.85 * layout.ball * covered, y - 3.5 * style.size - 2), style, "centre"
        )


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
        effects.plumb_line(canvas, layout, fall.cell, y)
    for behind, alpha in ((3, 35), (2, 70), (1, 120)):
        trail = max(top, y - behind * layout.ball * 0.55 * fall.progress)
        canvas.ball(seat, (x, trail), layout.ball, alpha=alpha)
    canvas.glow(effects.BEAM_COLOURS[seat][0], (x, y), layout.ball * 1.35, 170)
    canvas.ball(seat, (x, y), layout.ball)
