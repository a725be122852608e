"""Single balls among other things."""

from pygame import Rect

from game.ui.kit import Centred, Drawing, Node, Row
from game.ui.paint.canvas import Canvas

BOUNCE = 2 / 3  # seconds


def ball(seat: int, size: int, *, dimmed: bool = False, lift: int = 0) -> Node:
    return Drawing(_paint, seat, size, dimmed, lift, bleed=1 + lift).wide(size).high(size)


def _paint(canvas: Canvas, rect: Rect, seat: int, size: int, dimmed: bool, lift: int) -> None:
    canvas.ball(seat, (rect.centerx, rect.centery - lift), size, dimmed=dimmed)


def bouncing_balls(seconds: float | None) -> Node:
    """A sign of waiting. Without a time they lie still."""
    lit = -1 if seconds is None else int(seconds / BOUNCE) % 4
    balls = (ball(n % 2, 32, dimmed=n != lit, lift=8 * (n == lit)) for n in range(4))
    return Centred(Row(*balls, gap=8).wide(152)).high(64)
