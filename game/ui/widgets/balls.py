"""A single ball among other things."""

from pygame import Rect

from game.ui.kit import Drawing, Node
from game.ui.paint.canvas import Canvas


def ball(seat: int, size: int, *, dimmed: bool = False, lift: int = 0) -> Node:
    return Drawing(_paint, seat, size, dimmed, lift, bleed=1 + lift).wide(size).high(size)


def _paint(canvas: Canvas, rect: Rect, seat: int, size: int, dimmed: bool, lift: int) -> None:
    canvas.ball(seat, (rect.centerx, rect.centery - lift), size, dimmed=dimmed)
