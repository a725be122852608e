"""The moves of a game in two columns. Each ball has its number, as the coach says it."""

from collections.abc import Callable, Mapping

from pygame import Rect

from game.engine import peg_name
from game.engine.match import Match
from game.ui.kit import (
    HANDLED,
    Column,
    Control,
    Cursor,
    Drawing,
    Frame,
    Label,
    ListView,
    Node,
    Reply,
    Row,
    Well,
)
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import (
    CORAL,
    DIM,
    MINT,
    PANEL,
    QUIET,
    SEAT_COLOURS,
    SLATE,
    TEXT,
    Style,
)
from game.ui.platform.commands import Click, Command
from game.ui.widgets.balls import ball
from game.wording.cast import Cast, cast_of

_MASK = "--"  # in place of a peg that must not be seen
_NUMBER = 48  # the width of a ball's number


class MoveList:
    """A screen keeps one, for where it is scrolled to."""

    def __init__(self, go_to: Callable[[int], None] | None = None) -> None:
        """`go_to` is given the ball that is clicked."""
        self._cursor, self._go_to = Cursor(), go_to

    def node(
        self,
        match: Match,
        shown: int,
        signs: Mapping[int, str] | None = None,
        *,
        masked: bool = False,
        cast: Cast | None = None,
    ) -> Node:
        """The ball `shown`, counted from 1, is highlighted and kept in view."""
        count = (len(match.moves) + 1 + (not match.is_over)) // 2
        self._cursor.selected = (shown - (shown < len(match.moves))) // 2

        def cell(number: int) -> tuple[str, str, bool]:
            if number > len(match.moves):
                return "_" * (number == len(match.moves) + 1 and not match.is_over), "", False
            peg = _MASK if masked else peg_name(match.moves[number - 1])
            return peg, (signs or {}).get(number, ""), number == shown

        def row(index: int) -> Node:
            drawing = Drawing(_paint_row, 2 * index + 1, cell(2 * index + 1), cell(2 * index + 2))
            return _Clickable(drawing, 2 * index + 1, self._go_to) if self._go_to else drawing

        names = [_name(cast or cast_of(match), match.setup.starter ^ side) for side in (0, 1)]
        header = Well(Row(*names, gap=0).grow(), floor=PANEL).padded(14, 2, 0)
        moves = ListView("moves", self._cursor, count, row, row_height=22)
        return Column(header.high(28), moves, gap=0).grow()


def _name(cast: Cast, seat: int) -> Node:
    return Row(ball(seat, 16), Label(cast.title(seat), Style(SEAT_COLOURS[seat])), gap=6)


class _Clickable(Control):
    takes_focus = False

    def __init__(self, row: Node, first_ball: int, go_to: Callable[[int], None]) -> None:
        self.id, self._row, self._first, self._go_to = f"ball{first_ball}", row, first_ball, go_to

    def handle(self, command: Command, rect: Rect) -> Reply:
        if isinstance(command, Click):
            self._go_to(self._first + (command.at[0] > rect.centerx))
        return HANDLED

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.add_control(self, rect)
        self._row.place(frame, rect)


def _paint_row(canvas: Canvas, rect: Rect, number: int, *cells: tuple[str, str, bool]) -> None:
    y, width = rect.y + 4, rect.w / 2
    for side, (peg, sign, is_shown) in enumerate(cells):
        x = rect.x + _NUMBER + side * width
        if is_shown:
            canvas.fill(SLATE, (x - _NUMBER, rect.y, width, rect.h))
            canvas.text("▶", (x - 2, y))
        if peg:
            canvas.text(f"{number + side}.", (x - 6, y), QUIET if is_shown else Style(DIM), "right")
        if peg == "_":
            canvas.fill(MINT, (x + 14, y + 12, 22, 2))
        else:
            canvas.text(peg, (x + 14, y), TEXT if is_shown else QUIET)
            canvas.text(sign, (x + 46, y), Style(CORAL, bold=True))
