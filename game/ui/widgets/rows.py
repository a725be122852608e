"""Lists that scroll: by wheel, by their bar, and by keys."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from game.ui.canvas import Canvas
from game.ui.commands import Click, Command, Hover, Key, Scroll
from game.ui.navigation import Go, Reply
from game.ui.theme import AMBER, INK, SLATE
from game.ui.widgets import frames
from game.ui.widgets.control import Control

_BAR = 18


@dataclass(eq=False)
class Scrolling(Control):
    """A window on `count` rows. It has state, so a scene keeps it instead of making it afresh."""

    row_height: int
    count: int = 0
    top: int = 0

    @property
    def visible(self) -> int:
        return (self.rect.h - 4) // self.row_height

    @property
    def overflows(self) -> bool:
        return self.count > self.visible

    def scroll_to(self, top: int) -> None:
        self.top = max(0, min(top, self.count - self.visible))

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Scroll):
            self.scroll_to(self.top + 3 * command.rows)
            return Go.STAY
        if isinstance(command, Click) or (isinstance(command, Hover) and command.dragging):
            if not self._on_bar(command.at[0]):
                return None
            share = (command.at[1] - self.rect.y) / self.rect.h
            self.scroll_to(round(share * self.count - self.visible / 2))
            return Go.STAY
        steps = {Key.UP: -1, Key.DOWN: 1, Key.PAGE_UP: -self.visible, Key.PAGE_DOWN: self.visible}
        steps |= {Key.HOME: -self.count, Key.END: self.count}
        if isinstance(command, Key) and command in steps and self.move(steps[command]):
            return Go.STAY
        return None

    def move(self, rows: int) -> bool:
        """False at the end, where the key goes on to the next control."""
        before = self.top
        self.scroll_to(self.top + rows)
        return self.top != before

    def _on_bar(self, x: float) -> bool:
        return self.overflows and x >= self.rect.right - 2 * _BAR

    def draw(self, canvas: Canvas, focused: bool) -> None:
        frames.well(canvas, self.rect)
        if self.overflows:
            track = Rect(self.rect.right - _BAR - 2, self.rect.y + 2, _BAR, self.rect.h - 4)
            height = max(24, track.h * self.visible // self.count)
            y = track.y + (track.h - height) * self.top / (self.count - self.visible)
            canvas.fill(INK, track)
            frames.bevel(
                canvas, (track.x, y, _BAR, height), frames.HOT if focused else frames.RAISED
            )

    def row_rect(self, index: int) -> Rect:
        y = self.rect.y + 2 + (index - self.top) * self.row_height
        return Rect(self.rect.x + 2, y, self.rect.w - 4 - _BAR * self.overflows, self.row_height)


@dataclass(eq=False, kw_only=True)
class Rows(Scrolling):
    """One row is selected, and can be opened."""

    draw_row: Callable[[Canvas, int, Rect], None]
    open_row: Callable[[int], Reply]
    selected: int = 0
    follows_pointer: bool = True  # else a first click selects, and a second one opens

    def show(self, count: int, selected: int = 0) -> None:
        self.count = count
        self.selected = max(0, min(selected, count - 1))
        self.scroll_to(0 if self.selected < self.visible else self.selected - self.visible // 2)

    def move(self, rows: int) -> bool:
        before = self.selected
        self.selected = max(0, min(self.selected + rows, self.count - 1))
        self.scroll_to(min(self.selected, max(self.top, self.selected - self.visible + 1)))
        return self.selected != before

    def handle(self, command: Command) -> Reply:
        if (reply := super().handle(command)) or not isinstance(command, Hover | Click):
            return reply
        row = int(command.at[1] - self.rect.y - 2) // self.row_height
        if not 0 <= row < min(self.visible, self.count - self.top) or self._on_bar(command.at[0]):
            return Go.STAY
        opens = self.follows_pointer or self.selected == self.top + row
        if self.follows_pointer or isinstance(command, Click):
            self.selected = self.top + row
        return None if opens else Go.STAY

    def activate(self) -> Reply:
        return self.open_row(self.selected) if self.count else None

    def draw(self, canvas: Canvas, focused: bool) -> None:
        super().draw(canvas, focused)
        for index in range(self.top, min(self.count, self.top + self.visible)):
            rect = self.row_rect(index)
            if index == self.selected:
                canvas.fill(SLATE, rect)
            elif index % 2:
                canvas.fill(frames.STRIPE, rect)
            self.draw_row(canvas, index, rect)
            if index == self.selected and focused:
                canvas.outline(AMBER, rect)
