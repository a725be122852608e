"""A shower of confetti."""

import math
from functools import cache
from random import Random

from pygame import Rect

from game.ui.kit import Frame, Node
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, CORAL, MINT, SEAT_COLOURS, WHITE

_SECONDS = 2.8
_PIECES = 70


class Confetti(Node):
    """A shower that began so many seconds ago. Before and after, it draws nothing."""

    def __init__(self, seconds: float, seat: int) -> None:
        self._seconds, self._seat = seconds, seat

    def place(self, frame: Frame, rect: Rect) -> None:
        if 0 < self._seconds < _SECONDS:
            # It moves in every frame, because after one still frame the loop may rest.
            frame.draw(rect, _paint_confetti, self._seconds, self._seat)


@cache
def _pieces() -> list[tuple[float, ...]]:
    rng = Random(4)
    return [tuple(rng.random() for _trait in range(4)) for _piece in range(_PIECES)]


def _paint_confetti(canvas: Canvas, rect: Rect, seconds: float, seat: int) -> None:
    colours = (SEAT_COLOURS[seat], MINT, WHITE, CORAL, AMBER)
    for index, (across, delay, slowness, phase) in enumerate(_pieces()):
        fallen = (seconds - delay) / (1.1 + 0.7 * slowness)
        if 0 < fallen < 1:
            turn = 5 * seconds + math.tau * phase
            x = rect.x + 12 + across * (rect.w - 32) + 10 * math.sin(turn)
            width = 3 + 5 * abs(math.cos(turn))
            box = (x, rect.y + fallen * (rect.h - 6), width, 6)
            canvas.fill(colours[index % len(colours)], box)
