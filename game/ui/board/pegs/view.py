"""The 3D view. Pegs are painted from far to near, and each from the bottom up."""

import math
from typing import NamedTuple

import pygame
from pygame import Rect

from game.engine.geometry import PEG_A1, cells_of
from game.ui.board import effects, threat_map
from game.ui.board.pegs import base, parts
from game.ui.board.pegs.layout import BALL, LAYER, ROD, TIP, Layout, layout_within
from game.ui.board.picture import Fall, Picture
from game.ui.paint import sprites
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import INK, MINT, NAVY, SLATE, mix

_FADED = 60  # of 255: what is left of a ball that is in the way
_THREAT = 0.9  # the size of its sign, against a ball's
_NEAREST = 1.08  # the scale of the nearest peg, against one in the middle
_HAZE = 2  # how much darker a peg gets as it gets smaller than that


class Pegs(NamedTuple):
    turn: float  # degrees; at 0 row 1 is in front, and at 90 column d
    tilt: float  # degrees above the table
    is_moving: bool = False

    def layout(self, rect: Rect) -> Layout:
        return layout_within(tuple(rect), self.turn, self.tilt)

    def draw(self, canvas: Canvas, rect: Rect, picture: Picture) -> None:
        with canvas.clipped(rect):
            _Painting(canvas, self.layout(rect), picture).draw(smooth=not self.is_moving)

    def cell_at(self, at: Point, rect: Rect, picture: Picture) -> int | None:
        return self.layout(rect).cell_under(at, picture.board)

    def point_of(self, cell: int, rect: Rect) -> Point:
        return self.layout(rect).ball_centre(cell)

    def turns_at(self, at: Point, rect: Rect) -> bool:
        return True

    def on_board(self, right: int, down: int) -> tuple[int, int]:
        columns, rows = right, -down
        for _quarter in range(round(self.turn / 90) % 4):
            columns, rows = -rows, columns
        return columns, rows


