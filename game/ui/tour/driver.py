"""Plays the real screens with made-up events, for the self-test, the tests and the screenshots."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame

from game.errors import GameError
from game.i18n import _
from game.ui.app import App
from game.ui.board.cube import CUBE, CubeControl
from game.ui.kit.frame import Target
from game.ui.paint.canvas import Point
from game.ui.widgets.working import WorkingScreen

_FRAME = 1 / 60
_BETWEEN_GESTURES = 0.35  # longer than a double-click


class Driver:
    def __init__(self, app: App) -> None:
        self.app = app
        app.step([], 0.0)

    def send(self, *events: pygame.Event, after: float = _BETWEEN_GESTURES) -> None:
        self.app.step(events, after)
        self.until(lambda: not isinstance(self.app.screen, WorkingScreen))

    def wait(self, seconds: float, step: float = 0.25) -> None:
        """Let the game's time pass, without waiting for it."""
        for _frame in range(round(seconds / step)):
            self.app.step([], step)

    def until(self, done: Callable[[], object], patience: float = 300.0) -> None:
        """Step until something has happened that another thread works on."""
        deadline = time.monotonic() + patience
        while not done():
            if time.monotonic() > deadline:
                raise GameError(f"the game is stuck on {type(self.app.screen).__name__}")
            time.sleep(0.002)
            self.app.step([], 0.0 if self._is_program_thinking() else 6 * _FRAME)

    def _is_program_thinking(self) -> bool:
        """Meanwhile no time passes in the game, or a slow machine would lose on the clock."""
        table = self.app.context.session.table
        if table is None or not table.is_program_to_move:
            return False
        return table.players[table.match.turn].poll(table.match) is None

    def target(self, name: str) -> Target:
        """A control, and where it is on the screen."""
        for target in self.app.frame.targets:
            if target.control.id == name:
                return target
        raise GameError(f"{type(self.app.screen).__name__} has no control '{name}'")

    def cell(self, cell: int) -> Point:
        """Where a cell of the large cube is on the screen."""
        control, rect = self.target(CUBE)
        assert isinstance(control, CubeControl)
        return control.cube.view.point_of(cell, rect)

    def point(self, at: Point) -> None:
        position = self.app.context.window.canvas.point(at)
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=position, buttons=(0, 0, 0)), after=_FRAME)

    def click_at(self, at: Point, after: float = _BETWEEN_GESTURES, button: int = 1) -> None:
        position = self.app.context.window.canvas.point(at)
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send(*(pygame.Event(kind, pos=position, button=button) for kind in kinds), after=after)

    def click(self, *names: str) -> None:
        for name in names:
            self.click_at(self._in_view(name))

    def _in_view(self, name: str) -> Point:
        """Turns the wheel until the middle of a control can be clicked, and returns that."""
        for notches in (0, 100, *[-2] * 50):
            if notches:
                self.send(pygame.Event(pygame.MOUSEWHEEL, y=notches))
            control, rect = self.target(name)
            if self.app.frame.shows(control, rect.center):
                break
        return rect.center

    def click_peg(self, peg: int, after: float = _BETWEEN_GESTURES) -> None:
        self.click_at(self.cell(48 + peg), after)

    def press(self, *keys: int | str, mod: int = 0) -> None:
        """Key codes, or characters."""
        for key in keys:
            char, code = (key, ord(key.lower()[0])) if isinstance(key, str) else ("", key)
            details = {"key": code, "mod": mod, "unicode": char, "scancode": 0}
            types = char and not mod and self.app.context.window.text_field
            text = [pygame.Event(pygame.TEXTINPUT, text=char)] if types else []
            self.send(
                pygame.Event(pygame.KEYDOWN, details), *text, pygame.Event(pygame.KEYUP, details)
            )

    def pad(self, *buttons: int) -> None:
        for button in buttons:
            kinds = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
            self.send(*(pygame.Event(kind, button=button, instance_id=0) for kind in kinds))

    def save_picture(self, path: Path) -> None:
        pygame.image.save(self.app.context.window.canvas.surface, path)


Shoot = Callable[[str], None]


def expect(holds: object, what: str) -> None:
    if not holds:
        raise GameError(_("the self-test failed: {what}").format(what=what))
