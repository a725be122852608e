"""Entering text: a field for the keyboard, and a grid of letters for mouse and pad."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from game.engine.names import MAX_NAME_LENGTH, printable
from game.i18n import _
from game.ui.canvas import Canvas
from game.ui.commands import Click, Command, Key, Letter, Text
from game.ui.navigation import Act, Go, Reply
from game.ui.theme import AMBER, BLUE, INK, QUIET, SLATE, STEEL, TEXT, WHITE, Style
from game.ui.widgets import frames
from game.ui.widgets.buttons import Button
from game.ui.widgets.control import Control

_GRID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜß0123456789"
_TILE = 56


@dataclass
class Typed:
    """Text being edited at its end. While it is all `selected`, typing replaces it."""

    text: str
    paste: Callable[[], str]
    limit: int = MAX_NAME_LENGTH
    selected: bool = True

    def add(self, text: str) -> None:
        text = printable(text[: 4 * self.limit])
        if text.strip() or not self.selected:
            self.text = "" if self.selected else self.text
        self.text = unicodedata.normalize("NFC", self.text + text).lstrip()[: self.limit]
        self.selected = False

    def erase(self) -> None:
        self.text = "" if self.selected else self.text[:-1]
        self.selected = False

    def edit(self, command: Command) -> bool:
        """Whether the command belonged to typing."""
        if isinstance(command, Text):
            self.add(command.text)
        elif command is Key.ERASE:
            self.erase()
        elif command is Key.PASTE:
            self.add(self.paste().strip())
        elif command is Key.END:
            self.selected = False
        else:
            # These arrive as Text as well.
            return isinstance(command, Letter) or command is Key.SPACE
        return True


def tail(canvas: Canvas, text: str, width: float) -> str:
    """As much of its end as fits, which of a long path says the most."""
    text = text[-200:]
    while canvas.measure(text) > width:
        text = "…" + text[2:]
    return text


@dataclass(eq=False)
class TextField(Control):
    typed: Typed
    action: Act  # on Enter
    placeholder: str = ""

    def __post_init__(self) -> None:
        self.takes_text = True

    def activate(self) -> Reply:
        return self.action()

    def handle(self, command: Command) -> Reply:
        return Go.STAY if isinstance(command, Click) or self.typed.edit(command) else None

    def draw(self, canvas: Canvas, focused: bool) -> None:
        rect, text = self.rect, self.typed.text
        frames.well(canvas, rect, INK)
        x, y = rect.x + 12, rect.centery - 7
        if not text:
            canvas.text(
                self.placeholder, (x + 14 * focused, y), TEXT.tinted(STEEL), width=rect.w - 38
            )
        text = tail(canvas, text, rect.w - 40)
        if focused and self.typed.selected and text:
            canvas.fill(BLUE, (x - 3, y - 6, canvas.measure(text) + 8, 26))
        end = canvas.text(text, (x, y))
        if focused:
            canvas.outline(AMBER, rect)
            canvas.fill(AMBER, (end + 4 * bool(text), y - 3, 8, 20))


def draw_large_field(canvas: Canvas, rect: Rect, typed: Typed, caret: bool) -> None:
    """A name in large letters on a row of slots, shrinking so that it always shows whole."""
    frames.well(canvas, rect, INK)
    x, room = rect.x + 16, rect.w - 72
    sizes = (Style(size=size, bold=True) for size in (5, 4, 3))
    style = next((s for s in sizes if canvas.measure(typed.text, s) <= room), Style(bold=True))
    y, height = rect.centery - 3.5 * style.size - 1, 7 * style.size
    if typed.selected and typed.text:
        width = min(room, canvas.measure(typed.text, style))
        canvas.fill(BLUE, (x - 6, rect.y + 6, width + 12, rect.h - 20))
    end = canvas.text(typed.text, (x, y), style, width=room, whole=True)
    if caret and not typed.selected:
        canvas.fill(AMBER, (end + 6 * bool(typed.text), y - 2, min(34, height), height + 4))
    slot = (rect.w - 28) / typed.limit
    for index in range(typed.limit):
        colour = AMBER if index < len(typed.text) else SLATE
        canvas.fill(colour, (x + index * slot, rect.bottom - 10, slot - 5, 2))
    if len(typed.text) == typed.limit and style.size > 2:
        canvas.text(str(typed.limit), (rect.right - 8, rect.y + 8), QUIET, "right")


class Tile(Button):
    def draw(self, canvas: Canvas, focused: bool) -> None:
        if focused:
            canvas.glow(AMBER, self.rect.center, 54, 200)
            canvas.fill(WHITE, self.rect.inflate(4, 0))
            canvas.fill(WHITE, self.rect.inflate(0, 4))
        ink = self.draw_face(canvas, focused)
        style = Style(size=3, bold=True).tinted(ink)
        at = (self.rect.centerx, self.rect.centery - 10)
        canvas.text(self.label, at, style, "centre", self.rect.w - 12)


def letter_grid(corner: tuple[int, int], typed: Typed, confirm: Act) -> list[Control]:
    def place(column: int, row: int, span: int = 1) -> Rect:
        x, y = corner[0] + column * _TILE, corner[1] + row * _TILE
        return Rect(x, y, span * _TILE - 2, _TILE - 4)

    def adding(text: str) -> Act:
        return lambda: typed.add(text)

    tiles: list[Control] = [
        Tile(letter, place(index % 10, index // 10), letter, adding(letter))
        for index, letter in enumerate(_GRID_LETTERS)
    ]
    return [
        *tiles,
        Tile("space", place(0, 4, 4), _("SPACE"), adding(" ")),
        Tile("erase", place(4, 4, 3), _("DELETE"), typed.erase),
        Tile("ok", place(7, 4, 3), _("OK"), confirm, chosen=True),
    ]