class _Painting:
    def __init__(self, canvas: Canvas, layout: Layout, picture: Picture) -> None:
        self._canvas, self._layout, self._picture = canvas, layout, picture
        self._chosen = picture.pointed if picture.hover is None else picture.hover
        self._falls = {fall.cell: fall for fall in picture.falls}
        self._resting = picture.board.occupied & ~picture.planned
        self._resting &= ~sum(1 << cell for cell in self._falls)
        self._dimmed = picture.dimmed
        # In steps, so that few sprites are needed.
        smaller = (_NEAREST - scale / layout.unit for scale in layout.scales)
        self._hazes = [max(0, round(_HAZE * share * 16)) / 16 for share in smaller]
        self._threats = threat_map.seats_by_cell(picture)
        self._on_lines = {cell for guide in picture.guides for cell in guide.line.cells}
        wanted = self._cells_to_see()
        self._faded = layout.covering(wanted, picture.board.occupied) - self._on_lines

    def _cells_to_see(self) -> list[int]:
        picture, occupied = self._picture, self._picture.board.occupied
        stack = () if self._chosen is None else cells_of(occupied & PEG_A1 << self._chosen)
        marked = (mark.cell for mark in picture.marks if occupied >> mark.cell & 1)
        cells = (*stack, picture.landing, picture.hinted, *marked, *self._on_lines, *self._falls)
        return [cell for cell in cells if cell is not None]

    def draw(self, *, smooth: bool) -> None:
        canvas, layout, picture = self._canvas, self._layout, self._picture
        base.draw_board(canvas, layout, self._chosen, smooth=smooth)
        self._draw_shadows()
        for peg in layout.far_to_near:
            self._draw_peg(peg)
        # What the coach points out shows through whatever stands in front of it.
        effects.guides(canvas, layout, picture.guides)
        for cell in sorted(self._on_lines, key=lambda cell: (layout.ball_size(cell), cell)):
            if self._resting >> cell & 1:
                self._draw_balls(cell % 16, {cell: layout.ball_centre(cell)})
        effects.win(canvas, layout, picture, sparks=True)
        effects.last_ball(canvas, layout, picture)
        self._draw_threat_map()
        if picture.hinted is not None:
            effects.hint(canvas, layout, picture.hinted)
        self._draw_marks()
        effects.tags(canvas, layout, picture)

    def _draw_shadows(self) -> None:
        canvas, layout = self._canvas, self._layout
        flat = round(layout.flat, 1)
        for width, has_ball in ((0.66 * layout.unit, 1), (0.2 * layout.unit, 0)):
            width = width // 4 * 4
            shadow = sprites.shadow(canvas.pixels(width), canvas.pixels(width * flat))
            feet = (
                (x + width / 9, y)
                for peg, (x, y) in enumerate(layout.feet)
                if self._resting >> peg & 1 == has_ball
            )
            canvas.scatter(shadow, feet)

    def _draw_peg(self, peg: int) -> None:
        canvas, layout, picture = self._canvas, self._layout, self._picture
        resting = {
            it: layout.ball_centre(it) for it in range(peg, 64, 16) if self._resting >> it & 1
        }
        self._draw_balls(peg, resting)
        self._draw_rod(peg, len(resting))
        for cell in cells_of(picture.board.occupied & ~self._resting & PEG_A1 << peg):
            if cell in self._falls:
                self._draw_fall(self._falls[cell])
            else:
                effects.ghost(canvas, layout, cell, picture.seat_at(cell))
        if peg == picture.hover and picture.landing is not None:
            effects.ghost(canvas, layout, picture.landing, picture.ghost_seat)
            x, y = layout.on_peg(peg, TIP)
            canvas.polygon(INK, [(x - 12, y - 19), (x + 11, y - 19), (x, y - 3), (x - 1, y - 3)])
            canvas.polygon(MINT, [(x - 8, y - 17), (x + 7, y - 17), (x, y - 6), (x - 1, y - 6)])

    def _draw_balls(self, peg: int, centres: dict[int, Point]) -> None:
        canvas, seat_at = self._canvas, self._picture.seat_at
        size = canvas.pixels(self._layout.ball_size(peg))
        for cell, centre in centres.items():
            haze = 0 if peg == self._chosen or cell in self._on_lines else self._hazes[peg]
            (x, y), is_dim = canvas.point(centre), bool(self._dimmed >> cell & 1)
            alpha = _FADED if cell in self._faded else 255
            ball = parts.ball(seat_at(cell), size, haze, is_dim, alpha)
            canvas.surface.blit(ball, (x - size // 2, y - size // 2))

    def _draw_rod(self, peg: int, balls: int) -> None:
        """Draw the rod above the top ball, with a notch between every two free cells."""
        canvas, layout, surface = self._canvas, self._layout, self._canvas.surface
        colour = mix(parts.BEECH, NAVY, 0.55 if self._dimmed else 1.3 * self._hazes[peg])
        colour = MINT if peg == self._chosen else colour
        width = canvas.pixels(ROD * layout.scales[peg])
        x, foot = canvas.point(layout.on_peg(peg, balls and (balls - 0.5) * LAYER + 0.46 * BALL))
        left, tip = x - width // 2, canvas.point(layout.on_peg(peg, TIP))[1]
        hole = round((width + 4) * layout.flat)
        pygame.draw.ellipse(surface, INK, (left - 2, foot - hole // 2, width + 4, hole))
        surface.blit(parts.rod(colour, width), (left, tip), (0, 0, width, foot - tip))
        for layer in range(balls + 1, 4):
            y = canvas.point(layout.on_peg(peg, layer * LAYER))[1]
            surface.fill(mix(colour, INK, 0.6), (left + 1, y, width - 2, 1 + width // 6))

    def _draw_fall(self, fall: Fall) -> None:
        canvas, layout, seat = self._canvas, self._layout, self._picture.seat_at(fall.cell)
        (x, rest), size = layout.ball_centre(fall.cell), layout.ball_size(fall.cell)
        if fall.progress >= 1:
            settled = fall.progress - 1
            ring = size * (1.1 + settled)
            colour = mix(effects.BEAM_COLOURS[seat][1], SLATE, settled)
            canvas.ellipse(colour, (x, rest + size / 3), (ring, ring * layout.flat), 2)
            bounce = size * 0.2 * math.sin(math.pi * settled)
            self._draw_balls(fall.cell % 16, {fall.cell: (x, rest - bounce)})
            return
        top = layout.on_peg(fall.cell % 16, TIP + 0.15)[1]
        y = top + (rest - top) * fall.progress**2
        for behind, alpha in ((2, 45), (1, 100)):
            trail = max(top, y - behind * size * 0.4 * fall.progress)
            canvas.ball(seat, (x, trail), size, alpha=alpha)
        canvas.glow(effects.BEAM_COLOURS[seat][0], (x, y), size // 4 * 4.5, 170)
        self._draw_balls(fall.cell % 16, {fall.cell: (x, y)})

    def _draw_threat_map(self) -> None:
        canvas, layout, picture = self._canvas, self._layout, self._picture
        for cell in threat_map.safe_cells(picture):
            threat_map.draw_safe(canvas, layout.ball_centre(cell), layout.ball_size(cell) / 8)
        threat_map.draw_links(canvas, layout, picture, _THREAT)
        for cell in sorted(self._threats, key=layout.ball_size):
            at, size = layout.ball_centre(cell), _THREAT * layout.ball_size(cell)
            is_playable = bool(picture.board.playable >> cell & 1)
            threat_map.draw_threat(canvas, at, size, self._threats[cell], is_playable)

    def _draw_marks(self) -> None:
        """A ring around what is on the cell, with the sign on its shoulder; else the sign alone."""
        canvas, layout, picture = self._canvas, self._layout, self._picture
        taken = {picture.landing, picture.hinted, *cells_of(picture.board.occupied)}
        for cell, colour, sign in sorted(picture.marks, key=lambda it: layout.ball_size(it.cell)):
            (x, y), radius = layout.ball_centre(cell), layout.ball_size(cell) / 2
            if cell in taken or not sign:
                canvas.circle(INK, (x, y), radius + 4, 7)
                canvas.circle(colour, (x, y), radius + 2, 3)
                x, y = x + 0.85 * radius, y - 0.5 * radius
            elif cell in self._threats:
                y -= radius + 6
            if sign:
                effects.plate(canvas, (x, y), sign, colour)
