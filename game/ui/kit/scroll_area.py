"""Scrolling for a screen, or the part of one, that large text has made too high for the window."""

from pygame import Rect

from game.ui.kit.boxes import height_of
from game.ui.kit.buttons import BANNER
from game.ui.kit.frame import HANDLED, Control, Frame, Node, Reply, Viewport
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import INK
from game.ui.platform.commands import Command, Key, Pointing, Press, Scroll

BAR = 18  # the width of a scroll bar
_ROW = 60  # a notch of the wheel
_MARGIN = 16  # in view beyond the control that has the focus
_PAGES = {Key.PAGE_UP: -0.8, Key.PAGE_DOWN: 0.8, Key.TURN_UP: -0.4, Key.TURN_DOWN: 0.4}


def place_bar(frame: Frame, track: Rect, top: int, shown: int, of: int, *, hot: bool) -> None:
    thumb = track.move_to(height=max(24, track.h * shown // of))
    thumb.y += (track.h - thumb.h) * top // (of - shown)
    frame.draw(track, frames.fill, INK)
    frame.draw(thumb, frames.bevel, frames.HOT if hot else frames.THUMB)


class ScrollArea(Node):
    """Its child, which scrolls if it must and follows the focus. A screen scrolls only one."""

    weight = 1

    def __init__(self, child: Node) -> None:
        self._child = child

    def least_width(self, canvas: Canvas) -> int:
        return self.width

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return 0

    def place(self, frame: Frame, rect: Rect) -> None:
        canvas, child, viewport = frame.canvas, self._child, frame.viewport
        if not canvas.reflows or height_of(child, canvas, rect.w) <= rect.h:
            child.place(frame, rect)
            return
        whole = Rect(rect.x, rect.y, rect.w - BAR, height_of(child, canvas, rect.w - BAR))
        if viewport.followed != frame.focus:
            trial = Frame(canvas)
            child.place(trial, whole)
            # A focus elsewhere, as on the cube, brings back the top, where the clocks are.
            place = next((it.rect for it in trial.targets if it.control.id == frame.focus), whole)
            lowest = max(viewport.top, place.bottom + _MARGIN - rect.bottom)
            viewport.top = min(lowest, place.top - _MARGIN - rect.top)
            viewport.followed = frame.focus
        viewport.top = max(0, min(viewport.top, whole.h - rect.h))
        track = Rect(whole.right, rect.y, BAR, rect.h)
        frame.add_control(_Bar(viewport, whole.h), track)
        with frame.clipped(rect):
            child.place(frame, whole.move(0, -viewport.top))
        banner = next((place for it, place in frame.targets if it.id == BANNER), None)
        if banner and viewport.has_banner is False:
            viewport.top += max(0, banner.bottom + _MARGIN - rect.bottom)  # from the next frame on
        viewport.has_banner = banner is not None
        if whole.h > rect.h:
            place_bar(frame, track, viewport.top, rect.h, whole.h, hot=False)


class _Bar(Control):
    id = "scroll_area"
    takes_focus, scrolls = False, True

    def __init__(self, viewport: Viewport, height: int) -> None:
        self._viewport, self._height = viewport, height

    def wants(self, command: Command) -> bool:
        return isinstance(command, Scroll) or command in _PAGES

    def handle(self, command: Command, rect: Rect) -> Reply:
        top = before = self._viewport.top
        if isinstance(command, Scroll):
            top += _ROW * command.rows
        elif isinstance(command, Key):
            top += round(_PAGES.get(command, 0) * rect.h)
        elif isinstance(command, Pointing) and (isinstance(command, Press) or command.pressed_at):
            top = round((command.at[1] - rect.y) / rect.h * self._height - rect.h / 2)
        self._viewport.top = max(0, min(top, self._height - rect.h))
        return HANDLED if self._viewport.top != before or isinstance(command, Pointing) else None
