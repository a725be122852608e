"""Nodes, which describe a screen, and the frame that laying them out gives."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self, TypeVarTuple

from msgspec import Struct
from pygame import Rect

from game.ui.paint.canvas import Canvas, Point
from game.ui.platform.commands import Command
from game.ui.platform.reader import Part, Role

Args = TypeVarTuple("Args")

_LEAST_PICTURE = 220  # the height of one that grows, where a page scrolls and has no room to share


class Outcome:
    """What came of a command. `ui/screen.py` adds those that change the screen."""

    __slots__ = ()


HANDLED = Outcome()
Reply = Outcome | None  # None passes the command on
Act = Callable[[], Reply]


class Stroke(Struct, frozen=True, cache_hash=True):
    """One call of a paint function. Equal strokes give equal pixels, so they need no redraw."""

    paint: Callable[..., object]
    rect: tuple[int, ...]
    args: tuple[Hashable, ...]
    area: tuple[int, ...]  # what it may touch
    whole: bool
    opaque: bool
    depth: int  # of its screen in the stack


class Target(NamedTuple):
    control: Control
    rect: Rect


class Viewport(Struct):
    """How far a screen that is too high for the window has been scrolled."""

    top: int = 0
    followed: str = ""  # the id of the control that was last scrolled into view
    has_banner: bool | None = None  # one that appears later is scrolled into view too


class Frame:
    def __init__(self, canvas: Canvas, *, on_pad: bool = False, described: bool = False) -> None:
        """If it is `described`, its nodes also say what they are, for a screen reader."""
        self.canvas, self.on_pad, self.described = canvas, on_pad, described
        # Of the top screen alone, each with the number of strokes that came before it.
        self.parts: list[tuple[int, Part]] = []
        self.viewport = Viewport()
        self._clips: dict[Control, Rect] = {}
        self.strokes: list[Stroke] = []
        self.targets: list[Target] = []  # of the top screen alone
        self.focus = ""
        self.text_field: Rect | None = None  # where typing goes, if anywhere
        self.clip: Rect | None = None
        self.depth = 0

    def add_screen(self, view: Node, focus: str) -> None:
        """On top of those added before."""
        self.targets, self.focus, self.text_field = [], focus, None
        self.parts = []
        self.depth += 1
        view.place(self, self.canvas.stage)

    def draw(
        self,
        rect: Rect,
        paint: Callable[[Canvas, Rect, *Args], object],
        *args: *Args,
        bleed: int = 0,
        whole: bool = False,
        opaque: bool = False,
    ) -> None:
        """`paint` may read only its arguments, and may reach `bleed` beyond its rectangle.

        Slanted lines come out differently when clipped, so what has some is redrawn `whole`.
        What is `opaque` fills its rectangle and has no bleed, so nothing under it needs painting.
        """
        box = tuple(rect)
        area = tuple(rect.inflate(2 * bleed, 2 * bleed)) if bleed else box
        if self.clip is not None:
            area = tuple(self.clip.clip(area))
        self.strokes.append(Stroke(paint, box, args, area, whole, opaque, self.depth))

    def target_at(self, at: Point) -> Target | None:
        hit = (t for t in reversed(self.targets) if t.control.enabled and t.rect.collidepoint(at))
        return next((target for target in hit if self.shows(target.control, at)), None)

    def is_clickable(self, at: Point) -> bool:
        target = self.target_at(at)
        return target is not None and target.control.is_clickable(at, target.rect)

    def shows(self, control: Control, at: Point) -> bool:
        """Whether this point of a control has not been scrolled out of view."""
        return control not in self._clips or self._clips[control].collidepoint(at)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """What is placed meanwhile shows, and can be clicked, only inside the rectangle."""
        before = self.clip
        self.clip = rect if before is None else rect.clip(before)
        yield
        self.clip = before

    def describe(self, role: Role, name: str, rect: Rect, *, is_news: bool = False) -> None:
        """Tells a screen reader what the next strokes are. News is read out when it appears."""
        if self.described:
            self.parts.append((len(self.strokes), Part(role, name, rect, is_news=is_news)))

    def add_control(self, control: Control, rect: Rect) -> bool:
        """Returns whether it has the focus."""
        self.targets.append(Target(control, rect))
        if self.clip is not None:
            self._clips[control] = self.clip
        focused = control.id == self.focus and control.enabled
        if self.described and (part := control.describe(self, rect)):
            part.id, part.enabled = control.id, control.enabled
            part.takes_focus, part.focused = control.takes_focus, focused
            self.parts.append((len(self.strokes), part))
        return focused


class Node:
    """An empty rectangle, and the base of all that a screen is made of. Made afresh each frame."""

    width = 0  # in a row; without one it gets a share of what is left
    height = 0  # in a column; without one it gets what it needs
    weight = 0  # its share of what is left

    def wide(self, width: int) -> Self:
        self.width = width
        return self

    def high(self, height: int) -> Self:
        self.height = height
        return self

    def grow(self, weight: int = 1) -> Self:
        self.weight = weight
        return self

    def needed_width(self, canvas: Canvas) -> int:
        """0 if it takes whatever it gets."""
        return 0

    def least_width(self, canvas: Canvas) -> int:
        """Below this its words would be cut, so with large text a row wraps instead."""
        return self.needed_width(canvas)

    def needed_height(self, canvas: Canvas, width: int) -> int:
        is_picture = self.weight and not self.height and type(self).place is not Node.place
        return _LEAST_PICTURE if canvas.reflows and is_picture else 0

    def place(self, frame: Frame, rect: Rect) -> None:
        """Add its strokes and controls to the frame."""


class Drawing(Node):
    """Whatever a function paints from hashable arguments."""

    def __init__(
        self, paint: Callable[[Canvas, Rect, *Args], object], *args: *Args, bleed: int = 0
    ) -> None:
        self._paint: Callable[..., object] = paint
        self._args: tuple[object, ...] = args
        self._bleed = bleed

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.draw(rect, self._paint, *self._args, bleed=self._bleed, whole=True)


class Control(Node):
    """Something that can be focused, clicked or pressed."""

    id = ""  # by which the focus finds it again in the next frame
    enabled = True
    takes_focus = True
    takes_text = False
    scrolls = False
    role: Role | None = None  # for a screen reader; None for a control that is never seen

    def describe(self, frame: Frame, rect: Rect) -> Part | None:
        """What a screen reader is told. Left without a name, it gets the words drawn in it."""
        return self.role and Part(self.role, "", rect)

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.add_control(self, rect)

    def activate(self) -> Reply:
        """It was clicked or confirmed, and `handle` had no use for that."""
        return None

    def handle(self, command: Command, rect: Rect) -> Reply:
        """A command, while it is focused or pointed at, or one that it `wants`."""
        return None

    def wants(self, command: Command) -> bool:
        """Whether the command is meant for it even without the focus."""
        return False

    def grabs(self, command: Command) -> bool:
        """Whether it has the first say on the command, even before the screen."""
        return False

    def is_clickable(self, at: Point, rect: Rect) -> bool:
        return True
