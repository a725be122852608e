"""The figures of a run: its lives, score and clock."""

import math

from pygame import Rect

from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Column, Drawing, Node, Stack
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import CORAL, ICE, INK, SLATE, WHITE
from game.ui.widgets.gauges import figure, gauge
from game.wording.games import clock

_HEART = (".##.##.", "#+#####", "#######", ".#####.", "..###..", "...#...")
_SHORT_OF_TIME = 10  # seconds
_CHEER_SECONDS = 1.4
_ROLLING = 6.0  # of what is still missing, a second


def hearts(left: int, of: int, dot: int = 4) -> Node:
    return Drawing(_paint_hearts, left, of, dot).high(7 * dot + 4)


def _paint_hearts(canvas: Canvas, rect: Rect, left: int, of: int, dot: int) -> None:
    for heart in range(of):
        x, y = rect.centerx + (9 * heart - 4.5 * of + 1) * dot, rect.centery - 3 * dot
        inks = {"#": CORAL, "+": WHITE} if heart < left else {"#": SLATE, "+": SLATE}
        for row, dots in enumerate(_HEART):
            for column, sign in enumerate(dots):
                if sign in inks:
                    canvas.fill(inks[sign], (x + column * dot, y + row * dot, dot, dot))


def lives(left: int, of: int, dot: int = 4) -> Node:
    return gauge(_("Lives"), hearts(left, of, dot))


class Dashboard:
    """The score, which rolls up to its value, and the clock, which ticks at its end."""

    def __init__(self, context: Context, score: int) -> None:
        self._context, self._score, self._seconds = context, score, 0
        self._cheer, self._cheered_at = ("", ""), -math.inf

    def follow(self, score: int, seconds_left: float, dt: float) -> None:
        missing, seconds = score - self._score, math.ceil(seconds_left)
        rolls = self._context.motion and missing > 0
        self._score += min(missing, math.ceil(missing * dt * _ROLLING)) if rolls else missing
        if 0 < seconds == self._seconds - 1 and seconds <= _SHORT_OF_TIME:
            self._context.audio.play("tick")
        self._seconds = seconds

    def score(self) -> Node:
        return gauge(_("Score"), figure(str(self._score), size=6))

    def cheer(self, title: str, points: str) -> None:
        self._cheer, self._cheered_at = (title, points), self._context.time

    def cheering(self) -> Node | None:
        """A gauge that lights up for a moment with the latest feat. It never covers the cube."""
        if self._context.time - self._cheered_at > _CHEER_SECONDS:
            return None
        title, points = self._cheer
        lines = figure(title.upper(), INK, 3).grow(), figure(points, INK).grow()
        return Stack(Drawing(frames.bevel, frames.HOT), Column(*lines, gap=0).padded(10, 8))

    def clock(self, size: int = 4) -> Node:
        colour = CORAL if self._seconds <= _SHORT_OF_TIME else ICE
        return gauge(_("Time"), figure(clock(self._seconds), colour, size))


def stacked(*parts: Node | None) -> Node:
    """Gauges that share what room a panel has left, none less than it needs."""
    return Column(*(part.high(66).grow() for part in parts if part), gap=6).grow()
