"""A player's insights: their accuracy game by game, and what they miss most."""

from functools import partial
from itertools import pairwise

from pygame import Rect

from game.ai.worker import Job
from game.coach import wording
from game.coach.reports import insights_of
from game.coach.rules.insights import ENOUGH_GAMES, Insights, Weakness
from game.coach.screens import panels
from game.coach.screens.puzzle import PuzzleScreen
from game.engine import Side
from game.i18n import _, ngettext, pgettext
from game.ui.context import Context
from game.ui.kit import Banner, Column, Drawing, Fact, Node, Panel, ProgressBar, Reply, Space, Well
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, CORAL, INK, QUIET, SLATE, WHITE
from game.ui.screen import Push, Screen
from game.ui.widgets.gauges import figure
from game.ui.widgets.pages import page
from game.ui.widgets.people import display_name

_SHOWN = 5  # weaknesses
_SMOOTHED = 5  # games that a point of the trend's line is the mean of


class InsightsScreen(Screen):
    def __init__(self, context: Context, name: str) -> None:
        super().__init__(context)
        self._name, self._progress, self.focus = name, 0.0, "next"
        self.insights: Insights | None = None
        note = partial(setattr, self, "_progress")
        self._job = Job(lambda stop: insights_of(context.saves, name, stop, note))

    def update(self, dt: float) -> None:
        self.insights = self._job.result()

    def close(self) -> None:
        self._job.cancel()

    def view(self) -> Node:
        insights = self.insights
        if insights is None:
            said = panels.words(_("Going through your games…")), ProgressBar(self._progress)
        elif not insights.is_enough:
            text = ngettext(
                "Too few games to judge by. Finish one more, and I can tell what to train.",
                "Too few games to judge by. Finish {count} more, and I can tell what to train.",
                count := ENOUGH_GAMES - len(insights.entries),
            )
            said = panels.words(text.format(count=count)), ProgressBar(1 - count / ENOUGH_GAMES)
        else:
            left, right = self._accuracy_panel(insights), self._weakness_panel(insights)
            note = _("An accuracy of 100% means that no move gave any chances away.")
            return page(self, _("Insights"), left.grow(), right.grow(), note=note)
        coach = Panel(
            _("Coach"), panels.Coach(_("Not yet") if insights else _("One moment"), *said)
        )
        return page(self, _("Insights"), Space(), coach.grow(3), Space())

    def _accuracy_panel(self, insights: Insights) -> Node:
        facts = Well(
            Fact(pgettext("how many", "Games"), str(len(insights.entries))),
            Fact(_("Moving first"), _results(insights, Side.FIRST)),
            Fact(_("Moving second"), _results(insights, Side.SECOND)),
        )
        title = _("Accuracy of {name}").format(name=display_name(self._name))
        trend = Drawing(_paint_trend, tuple(insights.trend)).high(90).grow()
        return Panel(title, figure(f"{insights.accuracy}%", size=5), trend, facts)

    def _weakness_panel(self, insights: Insights) -> Node:
        if not (worst := insights.weaknesses[:_SHOWN]):
            said = panels.words(_("I found nothing that you keep missing."))
            return Panel(_("Missed most"), panels.Coach(_("Well played"), said, glad=True))
        theme = _(wording.THEME_NAMES[worst[0].theme])
        train = Banner(theme, _("Train this"), partial(self._train, worst[0].theme), _("Enter"))
        rows = Well(*map(_weakness_row, worst), Space(), gap=14).padded(12, 12).grow()
        return Panel(_("Missed most"), rows, train)

    def _train(self, theme: str) -> Reply:
        self.context.choose_player(self._name)
        return Push(PuzzleScreen(self.context, theme))


def _results(insights: Insights, side: Side) -> str:
    scores = insights.scores(side)
    text = _("{won} won, {drawn} drawn, {lost} lost")
    return text.format(won=scores[1], drawn=scores[0.5], lost=scores[0])


def _weakness_row(weakness: Weakness) -> Node:
    count = _("{missed} of {chances}").format(missed=weakness.missed, chances=weakness.chances)
    fact = Fact(wording.weakness(weakness.theme), count)
    return Column(fact, ProgressBar(weakness.missed / weakness.chances, CORAL), gap=2)


def _paint_trend(canvas: Canvas, rect: Rect, trend: tuple[int, ...]) -> None:
    """A dot for each game, and a line through their running mean."""
    frames.well(canvas, rect, INK)
    plot = Rect(rect.x + 60, rect.y + 16, rect.w - 76, rect.h - 32)

    def point(game: int, accuracy: float) -> tuple[float, float]:
        return plot.x + plot.w * game / (len(trend) - 1), plot.bottom - plot.h * accuracy / 100

    for level in (0, 50, 100):
        x, y = point(0, level)
        canvas.fill(SLATE, (x, y, plot.w, 2))
        canvas.text(str(level), (x - 10, y - 7), QUIET, "right")
    spans = (trend[max(0, end - _SMOOTHED) : end] for end in range(1, len(trend) + 1))
    for start, end in pairwise(point(game, sum(it) / len(it)) for game, it in enumerate(spans)):
        canvas.line(AMBER, start, end, 3)
    for game, accuracy in enumerate(trend):
        canvas.circle(WHITE, point(game, accuracy), 3)
