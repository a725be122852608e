"""The one place where events of mouse, keyboard and pads become commands."""

import sys
from collections.abc import Callable

import pygame

from game.ui.paint.canvas import Point
from game.ui.platform.commands import (
    STEPS,
    Click,
    Command,
    Device,
    Dropped,
    Hover,
    Key,
    Letter,
    Press,
    Scroll,
    Text,
)
from game.ui.platform.pads import Pads
from game.ui.platform.reader import REQUEST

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
    pygame.K_DELETE: Key.DELETE,
    pygame.K_F1: Key.HELP,
    pygame.K_F10: Key.MENU,
    pygame.K_F11: Key.FULLSCREEN,
}
_KEYPAD = {  # with Num Lock off
    pygame.K_KP_8: Key.UP,
    pygame.K_KP_2: Key.DOWN,
    pygame.K_KP_4: Key.LEFT,
    pygame.K_KP_6: Key.RIGHT,
    pygame.K_KP_9: Key.PAGE_UP,
    pygame.K_KP_3: Key.PAGE_DOWN,
    pygame.K_KP_7: Key.HOME,
    pygame.K_KP_1: Key.END,
}
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI  # GUI is the Cmd key of macOS
_WITH_CONTROL = {"c": Key.COPY, "v": Key.PASTE, "z": Key.UNDO, "y": Key.REDO}
_KEYS_WITH_CONTROL = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), Key.LARGER),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), Key.SMALLER),
    pygame.K_UP: Key.TURN_UP,
    pygame.K_DOWN: Key.TURN_DOWN,
    pygame.K_LEFT: Key.TURN_LEFT,
    pygame.K_RIGHT: Key.TURN_RIGHT,
}
_WITH_SHIFT = {pygame.K_TAB: Key.PREVIOUS, pygame.K_INSERT: Key.PASTE}
_SHIFTS = {pygame.K_LSHIFT, pygame.K_RSHIFT}
# Enter and Space are not among these: held down, they would drop ball after ball.
_REPEATING = {*STEPS, Key.ERASE, Key.DELETE}
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.38, 0.07
_PAD_LAID_DOWN = 15 * 60  # seconds without a press
_RIGHT_BUTTON = -1  # among the held keys


