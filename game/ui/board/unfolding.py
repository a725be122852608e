"""The wooden cube, coming apart into the four grids."""

from itertools import product

import pygame
from pygame import Rect, Vector2

from game.engine.geometry import BOTTOM_LAYER, cells_of
from game.ui.board import effects
from game.ui.board.grids.view import Grids
from game.ui.board.pegs import base, parts
from game.ui.board.pegs.layout import LAYER, TIP
from game.ui.board.pegs.view import Pegs
from game.ui.board.picture import Picture
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import BOLD, MINT, MIST, NAVY, PANEL, SLATE, mix

_TURN_FROM, _TURN_TO, _TILT = 64, 12, 24  # degrees
_GLASS = 110  # of 255: how opaque a layer is while it is still inside the cube


def paint_unfolding(canvas: Canvas, rect: Rect, picture: Picture, progress: float) -> None:
    """From 0 to 1 the cube turns, until 2 its layers appear, and until 3 they move apart."""
    turned, glazed, moved = (_eased(progress - stage) for stage in range(3))
    wood = Pegs(_TURN_FROM + (_TURN_TO - _TURN_FROM) * turned, _TILT, is_moving=0 < turned < 1)
    if not glazed:
        wood.draw(canvas, rect, picture)
    elif moved == 1:
        Grids().draw(canvas, rect, picture)
    else:
        with canvas.clipped(rect):
            _Between(wood, rect, moved).draw(canvas, picture, glazed)


def _eased(share: float) -> float:
    share = max(0.0, min(1.0, share))
    return share * share * (3 - 2 * share)


class _Between:
    """Places on the way from the wooden cube to the grids."""

    def __init__(self, wood: Pegs, rect: Rect, moved: float) -> None:
        self._wood, self._grids, self._moved = wood.layout(rect), Grids().layout(rect), moved
        self._sunk = wood.layout(rect.move(0, rect.h * moved))  # The board drops out of sight.

    def _point(self, column: float, row: float, layer: int) -> Point:
        in_wood = self._wood.point(column - 2, row - 2, layer * LAYER)
        return effects.between(in_wood, self._grids.point(column, row, layer), self._moved)

    def ball_centre(self, cell: int) -> Point:
        ends = self._wood.ball_centre(cell), self._grids.ball_centre(cell)
        return effects.between(*ends, self._moved)

    def ball_size(self, cell: int) -> float:
        in_wood = self._wood.ball_size(cell)
        return in_wood + (self._grids.ball - in_wood) * self._moved

    def draw(self, canvas: Canvas, picture: Picture, glazed: float) -> None:
        base.draw_board(canvas, self._sunk, None, smooth=False)
        for peg in self._wood.far_to_near:
            rod = self._sunk.feet[peg], self._sunk.on_peg(peg, TIP)
            canvas.line(mix(parts.BEECH, NAVY, 0.35 + 0.65 * self._moved), *rod, 4)
        for layer in range(4):
            # The layers appear one after the other, from the bottom up.
            if (share := min(1.0, 4 * glazed - layer)) > 0:
                self._draw_layer(canvas, layer, share)
            balls = cells_of(picture.board.occupied & BOTTOM_LAYER << 16 * layer)
            for cell in sorted(balls, key=self._wood.ball_size):
                self._draw_ball(canvas, picture, cell)
        effects.guides(canvas, self, picture.guides)
        for cell in (cell for guide in picture.guides for cell in guide.line.cells):
            self._draw_ball(canvas, picture, cell)

    def _draw_ball(self, canvas: Canvas, picture: Picture, cell: int) -> None:
        canvas.ball(picture.seat_at(cell), self.ball_centre(cell), self.ball_size(cell))

    def _draw_layer(self, canvas: Canvas, layer: int, share: float) -> None:
        corners = [self._point(*it, layer) for it in ((0, 0), (4, 0), (4, 4), (0, 4))]
        pixels = [canvas.point(corner) for corner in corners]
        area = Rect(pixels[0], (1, 1)).unionall([Rect(it, (1, 1)) for it in pixels]).inflate(8, 8)
        glass = pygame.Surface(area.size, pygame.SRCALPHA)
        alpha = round(_GLASS + (255 - _GLASS) * self._moved)
        colour = (*mix(SLATE, PANEL, 0.8 * self._moved), alpha)
        pygame.draw.polygon(glass, colour, [(x - area.x, y - area.y) for x, y in pixels])
        ink = mix(MINT, MIST, round(self._moved, 1))
        for n, is_row in product(range(5), (False, True)):
            ends = ((0, n), (4, n)) if is_row else ((n, 0), (n, 4))
            start, end = (Vector2(canvas.point(self._point(*it, layer))) for it in ends)
            width = canvas.pixels(1 if n % 4 else 2)
            pygame.draw.line(glass, ink, start - area.topleft, end - area.topleft, width)
        glass.set_alpha(round(255 * share))
        canvas.surface.blit(glass, area)
        if share > 0.5:
            x, y = corners[0]
            canvas.text(str(layer + 1), (x - 12, y - 20), BOLD.tinted(ink), "right")
