"""Nodes, which describe a screen, and the frame that laying them out gives."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple, Self, TypeVarTuple

from msgspec import Struct
from pygame import Rect

from game.ui.paint.canvas import Canvas, Point
from game.ui.platform.commands import Command

Args = TypeVarTuple("Args")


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


class Frame:
    def __init__(self, canvas: Canvas, *, on_pad: bool = False) -> None:
        self.canvas, self.on_pad = canvas, on_pad
        self.strokes: list[Stroke] = []
        self.targets: list[Target] = []  # of the top screen alone
        self.focus = ""
        self.text_field: Rect | None = None  # where typing goes, if anywhere
        self.clip: Rect | None = None
        self._depth = 0

    def add_screen(self, view: Node, focus: str) -> None:
        """On top of those added before."""
        self.targets, self.focus, self.text_field = [], focus, None
        self._depth += 1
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
        if self.clip:
            area = tuple(self.clip.clip(area))
        self.strokes.append(Stroke(paint, box, args, area, whole, opaque, self._depth))

    def target_at(self, at: Point) -> Target | None:
        hit = (t for t in reversed(self.targets) if t.control.enabled and t.rect.collidepoint(at))
        return next(hit, None)

    def add_control(self, control: Control, rect: Rect) -> bool:
        """Returns whether it has the focus."""
        self.targets.append(Target(control, rect))
        return control.id == self.focus and control.enabled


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

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return 0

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
