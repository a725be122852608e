"""Buttons in their few looks, and a control that steps through values."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.ui.kit.frame import HANDLED, Act, Control, Frame, Reply
from game.ui.kit.text import paint_text, width_of
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import BOLD, DIM, INK, MINT, QUIET, TEXT, WHITE, Colour
from game.ui.platform.commands import Click, Command, Key, Letter
from game.ui.platform.reader import Part, Role

BANNER = "next"  # the id of a screen's banner
_ARROW = 44  # the width of a stepper's arrow, for the pointer
_PAD_BUTTONS = {
    Key.CONFIRM: "A",
    Key.BACK: "B",
    Key.PAD_X: "X",
    Key.PAD_Y: "Y",
    Key.MENU: "Start",
    Key.HELP: "Select",
    Key.PAGE_UP: "LB",
    Key.PAGE_DOWN: "RB",
}


class Action(NamedTuple):
    """Something the player can do. Buttons, menus and shortcuts are all made from these."""

    id: str
    label: str
    run: Act
    key: str = ""  # shown on the button; a single letter is a shortcut too
    pad: Key | None = None  # a shortcut, shown to whoever holds a pad
    enabled: bool = True
    also: tuple[Command, ...] = ()  # more shortcuts
    name: str = ""  # for a screen reader, if the label is only a sign or is missing

    def is_shortcut(self, command: Command) -> bool:
        is_letter = len(self.key) == 1 and command == Letter(self.key.lower())
        return is_letter or command is self.pad or command in self.also


class Face(NamedTuple):
    """What a button shows."""

    label: str
    key: str
    enabled: bool
    chosen: bool
    focused: bool

    def paint_ground(self, canvas: Canvas, rect: Rect) -> Colour:
        """Returns the colour for what is written on it."""
        if not self.enabled:
            frames.bevel(canvas, rect, frames.OFF)
            return DIM
        resting = frames.GREEN if self.chosen else frames.RAISED
        frames.bevel(canvas, rect, frames.HOT if self.focused else resting)
        return INK if self.focused else MINT if self.chosen else WHITE

    def paint_key(self, canvas: Canvas, line: Rect) -> Rect:
        """At the right end of the line. Returns the room that is left for words."""
        room = line.inflate(-26, 0)
        if self.key:
            at = (line.right - 8, line.centery - 13)
            frames.key_cap(canvas, self.key, at, "right", enabled=self.enabled)
            room.width -= int(frames.key_width(canvas, self.key))
        return room


class Button(Control):
    """A label at the left, and its shortcut on a key cap at the right."""

    height = 40
    role = Role.BUTTON
    margin = 28  # the width that its look takes beside the label

    def __init__(
        self, action: Action, *, chosen: bool | None = None, takes_focus: bool = True
    ) -> None:
        """It is `chosen` as one of several, or as the way on."""
        self.action, self.id, self.enabled = action, action.id, action.enabled
        self.chosen, self.takes_focus = bool(chosen), takes_focus
        if chosen is None:  # whatever it looks like, it is not one of several
            self.role = Role.BUTTON

    def activate(self) -> Reply:
        return self.action.run()

    def wants(self, command: Command) -> bool:
        return self.action.is_shortcut(command)

    def least_width(self, canvas: Canvas) -> int:
        key = frames.key_width(canvas, self.action.key) if self.action.key else 0
        words = width_of(canvas, self.action.label) + self.margin + int(key)
        return self.needed_width(canvas) or self.width or words

    def describe(self, frame: Frame, rect: Rect) -> Part:
        name = self.action.name or self.action.label
        return Part(self.role, name, rect, checked=self.chosen, press=self.activate)

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.draw(rect, self.paint, self._face(frame, rect))

    def _face(self, frame: Frame, rect: Rect) -> Face:
        action = self.action
        key = (_PAD_BUTTONS[action.pad] if action.pad else "") if frame.on_pad else action.key
        return Face(action.label, key, self.enabled, self.chosen, frame.add_control(self, rect))

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        ink = face.paint_ground(canvas, rect)
        paint_text(canvas, face.paint_key(canvas, rect), face.label, TEXT.tinted(ink))


class BigButton(Button):
    """Centred capitals, between two arrows when it has the focus."""

    height = 44

    def least_width(self, canvas: Canvas) -> int:
        return self.width or width_of(canvas, self.action.label.upper()) + self.margin

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        style = BOLD.tinted(face.paint_ground(canvas, rect))
        end = paint_text(canvas, rect.inflate(-14, 0), face.label.upper(), style, "centre")
        if face.focused and rect.right - end > 30:
            paint_text(canvas, rect.inflate(-28, 0), "▶", TEXT.tinted(INK))
            paint_text(canvas, rect.inflate(-28, 0), "◀", TEXT.tinted(INK), "right")


class Choice(Button):
    """One of several, such as a tab. The chosen one is ticked, which shows without colour too."""

    role, margin = Role.OPTION, 40

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        style = TEXT.tinted(face.paint_ground(canvas, rect))
        label = f"✓ {face.label}" if face.chosen else face.label
        paint_text(canvas, rect.inflate(-14, 0), label, style, "centre")


class Switch(Button):
    """On or off, with a box that is ticked."""

    role, margin = Role.SWITCH, 56

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        style = TEXT.tinted(face.paint_ground(canvas, rect))
        frames.tick_box(canvas, rect.move(10, 0), face.chosen)
        paint_text(canvas, rect.inflate(-52, 0).move(16, 0), face.label, style)


class Banner(Button):
    """The large green button that is the natural next step. Enter takes it."""

    height = 66

    def __init__(self, title: str, detail: str, run: Act, key: str) -> None:
        action = Action(BANNER, detail, run, key, Key.CONFIRM, also=(Key.SPACE,))
        super().__init__(action._replace(name=f"{title}: {detail}"))
        self._title = title

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.draw(rect, _paint_banner, self._title, self._face(frame, rect))


def _paint_banner(canvas: Canvas, rect: Rect, title: str, face: Face) -> None:
    frames.bevel(canvas, rect, frames.GREEN)
    if face.focused:
        canvas.outline(WHITE, rect)
    upper = rect.move_to(height=40)
    paint_text(canvas, upper.inflate(-26, 0), title.upper(), BOLD.tinted(MINT))
    paint_text(canvas, face.paint_key(canvas, upper.move_to(bottom=rect.bottom)), face.label, TEXT)


class Stepper(Control):
    """A label, and a value between two arrows."""

    height = 44

    def __init__(
        self, id_: str, label: str, value: str, step: Callable[[int], Reply], value_width: int = 260
    ) -> None:
        self.id, self._label, self._value = id_, label, value
        self._step, self._value_width = step, value_width

    def least_width(self, canvas: Canvas) -> int:
        return width_of(canvas, self._label) + self._value_width + 28

    def describe(self, frame: Frame, rect: Rect) -> Part:
        name = f"{self._label}: {self._value}" if self._label else self._value
        return Part(Role.STEPPER, name, rect, press=self.activate)

    def activate(self) -> Reply:
        return self._step(1)

    def handle(self, command: Command, rect: Rect) -> Reply:
        box = self._box(rect)
        on_left_arrow = isinstance(command, Click) and 0 <= command.at[0] - box.x < _ARROW
        if command is Key.LEFT or on_left_arrow:
            return self._step(-1) or HANDLED
        return self._step(1) or HANDLED if command is Key.RIGHT else None

    def _box(self, rect: Rect) -> Rect:
        box = rect.inflate(-12, -12)
        return box.move_to(width=self._value_width).move_to(right=box.right) if self._label else box

    def place(self, frame: Frame, rect: Rect) -> None:
        face = Face(self._label, "", True, False, frame.add_control(self, rect))
        frame.draw(rect, _paint_stepper_label, face, self._value_width)
        frame.draw(self._box(rect), _paint_stepper_value, self._value, face.focused)


def _paint_stepper_label(canvas: Canvas, rect: Rect, face: Face, value_width: int) -> None:
    room = Rect(rect.x + 14, rect.y, rect.w - value_width - 26, rect.h)
    ink = face.paint_ground(canvas, rect)
    if face.label:
        paint_text(canvas, room, face.label, TEXT.tinted(ink))


def _paint_stepper_value(canvas: Canvas, rect: Rect, value: str, focused: bool) -> None:
    frames.well(canvas, rect)
    paint_text(canvas, rect.inflate(-24, 0), "◀", TEXT if focused else QUIET)
    paint_text(canvas, rect.inflate(-24, 0), "▶", TEXT if focused else QUIET, "right")
    paint_text(canvas, rect.inflate(-56, 0), value, TEXT, "centre")
