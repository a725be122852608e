"""The one place where events of mouse, keyboard and pads become commands."""

from collections.abc import Callable

import pygame

from game.ui.canvas import Point
from game.ui.commands import (
    STEPS,
    Click,
    Command,
    Device,
    Dropped,
    Hover,
    Key,
    Letter,
    Scroll,
    Text,
)
from game.ui.pads import Pads

_KEYS = {
    pygame.K_UP: Key.UP,
    pygame.K_DOWN: Key.DOWN,
    pygame.K_LEFT: Key.LEFT,
    pygame.K_RIGHT: Key.RIGHT,
    pygame.K_RETURN: Key.CONFIRM,
    pygame.K_KP_ENTER: Key.CONFIRM,
    pygame.K_SPACE: Key.SPACE,
    pygame.K_ESCAPE: Key.BACK,
    pygame.K_TAB: Key.NEXT,
    pygame.K_PAGEUP: Key.PAGE_UP,
    pygame.K_PAGEDOWN: Key.PAGE_DOWN,
    pygame.K_HOME: Key.HOME,
    pygame.K_END: Key.END,
    pygame.K_BACKSPACE: Key.ERASE,
    pygame.K_DELETE: Key.ERASE,
    pygame.K_F1: Key.HELP,
    pygame.K_F10: Key.MENU,
    pygame.K_F11: Key.FULLSCREEN,
}
_WITH_CONTROL = {"c": Key.COPY, "v": Key.PASTE}
_WITH_SHIFT = {pygame.K_TAB: Key.PREVIOUS, pygame.K_INSERT: Key.PASTE}
_SHIFTS = {pygame.K_LSHIFT, pygame.K_RSHIFT}
# Enter and Space are not among these: held down, they would drop ball after ball.
_REPEATING = {*STEPS, Key.ERASE}
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.38, 0.07
_RIGHT_BUTTON = -1  # among the held keys


class Input:
    def __init__(self, to_stage: Callable[[Point], Point]) -> None:
        self.device = Device.MOUSE  # the one used last
        self.pointer: Point | None = None
        self.pads = Pads()
        self._to_stage = to_stage
        self._down: set[int] = set()
        self._repeating: Key | None = None
        self._until_repeat = self._age = 0.0

    @property
    def lens(self) -> bool:
        """Whether Shift, the right mouse button or a shoulder button is held."""
        shoulders = self.pads.held & {Key.PAGE_UP, Key.PAGE_DOWN}
        return bool(shoulders or self._down & {*_SHIFTS, _RIGHT_BUTTON})

    @property
    def is_repeating(self) -> bool:
        return self._repeating is not None

    def translate(self, event: pygame.Event) -> Command | None:
        command = self._from_mouse(event) or self._from_keyboard(event) or self._from_pad(event)
        if event.type == pygame.WINDOWFOCUSLOST:  # the releases go to another window
            self._down.clear()
            self.pads.release_all()
        elif event.type == pygame.DROPFILE:
            return Dropped(event.file)
        if isinstance(command, Key):
            self._repeating = command if command in _REPEATING else None
            self._until_repeat = _REPEAT_DELAY
        return command

    def repeat(self, dt: float) -> Key | None:
        """A held arrow or erase key, each time that it is due again."""
        self._age += dt
        if self._repeating not in self.pads.held | {_KEYS.get(code) for code in self._down}:
            self._repeating = None
        self._until_repeat -= min(dt, _REPEAT_INTERVAL)  # a slow frame is not a long press
        if self._repeating is None or self._until_repeat > 0:
            return None
        self._until_repeat = _REPEAT_INTERVAL
        return self._repeating

    def _from_mouse(self, event: pygame.Event) -> Command | None:
        if event.type == pygame.WINDOWLEAVE and self.device is Device.MOUSE:
            self.pointer = None
            return Hover((-1e6, -1e6))
        if event.type == pygame.MOUSEWHEEL and event.y:
            return Scroll(-event.y)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self._down.discard(_RIGHT_BUTTON)
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return None
        # A window that opens under the pointer reports a motion, which must not move the focus.
        if self._age < 1 and getattr(event, "rel", None) == (0, 0):
            return None
        self.device = Device.MOUSE
        self.pointer = self._to_stage(event.pos)
        if event.type == pygame.MOUSEMOTION:
            return Hover(self.pointer, bool(event.buttons[0]))
        if event.button == pygame.BUTTON_RIGHT:
            self._down.add(_RIGHT_BUTTON)
            return Hover(self.pointer)
        return Click(self.pointer) if event.button == pygame.BUTTON_LEFT else None

    def _from_keyboard(self, event: pygame.Event) -> Command | None:
        if event.type == pygame.TEXTINPUT:
            return Text(event.text)
        if event.type == pygame.KEYUP:
            self._down.discard(event.key)
        if event.type != pygame.KEYDOWN:
            return None
        self._down.add(event.key)
        if event.key in _SHIFTS:  # the lens, perhaps with the mouse
            return None
        self.device = Device.KEYBOARD
        char = _shortcut(event)
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            return None if event.mod & pygame.KMOD_ALT else _WITH_CONTROL.get(char)
        if event.mod & pygame.KMOD_SHIFT and event.key in _WITH_SHIFT:
            return _WITH_SHIFT[event.key]
        if char:
            return Letter(char, alt=bool(event.mod & pygame.KMOD_LALT))
        return None if event.mod & pygame.KMOD_LALT else _KEYS.get(event.key)

    def _from_pad(self, event: pygame.Event) -> Key | None:
        before = self.pads.held
        self.pads.notice(event)
        pressed = next(iter(self.pads.held - before), None)
        if pressed:
            self.device = Device.PAD
        return pressed


def _shortcut(event: pygame.Event) -> str:
    """The letter or digit on the key. On a layout with other letters, the one at its place."""
    for char in (event.unicode.lower(), chr(event.key) if 0 < event.key < 128 else ""):
        if char.isascii() and char.isalnum():
            return str(char)
    if pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and event.unicode.isalpha():
        return chr(ord("a") + event.scancode - pygame.KSCAN_A)
    return ""
