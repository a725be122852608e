"""The operating system's window, pointer and clipboard."""

import os
import sys
from contextlib import suppress

import pygame

from game.errors import GameError
from game.i18n import _
from game.ui import sprites
from game.ui.canvas import STAGE, Canvas, Point

SMALLEST = (960, 540)
TITLE = "Fourfall"

# Without a display SDL falls back on one of these, and the game would seem to hang.
_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # To match the desktop entry. pygame has set it to the name of the program's file.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "fourfall"
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
        # X11 shows a plain surface directly; OpenGL would only cost start-up time and memory.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    asked_for = os.environ.get("SDL_VIDEODRIVER")
    visible = False
    if asked_for or sys.platform != "linux" or _has_linux_display():
        with suppress(pygame.error):
            pygame.display.init()
            driver = pygame.display.get_driver()
            visible = driver == asked_for or driver not in _INVISIBLE_DRIVERS
    if not visible:
        raise GameError(
            _(
                "there is no display to open a window on; play in the terminal with: {command}"
            ).format(command="fourfall play --text")
        )


def _has_linux_display() -> bool:
    # Asking first keeps SDL's probing from printing messages of its own.
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_VTNR"))


def _first_size() -> tuple[int, int]:
    """The stage's size, or the next that suits a small or a very large desktop."""
    width, height = pygame.display.get_desktop_sizes()[0]
    room = min(width / STAGE.w, height / STAGE.h)
    scale = 0.75 if room < 1 else max(1, int(room * 0.75 * 2) / 2)
    return round(STAGE.w * scale), round(STAGE.h * scale)


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        _start_video()
        self._window = pygame.Window(
            TITLE, size or _first_size(), resizable=True, allow_high_dpi=True
        )
        self._window.minimum_size = SMALLEST
        self._window.set_icon(sprites.image("icon_small"))
        self._canvas = Canvas(self._window.get_surface())
        self._size = self._canvas.surface.size
        self._hand = False
        self.fullscreen = False
        pygame.key.start_text_input()

    @property
    def canvas(self) -> Canvas:
        surface = self._window.get_surface()
        if surface.size != self._size:
            self._canvas, self._size = Canvas(surface), surface.size
        self._canvas.surface = surface
        return self._canvas

    def to_stage(self, position: Point) -> Point:
        # On a HiDPI screen the pointer is reported in points, of several pixels each.
        canvas = self.canvas
        density = canvas.surface.width / self._window.size[0]
        return canvas.to_stage((position[0] * density, position[1] * density))

    def show(self) -> None:
        self._window.flip()

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted != self.fullscreen:
            self.fullscreen = wanted
            with suppress(pygame.error):
                if wanted:
                    self._window.set_fullscreen(desktop=True)
                else:
                    self._window.set_windowed()

    def set_hand(self, wanted: bool) -> None:
        """The pointer is a hand over whatever can be clicked."""
        if wanted != self._hand:
            self._hand = wanted
            with suppress(pygame.error):
                shape = pygame.SYSTEM_CURSOR_HAND if wanted else pygame.SYSTEM_CURSOR_ARROW
                pygame.mouse.set_cursor(shape)

    def call_for_attention(self) -> None:
        if not self._window.focused:
            with suppress(pygame.error):
                self._window.flash(pygame.FLASH_UNTIL_FOCUSED)

    def paste(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            return ""

    def copy(self, text: str) -> None:
        with suppress(pygame.error):
            pygame.scrap.put_text(text)

    def close(self) -> None:
        self._window.destroy()
