"""The words that pop up on the cube."""

from typing import NamedTuple

from pygame import Rect

from game.ui.board.cube import CUBE, Cube
from game.ui.kit import Frame, Node
from game.ui.kit.text import paint_text
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import (
    BOLD,
    INK,
    Colour,
    Style,
)

_POPUP_SECONDS = 1.0  # gone when the reply has landed, as it covers some cells
_RISING_SECONDS, _RISE = 0.3, 14
_CLEAR_OF_BALL = 18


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
