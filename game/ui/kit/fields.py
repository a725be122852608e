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
    """Text being edited at a caret. While it is all `selected`, typing replaces it."""

    text: str
    paste: Callable[[], str]
    limit: int = MAX_NAME_LENGTH
    selected: bool = True
    composing: str = ""  # what an input method has not handed over yet
    is_path: bool = False  # then accents and spaces keep their spelling, which tells files apart
    after: int = 0  # how many characters stand to the right of the caret

    @property
    def halves(self) -> tuple[str, str]:
        """The text to the left and to the right of the caret."""
        caret = len(self.text) - self.after
        return self.text[:caret], self.text[caret:]

    @property
    def shown(self) -> tuple[str, bool]:
        """The text up to the caret with what is being composed, and whether it is selected."""
        left = self.halves[0]
        if self.composing:
            return ("" if self.selected else left) + font.mint(self.composing), False
        return left, self.selected and bool(left)

    def add(self, text: str) -> None:
        text = text[: 4 * self.limit]
        text = "".join(text.splitlines()).replace("\0", "") if self.is_path else printable(text)
        if text.strip() and self.selected:
            self.text = ""
        left, right = self.halves
        left = left + text if self.is_path else unicodedata.normalize("NFC", left + text)
        self.text = left.lstrip()[: self.limit - len(right)] + right
        self.selected, self.composing = False, ""

    def replace(self, text: str) -> None:
        self.text, self.after = "", 0
        self.add(text)
        self.selected = True

    def erase(self) -> None:
        left, right = self.halves
        self.text = "" if self.selected else left[:-1] + right
        self.selected = False

    def move_caret(self, command: Command) -> bool:
        """Whether it moved. Otherwise an arrow is free to move the focus."""
        end = len(self.text)
        steps: dict[Command, int] = {Key.HOME: end}
        steps |= {} if self.selected else {Key.LEFT: 1, Key.RIGHT: -1}
        before, self.after = self.after, min(max(self.after + steps.get(command, 0), 0), end)
        self.selected &= not self.after
        return self.after != before

    def edit(self, command: Command) -> bool:
        """Whether the command belonged to typing."""
        if isinstance(command, Text) and command.composing:
            self.composing = printable(command.text[: self.limit])
        elif isinstance(command, Text):
            self.add(command.text)
        elif command is Key.DELETE and self.after:
            self.after -= 1
            self.erase()
        elif command in (Key.ERASE, Key.DELETE):
            self.erase()
        elif command is Key.PASTE:
            self.add(self.paste().strip())
        elif command is Key.END:
            self.selected, self.after = False, 0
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
        self._has_caret_keys = True  # A pad's cross always moves the focus.

    def least_width(self, canvas: Canvas) -> int:
        return max(200, width_of(canvas, self._placeholder) + 40)

    def describe(self, frame: Frame, rect: Rect) -> Part:
        return Part(Role.FIELD, self._placeholder, rect, value=self.typed.text)

    def activate(self) -> Reply:
        return self._on_enter()

    def wants(self, command: Command) -> bool:
        return self._is_main and isinstance(command, Text) and bool(command.text.strip())

    def handle(self, command: Command, rect: Rect) -> Reply:
        if isinstance(command, Click) or self.typed.edit(command):
            return HANDLED
        return HANDLED if self._has_caret_keys and self.typed.move_caret(command) else None

    def place(self, frame: Frame, rect: Rect) -> None:
        focused = frame.add_control(self, rect)
        if focused or (self._is_main and frame.text_field is None):
            frame.text_field = rect
        if not focused:
            self.typed.composing = ""
        self._has_caret_keys, (left, selected) = not frame.on_pad, self.typed.shown
        halves = left, self.typed.halves[1]
        frame.draw(rect, _paint_field, halves, selected, self._placeholder, focused)


def _paint_field(
    canvas: Canvas, rect: Rect, halves: tuple[str, str], selected: bool, hint: str, focused: bool
) -> None:
    frames.well(canvas, rect, INK)
    x, y = rect.x + 12, rect.centery - 7
    text, right = halves
    if not text + right:
        canvas.text(hint, (x + 14 * focused, y), TEXT.tinted(DIM), width=rect.w - 38)
    text = canvas.tail(text, rect.w - 40 - min(canvas.measure(right), rect.w // 3))
    if focused and selected:
        canvas.fill(frames.SELECTION, (x - 3, y - 6, canvas.measure(text) + 8, 26))
    end = canvas.text(text, (x, y))
    if right:
        canvas.text(right, (end + 6, y), width=rect.right - end - 18)
    if focused:
        frames.outline(canvas, rect, AMBER)
        caret = (end + 2, y - 3, 2, 20) if right else (end + 4 * bool(text), y - 3, 8, 20)
        canvas.fill(AMBER, caret)
