"""Spelling a name on the letter grid: the base of name entry, and a dialog for other names."""

from abc import ABC, abstractmethod

from pygame import Rect

from game.i18n import _
from game.ui.canvas import Canvas
from game.ui.commands import STEPS, Command, Hover, Key, Text
from game.ui.context import Context
from game.ui.navigation import Go, Push, Reply
from game.ui.scene import Scene
from game.ui.scenes.dialogs import centred, draw_dialog
from game.ui.widgets.buttons import BigButton
from game.ui.widgets.control import Control
from game.ui.widgets.text_entry import TextField, Typed, draw_large_field, letter_grid


class Speller(Scene, ABC):
    def __init__(self, context: Context, name: str, corner: tuple[int, int]) -> None:
        """`corner` is that of the field; the grid is below it."""
        super().__init__(context)
        self.typed = Typed(name, context.window.paste)
        self.focus = "ok"
        self._corner = corner
        self._steering = False  # with the arrow keys, so that Enter takes the letter
        self._typing = False

    @abstractmethod
    def confirm(self) -> Reply: ...

    def controls(self) -> list[Control]:
        return letter_grid((self._corner[0], self._corner[1] + 88), self.typed, self.confirm)

    def handle(self, command: Command) -> Reply:
        on_pad = self.context.on_pad
        if on_pad and command is Key.BACK and self.typed.text:
            command = Key.ERASE
        if self.typed.edit(command):
            if isinstance(command, Text):
                self.focus, self._steering = "ok", False
                self._typing = True
            return None
        # Meant for a caret, these would turn the next Enter into DELETE.
        if self._typing and self.focus == "ok" and not on_pad and command in (Key.LEFT, Key.RIGHT):
            return None
        if command in STEPS or command in (Key.NEXT, Key.PREVIOUS) or isinstance(command, Hover):
            self._steering = not isinstance(command, Hover)
        if command is (Key.MENU if on_pad else Key.CONFIRM) and (on_pad or not self._steering):
            return self.confirm()
        return super().handle(command)

    def _caret(self) -> bool:
        return not self.context.motion or self.context.time % 1 < 0.6

    def look(self) -> bool:
        return self._caret()

    def paint_field(self, canvas: Canvas) -> None:
        draw_large_field(canvas, Rect(self._corner, (558, 74)), self.typed, self._caret())


class NamePrompt(Speller):
    covers_all = False
    _RECT = centred(600, 446)

    def __init__(self, context: Context, target: Typed) -> None:
        super().__init__(context, target.text, (self._RECT.x + 21, self._RECT.y + 58))
        self._target = target

    def confirm(self) -> Reply:
        self._target.text = self.typed.text
        return Go.BACK

    def paint(self, canvas: Canvas) -> None:
        draw_dialog(canvas, self._RECT, _("Enter your name"))
        self.paint_field(canvas)


def name_controls(
    scene: Scene, name: str, rect: Rect, typed: Typed, placeholder: str, then: str
) -> list[Control]:
    """A field for typing a name, with a button for the letter grid. Enter goes on to `then`."""

    def spell() -> Reply:
        return Push(NamePrompt(scene.context, typed))

    def go_on() -> Reply:
        if scene.context.on_pad:
            return spell()
        scene.focus = then
        return None

    field = Rect(rect.x, rect.y, rect.w - 88, rect.h)
    return [
        TextField(name, field, typed, go_on, placeholder),
        BigButton(f"{name}-grid", Rect(field.right + 8, rect.y, 80, rect.h), "ABC", spell),
    ]
