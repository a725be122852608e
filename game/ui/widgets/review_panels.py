"""The two panels of the review screen, without their controls."""

from pygame import Rect

from game.coach.review import Review
from game.engine.match import Match
from game.i18n import _
from game.ui.canvas import Canvas
from game.ui.sprites import Mood
from game.ui.theme import BOLD, CORAL
from game.ui.widgets import chance_graph, frames, game_card, portraits
from game.ui.widgets.info_panel import RIGHT_PANEL, WIDTH, X
from game.ui.widgets.players_panel import LEFT_PANEL

GRAPH = Rect(32, 84, 316, 150)


def draw_left(canvas: Canvas, review: Review | None, title: str, text: str, *, busy: bool) -> None:
    frames.panel(canvas, LEFT_PANEL, _("Winning chances") if review else _("Coach"))
    if review is None:
        frames.well(canvas, GRAPH.move_to(height=176))
        portraits.draw(canvas, portraits.COACH, Rect(122, 104, 136, 136), 1, Mood.CALM)
    elif busy:
        frames.progress_bar(canvas, Rect(32, 242, 316, 20), review.progress)
    else:
        chance_graph.draw_legend(canvas, (36, 245))
    frames.well(canvas, (32, 270, 316, 266))
    canvas.text(title.upper(), (44, 282), BOLD.tinted(CORAL), width=292)
    canvas.paragraph(text, Rect(44, 308 if title else 284, 294, 224), leading=22)


def draw_right(canvas: Canvas, match: Match) -> None:
    frames.panel(canvas, RIGHT_PANEL, _("Review"))
    game_card.draw_heading(canvas, match, Rect(X, 84, WIDTH, 90))
