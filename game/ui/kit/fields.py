"""Entering text with the keyboard."""

import unicodedata
from collections.abc import Callable

from msgspec import Struct
from pygame import Rect

from game.engine.names import MAX_NAME_LENGTH, printable
from game.ui.kit.frame import HANDLED, Act, Control, Frame, Reply
from game.ui.kit.text import width_of
from game.ui.paint import font, frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, DIM, INK, TEXT
from game.ui.platform.commands import Click, Command, Key, Letter, Text
from game.ui.platform.reader import Part, Role


class Typed(Struct):
    """Text being edited at its end. While it is all `selected`, typing replaces it."""

    text: str
    paste: Callable[[], str]
    limit: int = MAX_NAME_LENGTH
    selected: bool = True
    composing: str = ""  # what an input method has not handed over yet
    is_path: bool = False  # then accents and spaces keep their spelling, which tells files apart

    @property
    def shown(self) -> tuple[str, bool]:
        """The text with what is being composed, and whether it is selected."""
        if self.composing:
            return ("" if self.selected else self.text) + font.mint(self.composing), False
        return self.text, self.selected and bool(self.text)

    def add(self, text: str) -> None:
        text = text[: 4 * self.limit]
        text = "".join(text.splitlines()).replace("\0", "") if self.is_path else printable(text)
        if text.strip() and self.selected:
            self.text = ""
        text = self.text + text if self.is_path else unicodedata.normalize("NFC", self.text + text)
        self.text = text.lstrip()[: self.limit]
        self.selected, self.composing = False, ""

    def replace(self, text: str) -> None:
        self.text = ""
        self.add(text)
        self.selected = True

    def erase(self) -> None:
        self.text = "" if self.selected else self.text[:-1]
        self.selected = False

    def edit(self, command: Command) -> bool:
        """Whether the command belonged to typing."""
        if isinstance(command, Text) and command.composing:
            self.composing = printable(command.text[: self.limit])
        elif isinstance(command, Text):
            self.add(command.text)
        elif command is Key.ERASE:
            self.erase()
        elif command is Key.PASTE:
            self.add(self.paste().strip())
        elif command is Key.END:
            self.selected = False
        elif self.composing and isinstance(command, Key):  # meant for the input method
            self.composing = "" if command is Key.BACK else self.composing
        else:
            return isinstance(command, Letter) or command is Key.SPACE  # they come as Text too
        return True


class TextField(Control):
    height = 40
    takes_text = True

    def __init__(
        self, id_: str, typed: Typed, on_enter: Act, placeholder: str = "", *, main: bool = False
    ) -> None:
        """A screen's `main` field gets what is typed while the focus is on no field."""
        self.id, self.typed, self._on_enter = id_, typed, on_enter
        self._placeholder, self._is_main = placeholder, main

    def least_width(self, canvas: Canvas) -> int:
        return max(200, width_of(canvas, self._placeholder) + 40)

    def describe(self, frame: Frame, rect: Rect) -> Part:
        return Part(Role.FIELD, self._placeholder, rect, value=self.typed.text)

    def activate(self) -> Reply:
        return self._on_enter()

    def wants(self, command: Command) -> bool:
        return self._is_main and isinstance(command, Text) and bool(command.text.strip())

    def handle(self, command: Command, rect: Rect) -> Reply:
        return HANDLED if isinstance(command, Click) or self.typed.edit(command) else None

    def place(self, frame: Frame, rect: Rect) -> None:
        focused = frame.add_control(self, rect)
        if focused or (self._is_main and frame.text_field is None):
            frame.text_field = rect
        if not focused:
            self.typed.composing = ""
        frame.draw(rect, _paint_field, *self.typed.shown, self._placeholder, focused)


def _paint_field(
    canvas: Canvas, rect: Rect, text: str, selected: bool, placeholder: str, focused: bool
) -> None:
    frames.well(canvas, rect, INK)
    x, y = rect.x + 12, rect.centery - 7
    if not text:
        canvas.text(placeholder, (x + 14 * focused, y), TEXT.tinted(DIM), width=rect.w - 38)
    text = canvas.tail(text, rect.w - 40)
    if focused and selected:
        canvas.fill(frames.SELECTION, (x - 3, y - 6, canvas.measure(text) + 8, 26))
    end = canvas.text(text, (x, y))
    if focused:
        frames.outline(canvas, rect, AMBER)
        canvas.fill(AMBER, (end + 4 * bool(text), y - 3, 8, 20))