class Input:
    def __init__(self, to_stage: Callable[[Point], Point]) -> None:
        self.device = Device.MOUSE  # the one used last
        self.pointer: Point | None = None
        self.pads = Pads()
        self._to_stage = to_stage
        self._down: dict[int, Key | None] = {}  # by key code
        self._pressed_at: Point | None = None
        self._with_control = False  # whether the last key was a Ctrl shortcut
        self._repeating: Key | None = None
        self._until_repeat = self._age = self._pad_pressed = 0.0

    @property
    def lens(self) -> bool:
        """Whether Shift, the right mouse button or a shoulder button is held."""
        shoulders = self.pads.held & {Key.PAGE_UP, Key.PAGE_DOWN}
        return bool(shoulders or self._down.keys() & {*_SHIFTS, _RIGHT_BUTTON})

    @property
    def held(self) -> set[Key]:
        return self.pads.held | set(filter(None, self._down.values()))

    @property
    def is_pad_in_use(self) -> bool:
        return self.device is Device.PAD and self._age - self._pad_pressed < _PAD_LAID_DOWN

    @property
    def is_repeating(self) -> bool:
        return self._repeating is not None

    def translate(self, event: pygame.Event) -> Command | None:
        command = self._from_mouse(event) or self._from_keyboard(event) or self._from_pad(event)
        if event.type == pygame.WINDOWFOCUSLOST:  # the releases go to another window
            self._down.clear()
            self._with_control = False
            self.pads.release_all()
        elif event.type == REQUEST and event.presses:  # its user has a keyboard, and no pointer
            self.device = Device.KEYBOARD
        elif event.type == pygame.DROPFILE:
            return Dropped(event.file)
        if isinstance(command, Key):
            self._repeating = command if command in _REPEATING else None
            self._until_repeat = _REPEAT_DELAY
        return command

    def repeat(self, dt: float) -> Key | None:
        """A held arrow or erase key, each time that it is due again."""
        self._age += dt
        if self._repeating not in self.held:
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
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return None
        # A window that opens under the pointer reports a motion, which must not move the focus.
        if self._age < 1 and getattr(event, "rel", None) == (0, 0):
            return None
        self.device = Device.MOUSE
        self.pointer = at = self._to_stage(event.pos)
        if event.type == pygame.MOUSEMOTION:
            return Hover(at, self._pressed_at if event.buttons[0] else None)
        return self._from_button(event.button, at, down=event.type == pygame.MOUSEBUTTONDOWN)

    def _from_button(self, button: int, at: Point, *, down: bool) -> Command | None:
        if button == pygame.BUTTON_RIGHT:
            self._down.pop(_RIGHT_BUTTON, None)
            self._down |= {_RIGHT_BUTTON: None} if down else {}
            return Hover(at)
        if button != pygame.BUTTON_LEFT:
            return None
        pressed_at, self._pressed_at = self._pressed_at, at if down else None
        return Press(at) if down else Click(at, pressed_at) if pressed_at else None

    def _from_keyboard(self, event: pygame.Event) -> Command | None:
        if event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING):
            # On some layouts a Ctrl shortcut also types its letter.
            composing = event.type == pygame.TEXTEDITING
            return None if self._with_control else Text(event.text, composing)
        if event.type == pygame.KEYUP:
            self._down.pop(event.key, None)
            self._with_control = False
        if event.type != pygame.KEYDOWN:
            return None
        if event.key in _SHIFTS:  # the lens, perhaps with the mouse
            self._down[event.key] = None
            return None
        self.device = Device.KEYBOARD
        # Windows reports AltGr, which types letters, as Ctrl with Alt.
        self._with_control = bool(event.mod & _CONTROL and not event.mod & pygame.KMOD_ALT)
        command = _key_command(event)
        self._down[event.key] = command if isinstance(command, Key) else None
        return command

    def _from_pad(self, event: pygame.Event) -> Key | None:
        before = self.pads.held
        self.pads.notice(event)
        pressed = next(iter(self.pads.held - before), None)
        if pressed:
            self.device, self._pad_pressed = Device.PAD, self._age
        return pressed


def _key_command(event: pygame.Event) -> Key | Letter | None:
    shift, alt = event.mod & pygame.KMOD_SHIFT, event.mod & pygame.KMOD_ALT
    if event.key in _KEYPAD and not (event.mod & pygame.KMOD_NUM or event.unicode.isdigit()):
        return _KEYPAD[event.key]
    char = _shortcut(event)
    if event.mod & _CONTROL and event.key in _KEYS_WITH_CONTROL:
        return _KEYS_WITH_CONTROL[event.key]
    if event.mod & _CONTROL:
        return None if alt else Key.REDO if shift and char == "z" else _WITH_CONTROL.get(char)
    if shift and event.key in _WITH_SHIFT:
        return _WITH_SHIFT[event.key]
    if char:
        return Letter(char, alt=bool(event.mod & pygame.KMOD_LALT))
    key = _KEYS.get(event.key)
    if alt:
        return Key.FULLSCREEN if key is Key.CONFIRM else None
    return key


def _shortcut(event: pygame.Event) -> str:
    """The letter or digit on the key. On a layout with other letters, the one at its place."""
    label = chr(event.key) if 0 < event.key <= sys.maxunicode else ""
    for char in (event.unicode.lower(), label):
        if char.isascii() and char.isalnum():
            return str(char)
    if pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and not (label and label.isascii()):
        return chr(ord("a") + event.scancode - pygame.KSCAN_A)
    # Number keys, where digits need Shift, and on the keypad.
    for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1):
        if first <= event.scancode < first + 9:
            return str(event.scancode - first + 1)
    return ""
