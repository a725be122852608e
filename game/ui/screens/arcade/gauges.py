"""The figures of a run, and the words that pop up on the cube."""

import math
from typing import NamedTuple

from pygame import Rect

from game.i18n import _
from game.ui.board.cube import CUBE, Cube
from game.ui.context import Context
from game.ui.kit import Column, Drawing, Frame, Label, Node, Row, Space, Well
from game.ui.kit.text import paint_text
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import (
    BOLD,
    CORAL,
    GOLD,
    HEADING,
    ICE,
    INK,
    SLATE,
    WHITE,
    Colour,
    Ramp,
    Style,
)
from game.ui.widgets.balls import ball
from game.wording.games import clock

_HEART = (".##.##.", "#+#####", "#######", ".#####.", "..###..", "...#...")
_SHORT_OF_TIME = 10  # seconds
_POPUP_SECONDS = 1.0  # gone when the reply has landed, as it covers some cells
_RISING_SECONDS, _RISE = 0.3, 14
_CLEAR_OF_BALL = 18
_ROLLING = 6.0  # of what is still missing, a second


def gauge(label: str, figure: Node) -> Node:
    return Well(Label(label.upper(), HEADING, "centre"), figure.grow()).padded(6, 4, 6).grow()


def figure(text: str, colour: Colour | Ramp = GOLD, size: int = 4) -> Node:
    return Label(text, Style(colour, size, bold=True), "centre").high(7 * size + 4)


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


def moves_left(left: int, of: int) -> Node:
    balls = (ball(0, 32, dimmed=index >= left) for index in range(of))
    count = Column(
        Space(), figure(str(left), size=7), Row(Space(), *balls, Space(), gap=6), Space()
    )
    return gauge(_("Moves left"), count)


class Dashboard:
    """The score, which rolls up to its value, and the clock, which ticks at its end."""

    def __init__(self, context: Context, score: int) -> None:
        self._context, self._score, self._seconds = context, score, 0

    def follow(self, score: int, seconds_left: float, dt: float) -> None:
        missing, seconds = score - self._score, math.ceil(seconds_left)
        rolls = self._context.motion and missing > 0
        self._score += min(missing, math.ceil(missing * dt * _ROLLING)) if rolls else missing
        if 0 < seconds == self._seconds - 1 and seconds <= _SHORT_OF_TIME:
            self._context.audio.play("tick")
        self._seconds = seconds

    def score(self) -> Node:
        return gauge(_("Score"), figure(str(self._score), size=6))

    def clock(self, size: int = 4) -> Node:
        colour = CORAL if self._seconds <= _SHORT_OF_TIME else ICE
        return gauge(_("Time"), figure(clock(self._seconds), colour, size))


class Popup(NamedTuple):
    """Two lines above a cell, or at the top of the cube."""

    title: str
    detail: str
    colour: Colour
    born: float
    cell: int | None = None

    def node(self, cube: Cube) -> Node | None:
        """To be stacked on the page that has the cube."""
        age = cube.context.time - self.born
        risen = min(1.0, age / _RISING_SECONDS) if cube.context.motion else 1.0
        return _Floating(self, cube, round(risen * _RISE)) if age < _POPUP_SECONDS else None


class _Floating(Node):
    def __init__(self, popup: Popup, cube: Cube, rise: int) -> None:
        self._popup, self._cube, self._rise = popup, cube, rise

    def place(self, frame: Frame, rect: Rect) -> None:
        popup = self._popup
        area = next(target.rect for target in frame.targets if target.control.id == CUBE)
        title, style = popup.title.upper(), Style(popup.colour, 3, bold=True)
        width = max(frame.canvas.measure(title, style), frame.canvas.measure(popup.detail, BOLD))
        box = Rect(0, 0, width + 28, 62 if popup.detail else 42)
        box.midbottom = area.midtop
        if popup.cell is not None:
            x, y = self._cube.view.point_of(popup.cell, area)
            box.midbottom = round(x), round(y) - _CLEAR_OF_BALL - self._rise
            if y - _CLEAR_OF_BALL - _RISE - box.h < area.top:  # no room above it
                box.top = round(y) + _CLEAR_OF_BALL + self._rise
        frame.draw(box.clamp(area), _paint_popup, title, popup.detail, style, popup.colour, bleed=2)


def _paint_popup(
    canvas: Canvas, rect: Rect, title: str, detail: str, style: Style, rim: Colour
) -> None:
    frames.bevel(canvas, rect, (INK, rim, rim, INK))
    paint_text(canvas, rect.move_to(height=42), title, style, "centre")
    paint_text(canvas, rect.move_to(y=rect.y + 34, height=22), detail, BOLD, "centre")


def stacked(*parts: Node | None) -> Node:
    """Gauges that share what room a panel has left, none less than it needs."""
    return Column(*(part.high(66).grow() for part in parts if part), gap=6).grow()
