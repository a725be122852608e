"""A player's rating, game by game, among the opponents' ratings."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import Rect

from game.ai.ladder import LADDER
from game.ui.kit import Drawing, Node
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, DIM, INK, SLATE, TEXT, WHITE

_GAMES = 100  # the latest
_MARGIN = 250  # rating points above and below


def rating_graph(history: Sequence[int]) -> Node:
    return Drawing(_paint, tuple(history[-_GAMES:])).high(110).grow()


def _paint(canvas: Canvas, rect: Rect, history: tuple[int, ...]) -> None:
    frames.well(canvas, rect, INK)
    plot, low, high = rect.inflate(-24, -24), min(history) - _MARGIN, max(history) + _MARGIN

    def height(rating: int) -> float:
        return plot.bottom - plot.h * (rating - low) / (high - low)

    free_from = float(plot.bottom + 12)  # labels must not overlap
    for opponent in (it for it in LADDER if low <= it.rating <= high):
        y = height(opponent.rating)
        canvas.fill(SLATE, (plot.x, y, plot.w, 2))
        if plot.y + 10 < y <= free_from:
            canvas.text(f"{opponent.name} {opponent.rating}", (plot.x, y - 18), TEXT.tinted(DIM))
            free_from = y - 22
    ratings = history if len(history) > 1 else history * 2
    points = [
        (plot.x + plot.w * n / (len(ratings) - 1), height(it)) for n, it in enumerate(ratings)
    ]
    for start, end in pairwise(points):
        canvas.line(AMBER, start, end, 3)
    canvas.circle(WHITE, points[-1], 5)
