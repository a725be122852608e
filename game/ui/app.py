"""The stack of scenes, and the body of the loop that drives it."""

import math
from collections.abc import Hashable, Iterable
from typing import assert_never

import pygame

from game.errors import InputError
from game.i18n import _
from game.play.arcade import Arcade
from game.ui.audio import Audio
from game.ui.commands import Click, Command, Hover, Key, Letter, Text
from game.ui.context import Context
from game.ui.input import Input
from game.ui.navigation import Act, Go, PopThen, Push, Replace, Reply
from game.ui.scene import Scene
from game.ui.scenes.dialogs import tell
from game.ui.scenes.title import TitleScene
from game.ui.window import Window

_DOUBLE_CLICK, _SAME_SPOT = 0.3, 6  # seconds, stage units


class App:
    def __init__(self, arcade: Arcade, window: Window, *, muted: bool = False) -> None:
        """It begins with the arcade's game if there is one, else with the title."""
        self.context = Context(arcade, window, Audio(muted=muted), Input(window.to_stage))
        self.context.audio.volume = arcade.settings.volume
        self.running = True
        self._stack: list[Scene] = []
        self._drawn: Hashable = None
        self._opener: tuple[Command, float] | None = None  # what opened the scene, and when
        self.follow(Go.TABLE)

    @property
    def scene(self) -> Scene:
        return self._stack[-1]

    def step(self, events: Iterable[pygame.Event], dt: float) -> bool:
        """One turn of the loop. Returns whether it drew, which it does only after a change."""
        context, stirred = self.context, False
        context.time += dt
        context.arcade.tick(dt, visible=self.scene.shows_table)
        self._carry_out(lambda: self.scene.update(dt))
        for event in events:
            stirred = True
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.running = False
            if (command := context.input.translate(event)) and self.running:
                self._dispatch(command)
        if key := context.input.repeat(dt):
            stirred = True
            self._dispatch(key)
        if stirred:
            self._carry_out(lambda: self.scene.update(0.0))
        if notices := context.arcade.folder.take_notices():
            self.follow(tell(context, _("Saved files"), "\n".join(notices)))
        look = self.scene, self.scene.look()
        if not self.running or (not stirred and look == self._drawn):
            return False
        self._drawn = look
        self.draw()
        return True

    def draw(self) -> None:
        window, pointer = self.context.window, self.context.input.pointer
        canvas = window.canvas
        lowest = max(index for index, scene in enumerate(self._stack) if scene.covers_all)
        for scene in self._stack[lowest:]:
            scene.draw(canvas)
        window.set_hand(pointer is not None and self.scene.is_clickable(pointer))
        window.show()

    def _dispatch(self, command: Command) -> None:
        if command is Key.FULLSCREEN:
            self.context.change(fullscreen=not self.context.window.fullscreen)
            return
        if self._is_echo(command):
            return
        before = self.scene
        self._carry_out(lambda: before.handle(command))
        if self.scene is before and command is Key.HELP:
            from game.ui.scenes.help import HelpScene

            self.follow(Go.BACK if isinstance(before, HelpScene) else Push(HelpScene(self.context)))
        if not isinstance(command, Hover):
            self._opener = (command, self.context.time) if self.scene is not before else None

    def _is_echo(self, command: Command) -> bool:
        """The rest of the gesture that opened this scene, which was not meant for it.

        That is the second half of a double-click, or the text that follows a key.
        """
        if self._opener is None or self.context.time - self._opener[1] >= _DOUBLE_CLICK:
            return False
        opener = self._opener[0]
        if isinstance(command, Click) and isinstance(opener, Click):
            return math.dist(opener.at, command.at) < _SAME_SPOT
        return isinstance(command, Text) and (isinstance(opener, Letter) or opener is Key.SPACE)

    def _carry_out(self, action: Act) -> None:
        try:
            self.follow(action())
        except InputError as error:
            self.context.audio.play("wrong")
            self.follow(tell(self.context, _("That did not work"), str(error)))

    def follow(self, reply: Reply) -> None:
        match reply:
            case None | Go.STAY:
                return
            case Push(scene):
                self._stack.append(scene)
            case Replace(scene):
                self._stack.pop().close()
                self._stack.append(scene)
            case PopThen(action):
                self.follow(Go.BACK)
                self._carry_out(action)
                return
            case Go.BACK:
                self._stack.pop().close()
            case Go.TITLE | Go.TABLE:
                self.close()
                if reply is Go.TITLE:
                    self.context.arcade.clear_table()
                self._stack.append(self._base_scene())
            case Go.DUELS:
                from game.ui.scenes.routes import FROM_TITLE

                self.follow(Go.TITLE)
                self._stack.append(FROM_TITLE["duel"](self.context))
            case Go.QUIT:
                self.running = False
            case _:
                assert_never(reply)
        self.scene.enter()

    def _base_scene(self) -> Scene:
        if not (self.context.arcade.host or self.context.arcade.table):
            return TitleScene(self.context)
        from game.ui.scenes.routes import game_scene

        return game_scene(self.context)

    def close(self) -> None:
        while self._stack:
            self._stack.pop().close()
