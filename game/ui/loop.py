"""Running the window until it is closed."""

import gc
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

import pygame

from game import features
from game.ai.brain import Stop
from game.ai.worker import Job
from game.play.session import Session
from game.ui.app import App
from game.ui.platform.window import TITLE, Window
from game.ui.screen import Push
from game.ui.screens import routes
from game.ui.screens.title import TitleScreen

if TYPE_CHECKING:  # Reading lists of moves is no part of a start.
    from game.play.game_files import LoadedGame

_FRAME, IDLE_FRAME = 1 / 60, 1 / 30
_IDLE_STEP = 1 / 3  # a whole part of a second, so that clocks still tick evenly
_IDLE_AFTER = 2.0  # seconds without input
_LONGEST_STEP = 1.5  # seconds; a longer gap is charged only if it is sure to have been thinking


def run(
    session: Session, window: Window, watch: "LoadedGame | None", *, fullscreen: bool, muted: bool
) -> None:
    window.set_fullscreen(fullscreen or session.saves.settings.fullscreen)
    app = App(session, window, muted=muted)
    try:
        if watch:
            typed = None if watch.saved else watch.tree
            app.follow(Push(routes.review(app.context, watch.match, typed, watch=True)))
        app.step(pygame.event.get(), 0.0)
        gc.freeze()  # what has been loaded by now stays, and need not be searched for garbage
        gc.enable()
        app.context.audio.start()
        app.context.input.pads.start()
        play(app, session)
    finally:
        app.close()
        window.close()


def play(app: App, session: Session) -> None:
    # Not time.monotonic: on Windows before Python 3.13 that ticks in steps as long as a frame.
    before = last_input = time.perf_counter()
    drew, chores = True, _Chores(app)
    while app.running:
        chores.follow(is_untouched=before - last_input >= _IDLE_AFTER)
        is_thinking = session.table and session.table.is_program_to_move
        is_busy = drew or is_thinking or app.context.input.is_repeating
        if is_busy or before - last_input < _IDLE_AFTER:
            session.wait(max(0.0, before + _FRAME - time.perf_counter()))
            events, blocked = _events()
        else:
            events, blocked = _idle(session, before + max(_IDLE_STEP, app.screen.still_seconds()))
        now = time.perf_counter()
        if is_thinking:  # the program was held up too, and must not lose on time for that
            longest = _LONGEST_STEP
        elif sys.platform == "win32":  # only there does this clock run on while the machine sleeps
            longest = _LONGEST_STEP + blocked
        else:
            longest = now - before
        drew = app.step(events, min(now - before, longest))
        before, last_input = now, now if events else last_input
    chores.stop()


class _Chores:
    """The features' work for idle time. It is done at the title and after a game, on a thread."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._job: Job[None] | None = None

    def follow(self, *, is_untouched: bool) -> None:
        screen, table = self._app.screen, self._app.context.session.table
        is_after_a_game = screen.shows_game and table is not None and table.match.is_over
        if not (is_after_a_game or isinstance(screen, TitleScreen)):
            self.stop()
        elif is_untouched and self._job is None:
            self._job = Job(self._work)

    def _work(self, stop: Stop) -> None:
        for work in features.hooks("idle"):
            work(self._app.context.saves, stop)

    def stop(self) -> None:
        job, self._job = self._job, None
        if job:
            job.cancel()
            job.result()  # raises what went wrong


def _events() -> tuple[list[pygame.Event], float]:
    """Returns the seconds that it took too: on Windows, SDL blocks while the title bar is held."""
    began = time.perf_counter()
    return pygame.event.get(), time.perf_counter() - began


def _idle(session: Session, until: float) -> tuple[list[pygame.Event], float]:
    """Polling and sleeping is far cheaper than pygame.event.wait, and hears signals."""
    while True:
        left = until - time.perf_counter()
        has_news = session.wait(max(0.0, min(IDLE_FRAME, left)))
        events, blocked = _events()
        if events or has_news or left <= IDLE_FRAME or blocked > left:
            return events, blocked


def ask_to_quit() -> None:
    """Safe in a signal handler: the loop ends, without a question."""
    with suppress(pygame.error):
        pygame.event.post(pygame.Event(pygame.QUIT, at_once=True))


def show_message(message: str) -> None:
    """A plain box of the system, for when the game's own screens cannot be relied on."""
    with suppress(pygame.error):
        pygame.display.message_box(TITLE, message, message_type="error")
