"""Running the window until it is closed."""

import time
from collections.abc import Callable
from contextlib import suppress

import pygame

from game.engine.match import Match
from game.play.arcade import Arcade
from game.ui.app import App
from game.ui.navigation import Push
from game.ui.scenes.review import ReviewScene
from game.ui.window import TITLE, Window

_FRAME = 1 / 60
_LONGEST_STEP = 1.0  # a machine that was asleep has not been thinking


def run(
    arcade: Arcade,
    begin: Callable[[], object],
    watch: Match | None,
    *,
    fullscreen: bool,
    muted: bool,
) -> None:
    window = Window()
    begin()
    window.set_fullscreen(fullscreen or arcade.settings.fullscreen)
    app = App(arcade, window, muted=muted)
    try:
        if watch:
            app.follow(Push(ReviewScene(app.context, watch, watch=True)))
        app.step(pygame.event.get(), 0.0)
        app.context.audio.start()
        app.context.input.pads.start()
        before = time.monotonic()
        while app.running:
            # Polling and sleeping idles far cheaper than pygame.event.wait, and hears signals.
            time.sleep(max(0.0, before + _FRAME - time.monotonic()))
            now = time.monotonic()
            app.step(pygame.event.get(), min(now - before, _LONGEST_STEP))
            before = now
    finally:
        app.close()
        window.close()


def ask_to_quit() -> None:
    """Safe in a signal handler: the loop ends as if the window had been closed."""
    with suppress(pygame.error):
        pygame.event.post(pygame.Event(pygame.QUIT))


def show_message(message: str) -> None:
    """A plain box of the system, for when the game's own screens cannot be relied on."""
    with suppress(pygame.error):
        pygame.display.message_box(TITLE, message, message_type="error")
