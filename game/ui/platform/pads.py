"""Game pads: opened when plugged in, and their events reduced to held keys."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from game.ui.platform.commands import Key

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: Key.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Key.BACK,
    pygame.CONTROLLER_BUTTON_X: Key.PAD_X,
    pygame.CONTROLLER_BUTTON_Y: Key.PAD_Y,
    pygame.CONTROLLER_BUTTON_START: Key.MENU,
    pygame.CONTROLLER_BUTTON_BACK: Key.HELP,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Key.PAGE_UP,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Key.PAGE_DOWN,
    pygame.CONTROLLER_BUTTON_LEFTSTICK: Key.NEXT,  # the way out of the cube, which keeps the arrows
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: Key.VIEW,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Key.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Key.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Key.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Key.RIGHT,
}
# For a stick that SDL has no mapping for: its buttons in the order most of them have.
_PLAIN_BUTTONS = (Key.CONFIRM, Key.BACK, Key.PAD_X, Key.PAD_Y, Key.PAGE_UP, Key.PAGE_DOWN)
_AXES = {
    0: (Key.LEFT, Key.RIGHT),
    1: (Key.UP, Key.DOWN),
    2: (Key.TURN_LEFT, Key.TURN_RIGHT),
    3: (Key.TURN_UP, Key.TURN_DOWN),
}
# Two thresholds, so that a stick resting near one does not flutter.
_PUSHED, _RELEASED = 0.6, 0.35


class Pads:
    def __init__(self) -> None:
        self._mapped: dict[int, controller.Controller] = {}
        self._plain: dict[int, pygame.joystick.JoystickType] = {}
        self._held: dict[tuple[int, str], Key] = {}  # by pad and what on it

    @staticmethod
    def start() -> None:
        """Pads that are plugged in already announce themselves after this."""
        with suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    @property
    def held(self) -> set[Key]:
        return set(self._held.values())

    def release_all(self) -> None:
        self._held.clear()

    def notice(self, event: pygame.Event) -> None:
        pad = getattr(event, "instance_id", 0)
        if event.type == pygame.JOYDEVICEADDED:
            self._open(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._mapped.pop(pad, None)
            self._plain.pop(pad, None)
            self._held = {source: key for source, key in self._held.items() if source[0] != pad}
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            self._hold(pad, f"button {event.button}", _BUTTONS.get(event.button) if down else None)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._tilt(pad, event.axis, event.value / 32767)
        elif pad in self._plain:
            self._notice_plain(pad, event)

    def _notice_plain(self, pad: int, event: pygame.Event) -> None:
        if event.type == pygame.JOYBUTTONDOWN:
            known = event.button < len(_PLAIN_BUTTONS)
            key = _PLAIN_BUTTONS[event.button] if known else Key.MENU
            self._hold(pad, f"button {event.button}", key)
        elif event.type == pygame.JOYBUTTONUP:
            self._hold(pad, f"button {event.button}", None)
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:  # others may be triggers
            self._tilt(pad, event.axis, event.value)
        elif event.type == pygame.JOYHATMOTION:
            self._tilt(pad, 0, event.value[0])
            self._tilt(pad, 1, -event.value[1])

    def _open(self, index: int) -> None:
        with suppress(pygame.error):  # it may be gone again already
            stick = pygame.joystick.Joystick(index)
            if controller.is_controller(index):
                self._mapped[stick.get_instance_id()] = controller.Controller(index)
            else:
                self._plain[stick.get_instance_id()] = stick

    def _tilt(self, pad: int, axis: int, value: float) -> None:
        if axis in _AXES and not _RELEASED < abs(value) < _PUSHED:
            self._hold(pad, f"axis {axis}", _AXES[axis][value > 0] if abs(value) > 0.5 else None)

    def _hold(self, pad: int, source: str, key: Key | None) -> None:
        if key:
            self._held[pad, source] = key
        else:
            self._held.pop((pad, source), None)
