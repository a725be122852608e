"""The stars of the road."""

import math

from pygame import Rect

from game.engine.score import Stars
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import AMBER, CREAM, DIM, INK, NAVY

_ALL = ~Stars(0)


def draw_star(
    canvas: Canvas, centre: Point, radius: float, *, earned: bool = True, turn: float = 0
) -> None:
    """A star that is not yet earned is hollow. `turn` is a share of a full circle."""
    outer, inner = (AMBER, CREAM) if earned else (DIM, NAVY)
    sizes = radius * 1.2 + 1, radius, radius * (0.5 if earned else 0.62)
    x, y = centre
    for colour, size in zip((INK, outer, inner), sizes, strict=True):
        corners = ((math.tau * (n / 10 + turn), size * (0.48 if n % 2 else 1)) for n in range(10))
        canvas.polygon(colour, [(x + r * math.sin(a), y - r * math.cos(a)) for a, r in corners])


def paint_stars(canvas: Canvas, rect: Rect, stars: Stars, shown: Stars = _ALL) -> None:
    """The `shown` stars side by side, of which the given ones are earned."""
    step = rect.w / len(shown)
    for index, star in enumerate(shown):
        centre = rect.x + (index + 0.5) * step, rect.centery
        draw_star(canvas, centre, min(step, rect.h) * 0.46, earned=star in stars)
