"""The moves of a game in two columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pygame import Rect

from game.engine import peg_name
from game.engine.match import Match
from game.ui.canvas import Canvas
from game.ui.commands import Click, Command
from game.ui.navigation import Go, Reply
from game.ui.theme import (
    CORAL,
    MINT,
    MIST,
    PANEL,
    QUIET,
    SEAT_COLOURS,
    SLATE,
    STEEL,
    TEXT,
    Style,
    mix,
)
from game.ui.widgets import frames
from game.ui.widgets.rows import Scrolling

_HEADER = 28
_COLUMNS = (58, 176)
_COLUMN_WIDTH = 116


@dataclass(eq=False, kw_only=True)
class MoveList(Scrolling):
    """The header with the names stands above `rect`."""

    match: Match
    ball: int = -1  # the highlighted one, from 1
    signs: Mapping[int, str] = field(default_factory=dict)  # by ball
    go_to: Callable[[int], None] | None = None

    @classmethod
    def within(cls, box: Rect, match: Match) -> "MoveList":
        rect = Rect(box.x, box.y + _HEADER, box.w, box.h - _HEADER)
        return cls("moves", rect, 22, match=match, takes_focus=False)

    def show(self, match: Match, ball: int) -> None:
        changed = (match.moves, ball) != (self.match.moves, self.ball)
        self.match, self.ball = match, ball
        self.count = (len(match.moves) + 1 + (not match.is_over)) // 2
        if changed:
            row = min(ball // 2, self.count - 1)
            self.scroll_to(min(max(self.top, row - self.visible + 1), max(0, ball - 1) // 2))

    def handle(self, command: Command) -> Reply:
        reply = super().handle(command)
        if not reply and isinstance(command, Click) and self.go_to:
            row = self.top + int(command.at[1] - self.rect.y - 2) // self.row_height
            self.go_to(2 * row + 1 + (command.at[0] > self.rect.x + _COLUMNS[1]))
        return reply or (Go.STAY if isinstance(command, Click) else None)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        match, box = self.match, self.rect.union(self.rect.move(0, -_HEADER))
        shown = (tuple(box), self.top, self.ball, tuple(self.signs.items()), focused)
        state = (match.setup, match.moves, match.is_over, shown)
        canvas.still("moves", state, box, lambda: self._paint(canvas, focused))

    def _paint(self, canvas: Canvas, focused: bool) -> None:
        rect = self.rect
        frames.well(canvas, (rect.x, rect.y - _HEADER, rect.w, _HEADER + 2), PANEL)
        super().draw(canvas, focused)
        for side, offset in enumerate(_COLUMNS):
            seat, x = self.match.setup.starter ^ side, rect.x + offset
            canvas.ball(seat, (x + 12, rect.y - 13), 16)
            name = self.match.setup.seats[seat].name
            canvas.text(
                name, (x + 26, rect.y - 20), Style(SEAT_COLOURS[seat]), width=90 + 20 * side
            )
        for row in range(self.top, min(self.count, self.top + self.visible)):
            box = self.row_rect(row)
            if row % 2:
                canvas.fill(frames.STRIPE, box)
            canvas.text(
                f"{row + 1}.", (rect.x + 46, box.y + 4), Style(mix(STEEL, MIST, 0.4)), "right"
            )
            for side, offset in enumerate(_COLUMNS):
                self._draw_move(canvas, 2 * row + side + 1, rect.x + offset, box.y)

    def _draw_move(self, canvas: Canvas, ball: int, x: int, y: int) -> None:
        moves = self.match.moves
        if ball > len(moves):
            if ball == len(moves) + 1 and not self.match.is_over:
                canvas.fill(MINT, (x + 26, y + 16, 22, 2))
            return
        if ball == self.ball:
            canvas.fill(SLATE, (x, y, _COLUMN_WIDTH - 12, self.row_height))
            canvas.text("▶", (x + 8, y + 4))
        canvas.text(
            peg_name(moves[ball - 1]), (x + 26, y + 4), TEXT if ball == self.ball else QUIET
        )
        if ball in self.signs:
            canvas.text(self.signs[ball], (x + 58, y + 4), Style(CORAL, bold=True))
