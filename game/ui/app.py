"""The stack of screens, and the body of the loop that drives it."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import zip_longest

import pygame

from game.errors import InputError
from game.i18n import _, language
from game.play.session import Session
from game.store.settings import TEXT_SIZES
from game.ui.context import Context
from game.ui.kit import Act, Frame, Reply, ScrollArea
from game.ui.kit.focus import Router
from game.ui.kit.painter import Painter
from game.ui.narrator import Narrator
from game.ui.platform import reader
from game.ui.platform.audio import Audio
from game.ui.platform.commands import Click, Command, Hover, Key, Letter, Pointing, Press, Text
from game.ui.platform.input import Input
from game.ui.platform.window import Window
from game.ui.screen import Cover, FromTitle, Go, PopThen, Push, Replace, Screen
from game.ui.screens import routes
from game.ui.screens.title import TitleScreen
from game.ui.widgets.dialogs import SavesNotice, confirm_giving_up, tell
from game.ui.widgets.spelling import spell_by_pad

_DOUBLE_CLICK, _SAME_SPOT = 0.3, 6  # seconds, stage units


class App:
    def __init__(self, session: Session, window: Window, *, muted: bool = False) -> None:
        """It begins with the session's game if there is one, else with the title."""
        self.context = Context(session, window, Audio(muted=muted), Input(window.to_stage))
        self.context.change()
        self.running = True
        self.frame = Frame(window.canvas)  # what is on the screen
        self._drawn: Screen | None = None  # whose controls that frame has
        self._stack: list[Screen] = []
        self._painter = Painter()
        self._narrator = Narrator(window.reader)
        self._opener: tuple[Command, float] | None = None  # what opened the screen, and when
        self._quit_question: Screen | None = None
        self.follow(Go.GAME)
        self._carry_out(self.context.check_language)

    @property
    def screen(self) -> Screen:
        return self._stack[-1]

    @property
    def _shown(self) -> list[Screen]:
        """The screens that can be seen, from the bottom up."""
        covering = (n for n, screen in enumerate(self._stack) if screen.cover is Cover.HIDES)
        return self._stack[max(covering) :]

    def step(self, events: Iterable[pygame.Event], dt: float) -> bool:
        """One turn of the loop. Returns whether the picture changed."""
        context, base = self.context, self._shown[0]
        context.time += dt
        is_game_in_view = base.shows_game and base.in_view and context.window.is_visible
        context.session.tick(dt, is_game_in_view)
        tune = base.tune if context.window.is_visible else ""
        context.audio.keep_tune(tune, context.settings.music_volume, dt)
        self._update(dt)
        commands = list(self._commands(events, dt))
        for command, following in zip_longest(commands, commands[1:]):
            # A mouse may report a thousand positions a second; the last of a run will do.
            if not (isinstance(command, Hover) and isinstance(following, Hover)):
                self._dispatch(command)
                self._update(0.0)  # The next command must find the screen up to date.
        # The system takes neither a pad nor a running clock for a sign of life.
        is_timed = is_game_in_view and self._is_clock_running
        context.window.keep_awake(context.input.is_pad_in_use or is_timed)
        if notices := context.saves.folder.take_notices():
            self.follow(Push(SavesNotice(context, notices)))
        return self.running and self.draw()

    @property
    def _is_clock_running(self) -> bool:
        table = self.context.session.table
        if table is None or table.paused or table.match.is_over:
            return False
        return table.match.setup.terms.is_timed

    def _commands(self, events: Iterable[pygame.Event], dt: float) -> Iterator[Command]:
        context = self.context
        for event in events:
            context.window.notice(event)
            if event.type == pygame.QUIT:
                self.running = self.running and not getattr(event, "at_once", False)
                self.follow(Go.QUIT)
            elif command := context.input.translate(event):
                yield command
            elif event.type == reader.REQUEST:
                self._carry_out(partial(self._narrator.obey, self.screen, event))
        if key := context.input.repeat(dt):
            yield key

    def _update(self, dt: float) -> None:
        *below, top = self._shown
        for screen in below:
            screen.update(dt)
        self._carry_out(lambda: top.update(dt))

    def lay_out(self, screens: Iterable[Screen], *, described: bool = False) -> Frame:
        frame = Frame(self.context.window.canvas, on_pad=self.context.on_pad, described=described)
        for screen in screens:
            frame.viewport = screen.viewport
            frame.add_screen(ScrollArea(screen.view()), screen.focus)
        return frame

    def draw(self) -> bool:
        window, pointer = self.context.window, self.context.input.pointer
        self.frame = frame = self.lay_out(self._shown)
        self._drawn = self.screen
        window.set_hand(pointer is not None and frame.is_clickable(pointer))
        window.set_text_field(frame.text_field)
        if changed := self._painter.paint(frame, (window.generation, language())):
            window.show()
        if self._narrator.is_due(changed):
            self._narrator.tell(self.screen, self.lay_out([self.screen], described=True))
        return changed

    def _dispatch(self, command: Command) -> None:
        if not self.running or self._is_echo(command):
            return
        if command is Key.FULLSCREEN:
            self.context.change(fullscreen=not self.context.window.fullscreen)
            return
        if command in (Key.LARGER, Key.SMALLER):
            step, limit = (1, max(TEXT_SIZES)) if command is Key.LARGER else (-1, min(TEXT_SIZES))
            if self.context.settings.text_size != limit:
                self.context.step_text_size(step)
            return
        before = self.screen
        self._carry_out(
            lambda: self._grab(command) or before.handle(command) or self._route(before, command)
        )
        if not isinstance(command, Hover | Press):
            self._opener = (command, self.context.time) if self.screen is not before else None

    def _grab(self, command: Command) -> Reply:
        """The lens, while it is held, takes keys that mean something else without it."""
        targets = self.lay_out([self.screen]).targets if self.context.input.lens else []
        return next((it.handle(command, rect) for it, rect in targets if it.grabs(command)), None)

    def _route(self, screen: Screen, command: Command) -> Reply:
        # A drag goes on for many frames, with the control that is on the screen already.
        is_drag = isinstance(command, Hover) and command.pressed_at and screen is self._drawn
        frame = self.frame if is_drag else self.lay_out([screen])
        if command is Key.CONFIRM and frame.on_pad and (prompt := spell_by_pad(screen, frame)):
            return prompt
        router = Router(frame, self.context.audio.play, screen)
        reply = router.route(screen.translate(command))
        if isinstance(command, Pointing):  # what is under the pointer must not slide away
            screen.viewport.followed = screen.focus
        if reply:
            return reply
        if command is Key.HELP:
            return Push(routes.open_entry("controls", self.context))
        return screen.back() if command is Key.BACK else None

    def _is_echo(self, command: Command) -> bool:
        """Whether it is the rest of the gesture that opened this screen, and not meant for it.

        That is the second half of a double-click, or the text that follows a key.
        """
        if self._opener is None or self.context.time - self._opener[1] >= _DOUBLE_CLICK:
            return False
        opener = self._opener[0]
        if isinstance(command, Press | Click) and isinstance(opener, Click):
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
            case Push(screen):
                self._stack.append(screen)
            case Replace(screen):
                self._stack.pop().close()
                self._stack.append(screen)
            case Go.BACK if len(self._stack) == 1:
                return self.follow(Go.TITLE)
            case Go.BACK:
                self._stack.pop().close()
            case Go.TITLE | Go.GAME:
                self.close()
                if reply is Go.TITLE:
                    self.context.session.leave()
                self._stack.append(routes.mode_screen(self.context) or TitleScreen(self.context))
            case PopThen(action):
                self.follow(Go.BACK)
                return self._carry_out(action)
            case FromTitle(entry):
                self.follow(Go.TITLE)
                return self.follow(Push(routes.open_entry(entry, self.context)))
            case Go.QUIT:
                return self._quit()
            case _:
                return None
        for index, screen in enumerate(self._stack, 1):
            screen.in_view = all(above.cover is Cover.SHOWS for above in self._stack[index:])
        return self.screen.enter()

    def _quit(self) -> None:
        context = self.context
        context.saves.change_settings(window_size=context.window.size)
        if self.screen is self._quit_question or context.saves.folder.saver.finish_saves():
            self._stop()
        elif self.running:
            text = _(
                "Not everything could be saved in {folder}. Mend that, and it is saved within a "
                "few seconds. If you quit now, what is missing is lost."
            ).format(folder=context.saves.folder.path)
            question = confirm_giving_up(context, _("Quit"), text, self._stop)
            self._quit_question = question.screen
            self.follow(question)

    def _stop(self) -> None:
        self.running = False

    def close(self) -> None:
        while self._stack:
            self._stack.pop().close()
