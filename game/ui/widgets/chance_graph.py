"""The graph of winning chances. Amber's share stands on the bottom, blue's fills the rest."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from game.coach.review import Review
from game.i18n import _
from game.ui.canvas import Canvas
from game.ui.commands import Click, Command, Hover
from game.ui.navigation import Go, Reply
from game.ui.theme import AMBER, BLUE, CORAL, INK, MIST, NAVY, QUIET, WHITE, Style, mix
from game.ui.widgets import frames
from game.ui.widgets.control import Control


def _column(
    canvas: Canvas, box: tuple[float, float, float, float], amber: float, proven: bool
) -> None:
    """Proven is bright and solid; an estimate is dim, with a dotted edge."""
    x, y, width, height = box
    fade = 0.0 if proven else 0.62
    canvas.surface.fill(mix(BLUE, NAVY, fade), _between(canvas, x, y, width, height))
    if amber > 0:
        canvas.surface.fill(
            mix(AMBER, NAVY, fade),
            _between(canvas, x, y + height * (1 - amber), width, height * amber),
        )
    if not proven:
        canvas.fill(WHITE, (x + width / 2 - 1.5, y + (height - 3) * (1 - amber), 3, 3))


def _between(canvas: Canvas, x: float, y: float, width: float, height: float) -> Rect:
    # Rounded by its edges however thin it is, so that the columns leave no gaps.
    (left, top), (right, bottom) = canvas.point((x, y)), canvas.point((x + width, y + height))
    return Rect(left, top, right - left, bottom - top)


@dataclass(eq=False)
class ChanceGraph(Control):
    review: Review
    starter: int
    ball: int
    go_to: Callable[[int], None]

    @property
    def _plot(self) -> Rect:
        return Rect(self.rect.x + 4, self.rect.y + 22, self.rect.w - 8, self.rect.h - 26)

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Click) or (isinstance(command, Hover) and command.dragging):
            plot = self._plot
            self.go_to(int((command.at[0] - plot.x) / plot.w * len(self.review.points)))
            return Go.STAY
        return None

    def draw(self, canvas: Canvas, focused: bool) -> None:
        frames.well(canvas, self.rect, INK)
        plot = self._plot
        width = plot.w / len(self.review.points)
        for balls, point in enumerate(self.review.points):
            if point:
                amber = 1 - point.chance if self.starter else point.chance
                _column(
                    canvas, (plot.x + balls * width, plot.y, width, plot.h), amber, point.proven
                )
        canvas.fill(MIST, (plot.x, plot.centery, plot.w, 1))
        x = plot.x + (self.ball + 0.5) * width
        canvas.fill(INK, (x - 2, plot.y, 4, plot.h))
        canvas.fill(WHITE, (x - 1, plot.y, 2, plot.h))
        for mistake in self.review.mistakes:
            x = min(plot.right - 6, plot.x + (mistake.ball + 0.5) * width)
            if mistake == self.review.deciding:
                canvas.text("▼", (x, plot.y - 17), Style(CORAL), "centre")
            else:  # narrow, because mistakes often come in a row
                canvas.fill(CORAL, (x - 1, plot.y - 10, 3, 7))


def draw_legend(canvas: Canvas, at: tuple[int, int]) -> None:
    x, y = float(at[0]), at[1]
    for proven, label in ((True, _("proven")), (False, _("estimated"))):
        for column in range(4):
            _column(canvas, (x + 6 * column, y - 2, 6, 18), 0.5, proven)
        x = canvas.text(label, (x + 32, y), QUIET) + 24
