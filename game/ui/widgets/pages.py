"""The frames that screens share: a page under a large title, and its tabs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pygame import Rect

from game.i18n import _
from game.ui.kit import (
    HANDLED,
    Action,
    Bar,
    Button,
    Centred,
    Choice,
    Column,
    Frame,
    Label,
    Node,
    Paragraph,
    Reply,
    Row,
    ScrollArea,
    Stack,
)
from game.ui.paint import backdrop
from game.ui.paint.canvas import Align, Canvas
from game.ui.paint.theme import TEXT
from game.ui.platform.commands import Command, Key
from game.ui.platform.reader import Role
from game.ui.screen import Screen

T = TypeVar("T")

PANEL_GAP = 16
_NOTE_LINE = 22


class Backdrop(Node):
    def __init__(self, paint: Callable[..., None] = backdrop.night, *args: str) -> None:
        self._paint, self._args = paint, args

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.draw(rect, self._paint, *self._args)


class _Marquee(Node):
    def __init__(self, title: str) -> None:
        self._title = title

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return 72 if canvas.reflows else 108

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.describe(Role.HEADING, self._title, rect, is_news=True)
        frame.draw(rect, backdrop.marquee, self._title)


class Note(Node):
    """A line of text in a bar. It wraps if it is too long and the bar is high enough."""

    def __init__(self, text: str, align: Align = "left") -> None:
        self._text, self._align = text, align

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return _NOTE_LINE * len(canvas.wrap(self._text, width)) if canvas.reflows else 0

    def place(self, frame: Frame, rect: Rect) -> None:
        wraps = rect.h >= 2 * _NOTE_LINE and frame.canvas.measure(self._text) > rect.w
        lines = Centred(Paragraph(self._text, TEXT, self._align, _NOTE_LINE))
        (lines if wraps else Label(self._text, TEXT, self._align).announced()).place(frame, rect)


def back_action(screen: Screen) -> Action:
    return Action("back", _("Back"), screen.back, "Esc", Key.BACK)


def beside(screen: Screen, *parts: Node | None) -> Node:
    """Side by side in a wide window, below each other in a tall one. Each needs a weight."""
    return (Column if screen.context.is_tall else Row)(*parts, gap=PANEL_GAP).grow()


def marquee_page(title: str, body: Node, foot: Node) -> Node:
    content = Column(_Marquee(title), Column(body).padded(24, 0, 12).grow(), gap=0)
    return Stack(Backdrop(), Column(ScrollArea(content), foot, gap=0))


def page(screen: Screen, title: str, *panels: Node | None, note: str = "") -> Node:
    """Panels under a large title, and at the foot the way back with a line of guidance."""
    foot = Bar(Button(back_action(screen)).wide(170), Note(note, "right"), gap=PANEL_GAP)
    height = 56 if screen.context.is_tall else 44
    return marquee_page(title, beside(screen, *panels), foot.padded(24, 5, 3).high(height))


def tabs(labels: Sequence[tuple[T, str]], shown: T, show: Callable[[T], None]) -> Node:
    """A row of tabs for the pointer. Keys and pad turn them with `turn_tab`."""
    actions = ((tab, Action(str(tab), label, partial(show, tab))) for tab, label in labels)
    choices = (Choice(it, chosen=tab == shown, takes_focus=False) for tab, it in actions)
    return Row(*(it.grow(len(it.action.label) + 6) for it in choices), gap=4)


def turn_tab(command: Command, all_: Sequence[T], shown: T, show: Callable[[T], None]) -> Reply:
    if command not in (Key.LEFT, Key.RIGHT):
        return None
    show(all_[(all_.index(shown) + (1 if command is Key.RIGHT else -1)) % len(all_)])
    return HANDLED
