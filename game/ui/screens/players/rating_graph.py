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

    shown = [it for it in LADDER if low <= it.rating <= high]
    labels, free_from = [f"{it.name} {it.rating}" for it in shown], float(plot.bottom)
    start = plot.x + 10 + max(map(canvas.measure, labels), default=0)  # of the curve
    for opponent, label in zip(shown, labels, strict=True):
        y = height(opponent.rating)
        canvas.fill(SLATE, (start, y, plot.right - start, 2))
        if y <= free_from:  # Labels must not overlap.
            canvas.text(label, (plot.x, y - 7), TEXT.tinted(DIM))
            free_from = y - 22
    ratings = history if len(history) > 1 else history * 2
    step = (plot.right - start) / (len(ratings) - 1)
    points = [(start + n * step, height(it)) for n, it in enumerate(ratings)]
    for ends in pairwise(points):
        canvas.line(AMBER, *ends, 3)
    canvas.circle(WHITE, points[-1], 5)
