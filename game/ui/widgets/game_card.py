"""A game at a glance: who, when, how it ended, and its last position."""

from pygame import Rect

from game.engine.match import Match
from game.ui.board.layout import MAIN
from game.ui.board.picture import Picture
from game.ui.board.view import draw_board
from game.ui.canvas import Canvas
from game.ui.theme import AMBER, QUIET, TEXT, Style
from game.ui.widgets import frames
from game.wording import games as wording


def draw_heading(canvas: Canvas, match: Match, rect: Rect) -> None:
    frames.well(canvas, rect)
    lines = (
        (wording.pairing(match, short=True), TEXT),
        (wording.outcome(match), Style(AMBER)),
        (wording.date(match.setup.at), QUIET),
    )
    for index, (text, style) in enumerate(lines):
        canvas.text(text, (rect.centerx, rect.y + 12 + 24 * index), style, "centre", rect.w - 16)


def draw(canvas: Canvas, match: Match, rect: Rect) -> None:
    draw_heading(canvas, match, rect)
    share = (rect.h - 116) / MAIN.extent.h
    layout = MAIN.shrunk(rect.centerx - 180 * share, rect.bottom - 22, share)
    draw_board(canvas, layout, Picture(match.board, match.setup.starter, lit=False))
