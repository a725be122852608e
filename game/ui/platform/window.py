"""The operating system's window, pointer and clipboard."""

import os
import sys
from contextlib import suppress

import pygame

from game.errors import GameError
from game.i18n import _
from game.ui.paint import sprites
from game.ui.paint.canvas import WIDE, Canvas, Point
from game.ui.paint.theme import DEFAULT_LOOK
from game.ui.platform.reader import Reader

SMALLEST = (720, 540)
TITLE = "Fourfall"

_DESKTOP_TRIM = (16, 96)  # pixels left for the window's frame and a task bar
_HIDING = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
_WIPING = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)  # even if the size has changed back
_SHOWING = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)

# Without a display SDL falls back on one of these, and the game would seem to hang.
_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # To match the desktop entry. pygame has set it to the name of the program's file.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "fourfall"
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    asked_for = os.environ.get("SDL_VIDEODRIVER")
    visible = False
    if asked_for or sys.platform != "linux" or _has_linux_display():
        with suppress(pygame.error):
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver == "x11":
                # Only X11 can show a plain surface. OpenGL would cost start-up time and memory.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            visible = driver == asked_for or driver not in _INVISIBLE_DRIVERS
    if not visible:
        text = _("there is no display to open a window on; play in the terminal with: {command}")
        raise GameError(text.format(command="fourfall play --text"))


def _has_linux_display() -> bool:
    # Asking first keeps SDL's probing from printing messages of its own.
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_VTNR"))


def fitting_size(wanted: tuple[int, int] | None, desktop: tuple[int, int]) -> tuple[int, int]:
    """The size wanted, or else one that suits the desktop, shrunk to fit on that."""
    if wanted is None:
        scale = max(1, int(1.5 * min(desktop[0] / WIDE[0], desktop[1] / WIDE[1])) / 2)
        wanted = round(WIDE[0] * scale), round(WIDE[1] * scale)
    share = min(1, *((desktop[n] - _DESKTOP_TRIM[n]) / max(1, wanted[n]) for n in (0, 1)))
    width, height = (max(SMALLEST[n], int(wanted[n] * share)) for n in (0, 1))
    return width, height


class Window:
    def __init__(self, size: tuple[int, int] | None = None, *, exact: bool = False) -> None:
        """Unless it must be `exact`, the size is fitted to the desktop."""
        _start_video()
        if not (size and exact):
            size = fitting_size(size, pygame.display.get_desktop_sizes()[0])
        self._window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True, hidden=True)
        is_real = pygame.display.get_driver() not in _INVISIBLE_DRIVERS
        self.reader = Reader(self._window) if is_real else None
        self._window.show()
        self._window.minimum_size = SMALLEST
        self._window.set_icon(sprites.image("icon_small"))
        self.look = DEFAULT_LOOK
        self._canvas = Canvas(self._window.get_surface())
        self._size = self._canvas.surface.size
        self.generation = 0  # counts how often the picture was lost
        self._hand = False
        self.fullscreen = False
        self.is_visible = True
        self.text_field: pygame.Rect | None = None
        self._windowed_size = size
        pygame.key.stop_text_input()

    @property
    def size(self) -> tuple[int, int]:
        """In full screen, the size that it will go back to."""
        return self._windowed_size if self.fullscreen else self._window.size

    def notice(self, event: pygame.Event) -> None:
        if event.type in (*_HIDING, *_SHOWING):
            self.is_visible = event.type in _SHOWING
        elif event.type in _WIPING:
            self.generation += 1
        elif self.reader and event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self.reader.set_focused(event.type == pygame.WINDOWFOCUSGAINED)

    def set_text_field(self, rect: pygame.Rect | None) -> None:
        """Outside a text field, an input method would take the game's keys for a word."""
        if rect == self.text_field:
            return
        if rect is None:
            pygame.key.stop_text_input()
        else:
            in_points = (round(pixels / self._density) for pixels in self.canvas.rect(rect))
            pygame.key.set_text_input_rect(pygame.Rect(*in_points))
            if self.text_field is None:
                pygame.key.start_text_input()
        self.text_field = rect

    @property
    def canvas(self) -> Canvas:
        surface = self._window.get_surface()
        if surface.size != self._size or self.look != self._canvas.look:
            self._canvas, self._size = Canvas(surface, look=self.look), surface.size
            self.generation += 1
        self._canvas.surface = surface
        return self._canvas

    @property
    def _density(self) -> float:
        """Pixels to a point. On a HiDPI screen the system counts in points, of several pixels."""
        return self.canvas.surface.width / self._window.size[0]

    def to_stage(self, position: Point) -> Point:
        density = self._density
        return self.canvas.to_stage((position[0] * density, position[1] * density))

    def keep_awake(self, wanted: bool) -> None:
        """Holds the screensaver off, or lets it come again."""
        if wanted == pygame.display.get_allow_screensaver():
            pygame.display.set_allow_screensaver(not wanted)

    def show(self) -> None:
        self._window.flip()

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size
        self.generation += 1

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted != self.fullscreen:
            self._windowed_size, self.fullscreen = self.size, wanted
            self.generation += 1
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
