"""The left panel while the coach teaches."""

from pygame import Rect

from game.i18n import _
from game.ui.canvas import Canvas
from game.ui.sprites import Mood
from game.ui.theme import CORAL, GOLD, MINT, QUIET, TEXT, Style
from game.ui.widgets import frames, portraits
from game.ui.widgets.players_panel import LEFT_PANEL


def draw(canvas: Canvas, title: str, task: str, verdict: str, mood: Mood, *, good: bool) -> None:
    frames.panel(canvas, LEFT_PANEL, _("Coach"))
    frames.well(canvas, (32, 84, 316, 128))
    portraits.draw(canvas, portraits.COACH, Rect(44, 96, 104, 104), 1, mood)
    canvas.paragraph(title.upper(), Rect(160, 110, 182, 96), Style(GOLD, bold=True), leading=26)
    frames.well(canvas, (32, 222, 316, 448))
    y = canvas.paragraph(task, Rect(46, 238, 290, 420), QUIET if verdict else TEXT) + 20
    canvas.paragraph(verdict, Rect(46, y, 290, 664 - y), Style(MINT if good else CORAL))
