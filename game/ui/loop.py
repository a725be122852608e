"""Running the window until it is closed."""

import time
from contextlib import suppress

import pygame

from game.engine.match import Match
from game.play.arcade import Arcade
from game.ui.app import App
from game.ui.navigation import Push
from game.ui.window import TITLE, Window

_FRAME, IDLE_FRAME = 1 / 60, 1 / 30
_POLLS_A_STEP = 4  # while nothing happens, so that clocks still tick evenly
_IDLE_AFTER = 2.0  # seconds without input
_LONGEST_STEP = 1.0  # a machine that was asleep has not been thinking


def run(
    arcade: Arcade,
    window: Window,
    watch: Match | None,
    *,
    fullscreen: bool,
    muted: bool,
) -> None:
    window.set_fullscreen(fullscreen or arcade.settings.fullscreen)
    app = App(arcade, window, muted=muted)
    try:
        if watch:
            from game.ui.scenes.review import ReviewScene

            app.follow(Push(ReviewScene(app.context, watch, watch=True)))
        app.step(pygame.event.get(), 0.0)
        app.context.audio.start()
        app.context.input.pads.start()
        _play(app, arcade)
    finally:
        app.close()
        window.close()


def _play(app: App, arcade: Arcade) -> None:
    before = last_input = time.monotonic()
    drew = True
    while app.running:
        is_thinking = arcade.table and arcade.table.is_program_to_move
        is_busy = drew or is_thinking or app.context.input.is_repeating
        is_idle = not is_busy and before - last_input > _IDLE_AFTER
        if is_idle:
            events = _idle(arcade)
        else:
            arcade.wait(max(0.0, before + _FRAME - time.monotonic()))
            events = pygame.event.get()
        now = time.monotonic()
        drew = app.step(events, min(now - before, _LONGEST_STEP))
        before, last_input = now, now if events else last_input


def _idle(arcade: Arcade) -> list[pygame.Event]:
    """Polling and sleeping is far cheaper than pygame.event.wait, and hears signals."""
    for _poll in range(_POLLS_A_STEP):
        has_news = arcade.wait(IDLE_FRAME)
        if (events := pygame.event.get()) or has_news:
            break
    return events


def ask_to_quit() -> None:
    """Safe in a signal handler: the loop ends as if the window had been closed."""
    with suppress(pygame.error):
        pygame.event.post(pygame.Event(pygame.QUIT))


def show_message(message: str) -> None:
    """A plain box of the system, for when the game's own screens cannot be relied on."""
    with suppress(pygame.error):
        pygame.display.message_box(TITLE, message, message_type="error")
