"""The graph of winning chances. Amber's share stands on the bottom, blue's fills the rest."""

from collections.abc import Callable

from pygame import Rect

from game.coach.rules.review import Review
from game.i18n import _
from game.ui.kit import HANDLED, Control, Drawing, Frame, Label, Node, Reply, Row
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, BLUE, CORAL, INK, MIST, NAVY, QUIET, WHITE, Style, mix
from game.ui.platform.commands import Command, Hover, Pointing
from game.ui.platform.reader import Part, Role

_Column = tuple[float, bool] | None  # amber's chance, and whether it is proven


class ChanceGraph(Control):
    id = "graph"
    takes_focus = False

    def __init__(
        self, review: Review, starter: int, ball: int, go_to: Callable[[int], None]
    ) -> None:
        self._columns = tuple(
            (abs(starter - it.chance), it.proven) if it else None for it in review.evaluations
        )
        self._marks = tuple((it.ball, it == review.deciding) for it in review.mistakes)
        self._ball, self._go_to = ball, go_to

    def handle(self, command: Command, rect: Rect) -> Reply:
        if not isinstance(command, Pointing) or (
            isinstance(command, Hover) and not command.pressed_at
        ):
            return None
        plot = _plot(rect)
        self._go_to(int((command.at[0] - plot.x) / plot.w * len(self._columns)))
        return HANDLED

    def describe(self, frame: Frame, rect: Rect) -> Part:
        return Part(Role.TEXT, _("Winning chances"), rect)

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.add_control(self, rect)
        frame.draw(rect, _paint, self._columns, self._marks, self._ball)


def legend() -> Node:
    parts = (
        (Drawing(_paint_columns, ((0.5, proven),) * 4).wide(24), Label(label, QUIET))
        for proven, label in ((True, _("proven")), (False, _("estimated")))
    )
    return Row(*(part for pair in parts for part in pair)).high(20)


def _plot(rect: Rect) -> Rect:
    return Rect(rect.x + 4, rect.y + 22, rect.w - 8, rect.h - 26)


def _paint(
    canvas: Canvas,
    rect: Rect,
    columns: tuple[_Column, ...],
    marks: tuple[tuple[int, bool], ...],
    ball: int,
) -> None:
    frames.well(canvas, rect, INK)
    plot = _plot(rect)
    _paint_columns(canvas, plot, columns)
    canvas.fill(MIST, (plot.x, plot.centery, plot.w, 1))
    width = plot.w / len(columns)
    for colour, thickness in ((INK, 4), (WHITE, 2)):
        canvas.fill(
            colour, (plot.x + (ball + 0.5) * width - thickness / 2, plot.y, thickness, plot.h)
        )
    for mistake, is_deciding in marks:
        x = min(plot.right - 6, plot.x + (mistake + 0.5) * width)
        if is_deciding:
            canvas.text("▼", (x, plot.y - 17), Style(CORAL), "centre")
        else:  # narrow, because mistakes often come in a row
            canvas.fill(CORAL, (x - 1, plot.y - 10, 3, 7))


def _paint_columns(canvas: Canvas, plot: Rect, columns: tuple[_Column, ...]) -> None:
    """Proven is bright and solid; an estimate is dim, with a dotted edge."""
    width = plot.w / len(columns)
    for index, column in enumerate(columns):
        if column is None:
            continue
        (amber, proven), x = column, plot.x + index * width
        for colour, share in ((BLUE, 1), (AMBER, amber)):
            # Rounded by its edges however thin it is, so that the columns leave no gaps.
            left, top = canvas.point((x, plot.bottom - share * plot.h))
            right, bottom = canvas.point((x + width, plot.bottom))
            canvas.fill_pixels(
                mix(colour, NAVY, 0 if proven else 0.62), (left, top, right - left, bottom - top)
            )
        if not proven:
            canvas.fill(WHITE, (x + width / 2 - 1.5, plot.y + (plot.h - 3) * (1 - amber), 3, 3))
