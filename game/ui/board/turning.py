"""Turning the 3D view by dragging, keys or stick. The angles stay from screen to screen."""

import math

from game.ui.context import Context
from game.ui.paint.canvas import Point
from game.ui.platform.commands import TURNS, Key

_LOWEST, _HIGHEST = 18, 56  # degrees of tilt: every tip shows, and every ball's symbol
_DRAG_FROM = 7  # stage units; less is a click with an unsteady hand
_DRAGGING = 0.45  # degrees for each stage unit
_TAP, _SPEED = 15, 130  # degrees, and degrees a second
_AT_REST_AFTER = 0.2  # seconds
_TILTING = 0.5  # as a share of turning


class Turning:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._grip: Point | None = None  # where the pointer was last, while it holds the cube
        self._owed: dict[Key, float] = {}  # the degrees that a tap has still to turn
        self.has_dragged = False  # since the button went down
        self._moved_at = -math.inf

    @property
    def is_moving(self) -> bool:
        return self._context.time - self._moved_at < _AT_REST_AFTER

    def press(self, at: Point | None) -> None:
        """Begin a drag. None says that the button went down on something that does not turn."""
        self._grip, self.has_dragged = at, False

    def drag(self, to: Point) -> None:
        if self._grip and (self.has_dragged or math.dist(self._grip, to) >= _DRAG_FROM):
            self._turn((to[0] - self._grip[0]) * _DRAGGING, (to[1] - self._grip[1]) * _DRAGGING)
            self._grip, self.has_dragged = to, True

    def tap(self, key: Key) -> None:
        """It turns by a step, and on for as long as the key is held."""
        self._owed[key] = self._owed.get(key, 0) + _TAP

    def update(self, dt: float) -> None:
        for key, owed in list(self._owed.items()):
            is_held = key in self._context.input.held
            # A slow frame is not a long press.
            degrees = _SPEED * min(dt, 0.05) if is_held else owed
            if self._context.motion:
                degrees = min(degrees, _SPEED * dt)
            self._turn(TURNS[key][0] * degrees, TURNS[key][1] * degrees)
            self._owed[key] = max(0, owed - degrees)
            if not (is_held or self._owed[key]):
                del self._owed[key]

    def _turn(self, right: float, down: float) -> None:
        """The front of the board follows the hand."""
        turn, tilt = self._context.angles
        tilt = min(_HIGHEST, max(_LOWEST, tilt + down * _TILTING))
        self._context.angles = (turn - right) % 360, tilt
        self._moved_at = self._context.time
