"""Lists and pages that scroll: by wheel, by their bar, and by keys."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import accumulate, pairwise

from msgspec import Struct
from pygame import Rect

from game.ui.kit.boxes import Centred, height_of
from game.ui.kit.frame import HANDLED, Control, Frame, Node, Reply
from game.ui.kit.outline import words_in
from game.ui.kit.scroll_area import BAR, place_bar
from game.ui.kit.text import Paragraph
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import AMBER, QUIET, SLATE
from game.ui.platform.commands import Click, Command, Hover, Key, Pointing, Press, Scroll
from game.ui.platform.reader import Part, Role

PAGE_ROW = 28
_LEAST_SIZE = (300, 240)  # where a page scrolls, and has no room to share
_DESCRIBED = 30  # rows beyond each end of those in view that a screen reader is told of
_STICK: dict[Command, Command] = {Key.TURN_UP: Scroll(-1), Key.TURN_DOWN: Scroll(1)}


class Cursor(Struct):
    """Where a list stands. The screen keeps it from frame to frame."""

    selected: int = 0
    top: int = 0
    shown: tuple[int, int] = (-1, 0)  # the row last scrolled into view, and how many rows fitted
    # A page's layout: what it was made for, and the row on which each block begins.
    starts: tuple[Hashable, Sequence[int]] = (None, ())


class Scrolling(Control):
    """A window on `count` rows."""

    weight = 1
    scrolls = True

    def __init__(self, id_: str, cursor: Cursor, count: int, row_height: int) -> None:
        self.id, self._cursor, self._count, self._row_height = id_, cursor, count, row_height
        self._visible = 1

    def least_width(self, canvas: Canvas) -> int:
        return self.width or _LEAST_SIZE[0]

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return _LEAST_SIZE[1] if canvas.reflows and not self.height else 0

    def _scroll_to(self, top: int) -> None:
        self._cursor.top = max(0, min(top, self._count - self._visible))

    def _move(self, rows: int) -> bool:
        """False at the end, where the key goes on to the next control."""
        before = self._cursor.top
        self._scroll_to(before + rows)
        return self._cursor.top != before

    def _is_on_bar(self, at: Point, rect: Rect) -> bool:
        return self._count > self._visible and at[0] >= rect.right - 2 * BAR

    def wants(self, command: Command) -> bool:
        return isinstance(command, Scroll) or command in _STICK

    def is_clickable(self, at: Point, rect: Rect) -> bool:
        return self._is_on_bar(at, rect)

    def handle(self, command: Command, rect: Rect) -> Reply:
        if isinstance(command := _STICK.get(command, command), Scroll):
            return HANDLED if Scrolling._move(self, 3 * command.rows) else None
        if isinstance(command, Pointing):
            pressed_at = command.at if isinstance(command, Press) else command.pressed_at
            if not (pressed_at and self._is_on_bar(pressed_at, rect)):
                return None
            share = (command.at[1] - rect.y) / rect.h
            self._scroll_to(round(share * self._count - self._visible / 2))
            return HANDLED
        page, all_ = self._visible, self._count
        steps: dict[Command, int] = {Key.UP: -1, Key.DOWN: 1, Key.HOME: -all_, Key.END: all_}
        steps |= {Key.PAGE_UP: -page, Key.PAGE_DOWN: page}
        return HANDLED if command in steps and self._move(steps[command]) else None

    def _place_well(self, frame: Frame, rect: Rect) -> tuple[Rect, bool]:
        """Returns the room for the rows, and whether it has the focus."""
        inside, focused = rect.inflate(-4, -4), frame.add_control(self, rect)
        self._scroll_to(self._cursor.top)
        frame.draw(rect, frames.well, opaque=True)
        if self._count > self._visible:
            inside.width -= BAR
            track = Rect(inside.topright, (BAR, inside.h))
            place_bar(frame, track, self._cursor.top, self._visible, self._count, hot=focused)
        return inside, focused


class ListView(Scrolling):
    """Rows, of which only those in view are ever made. With `on_open`, one is selected."""

    def __init__(
        self,
        id_: str,
        cursor: Cursor,
        count: int,
        row: Callable[[int], Node],
        on_open: Callable[[int], Reply] | None = None,
        *,
        row_height: int = 30,
        stretch: bool = False,
        follows_pointer: bool = True,
        empty: str = "",
    ) -> None:
        """Rows `stretch` to fill it. Unless it `follows_pointer`, a first click only selects."""
        super().__init__(id_, cursor, count, row_height)
        self._row, self._on_open, self._empty = row, on_open, empty
        self._stretch, self._follows_pointer = stretch, follows_pointer
        self.takes_focus = bool(on_open and count)
        cursor.selected = max(0, min(cursor.selected, count - 1))

    def _move(self, rows: int) -> bool:
        cursor, before = self._cursor, self._cursor.selected
        cursor.selected = max(0, min(before + rows, self._count - 1))
        return cursor.selected != before

    def _row_at(self, at: Point, rect: Rect) -> int | None:
        row = int(at[1] - rect.y - 2) // self._row_height
        shown = min(self._visible, self._count - self._cursor.top)
        is_row = self._on_open and 0 <= row < shown and not self._is_on_bar(at, rect)
        return self._cursor.top + row if is_row else None

    def is_clickable(self, at: Point, rect: Rect) -> bool:
        return self._row_at(at, rect) is not None or super().is_clickable(at, rect)

    def handle(self, command: Command, rect: Rect) -> Reply:
        if (reply := super().handle(command, rect)) or not isinstance(command, Hover | Click):
            return reply
        row, cursor = self._row_at(command.at, rect), self._cursor
        if row is None:
            return HANDLED
        opens = self._follows_pointer or cursor.selected == row
        if self._follows_pointer or isinstance(command, Click):
            cursor.selected = row
        return None if opens else HANDLED

    def needed_height(self, canvas: Canvas, width: int) -> int:
        all_rows = max(120, self._count * self._row_height + 4)
        return min(super().needed_height(canvas, width), all_rows)

    def describe(self, frame: Frame, rect: Rect) -> Part:
        cursor, part = self._cursor, Part(Role.LIST, "" if self._count else self._empty, rect)
        end = min(self._count, cursor.top + self._visible + _DESCRIBED)
        for index in range(max(0, cursor.top - _DESCRIBED), end):
            box = rect.move_to(height=self._row_height)
            item = Part(Role.ITEM, words_in(self._row(index), frame.canvas, box), box, str(index))
            box.y += box.h * (index - cursor.top)
            if self._on_open:
                item.takes_focus, item.checked = True, index == cursor.selected
                item.focused = item.checked and frame.focus == self.id
                item.select, item.press = partial(setattr, cursor, "selected", index), self.activate
            part.children.append(item)
        return part

    def activate(self) -> Reply:
        return self._on_open(self._cursor.selected) if self._on_open and self._count else None

    def place(self, frame: Frame, rect: Rect) -> None:
        cursor, room, canvas = self._cursor, rect.h - 4, frame.canvas
        if canvas.reflows:  # all rows get as high as the highest in view has wrapped to
            near = range(cursor.top, min(self._count, cursor.top + 12))
            rows = (self._row(index).high(self._row_height) for index in near)
            heights = (height_of(row, canvas, rect.w - 4 - BAR) for row in rows)
            self._row_height = max(heights, default=self._row_height)

        self._visible = max(1, room // self._row_height)
        if self._stretch and self._count:
            self._row_height = room // min(self._visible, self._count)
        if cursor.shown != ((selected := cursor.selected), self._visible):
            cursor.shown = selected, self._visible
            self._scroll_to(min(selected, max(cursor.top, selected - self._visible + 1)))
        inside, focused = self._place_well(frame, rect)
        if not self._count:
            Centred(Paragraph(self._empty, QUIET, "centre")).place(frame, inside.inflate(-24, 0))
        box = inside.move_to(height=self._row_height)
        for index in range(cursor.top, min(self._count, cursor.top + self._visible)):
            is_selected = index == selected and self._on_open is not None
            if is_selected or index % 2:
                frame.draw(box, frames.fill, SLATE if is_selected else frames.STRIPE)
            self._row(index).place(frame, box)
            if is_selected and focused:
                frame.draw(box, frames.outline, AMBER)
            box = box.move(0, box.h)


class Page(Scrolling):
    """Blocks below each other, each a whole number of PAGE_ROWs high, so that no line is cut."""

    def __init__(self, id_: str, cursor: Cursor, blocks: Sequence[Node]) -> None:
        """Pass the same `blocks` again while they hold, and they are measured only once."""
        super().__init__(id_, cursor, 0, PAGE_ROW)
        self._blocks = blocks

    def describe(self, frame: Frame, rect: Rect) -> Part:
        """The blocks in view, which are read out as they come into it."""
        top, part = self._cursor.top, Part(Role.LIST, "", rect)
        for block, (start, end) in zip(self._blocks, pairwise(self._cursor.starts[1]), strict=True):
            if end > top - _DESCRIBED and start < top + self._visible + _DESCRIBED:
                y = rect.y + (start - top) * PAGE_ROW
                box = Rect(rect.x, y, rect.w, (end - start) * PAGE_ROW)
                if words := words_in(block, frame.canvas, box):
                    is_shown = end > top and start < top + self._visible
                    part.children.append(Part(Role.ITEM, words, box, str(start), is_news=is_shown))
        return part

    def place(self, frame: Frame, rect: Rect) -> None:
        cursor, canvas, width = self._cursor, frame.canvas, rect.w - 48 - BAR
        if cursor.starts[0] != (key := (tuple(self._blocks), width, canvas.scale, canvas.look)):
            rows = (-(-height_of(block, canvas, width) // PAGE_ROW) for block in self._blocks)
            cursor.starts = key, list(accumulate(rows, initial=0))
        starts = cursor.starts[1]
        self._count, self._visible = starts[-1], max(1, (rect.h - 12) // PAGE_ROW)
        inside, _focused = self._place_well(frame, rect)
        clip = inside.move_to(height=self._visible * PAGE_ROW, centery=inside.centery)
        with frame.clipped(clip):
            for block, (start, end) in zip(self._blocks, pairwise(starts), strict=True):
                if end > cursor.top and start < cursor.top + self._visible:
                    top = clip.y + (start - cursor.top) * PAGE_ROW
                    block.place(frame, Rect(rect.x + 24, top, width, (end - start) * PAGE_ROW))
