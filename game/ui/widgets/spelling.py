"""Spelling a name on a grid of letters, which mouse and pad can do alone."""

import unicodedata
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine.names import MAX_NAME_LENGTH
from game.i18n import _, language, pgettext
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Act,
    Action,
    BigButton,
    Button,
    Column,
    Frame,
    Grid,
    Node,
    Reply,
    Row,
    TextField,
    Typed,
)
from game.ui.kit.buttons import Face
from game.ui.kit.text import paint_text
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, INK, SLATE, WHITE, Style
from game.ui.platform.commands import STEPS, Command, Hover, Key, Text
from game.ui.platform.reader import Role
from game.ui.screen import Cover, PopThen, Push, Screen
from game.ui.widgets.dialogs import Question, dialog

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜß0123456789"
_SMALL_LETTERS = "abcdefghijklmnopqrstuvwxyzäöü-.,:!?'*/()"
_HIRAGANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねの"
    "はひふへほまみむめもやゆよわをらりるれろんー゛゜小"
)
_KATAKANA = "".join(chr(ord(it) + 0x60) if "ぁ" <= it <= "ゖ" else it for it in _HIRAGANA)
# These three tiles change the last kana: they give it a voicing mark, or make it small.
_VOICING = {"゛": "\u3099", "゜": "\u309a"}
_HAS_SMALL_FORM = "あいうえおつやゆよわアイウエオツヤユヨワ"


class Speller:
    """A large field above the letters. Its screen gives it the first say on each command."""

    def __init__(
        self, screen: Screen, name: str, confirm: Act, limit: int = MAX_NAME_LENGTH
    ) -> None:
        self.typed = Typed(name, screen.context.window.paste, limit)
        self._screen, self._confirm = screen, confirm
        self._is_steering = False  # with the arrow keys, so that Enter takes the letter
        self._is_typing = False
        self._alphabets = [_HIRAGANA, _KATAKANA, _LETTERS] if language() == "ja" else [_LETTERS]
        if limit > MAX_NAME_LENGTH:  # for a sentence or an order
            self._alphabets.append(_SMALL_LETTERS)
        # On a pad, one more press must not confirm an empty name.
        screen.focus = self._alphabets[0][0] if screen.context.on_pad and not name else "ok"

    def _add(self, char: str) -> None:
        typed, last = self.typed, self.typed.text[-1:]
        if char in _VOICING:
            changed = unicodedata.normalize("NFC", last + _VOICING[char])
        elif char == "小":
            changed = chr(ord(last) - 1) if last and last in _HAS_SMALL_FORM else last
        else:
            typed.add(char)
            return
        if last and len(changed) == 1:
            typed.text, typed.selected = typed.text[:-1] + changed, False

    def _turn_alphabet(self) -> None:
        self._alphabets.append(self._alphabets.pop(0))

    def node(self) -> Node:
        context, typed = self._screen.context, self.typed
        letters = [_Tile(Action(it, it, partial(self._add, it))) for it in self._alphabets[0]]
        following = self._alphabets[1 % len(self._alphabets)]
        turn = Action("alphabet", following[:3], self._turn_alphabet)
        space = Action("space", pgettext("letter grid", "SPACE"), partial(typed.add, " "))
        last_row = Row(
            _Tile(turn).grow(3) if len(self._alphabets) > 1 else None,
            _Tile(space).grow(4),
            _Tile(Action("erase", pgettext("letter grid", "DELETE"), typed.erase)).grow(3),
            _Tile(Action("ok", _("OK"), self._confirm), chosen=True).grow(3),
            gap=4,
        )
        field = _LargeField(typed, caret=not context.motion or context.time % 1 < 0.6)
        keys = Column(Grid(letters, 10).grow(4).high(12), last_row.grow(), gap=4)
        return Column(field, keys.high(276).grow(), gap=14)

    def handle(self, command: Command) -> Reply:
        screen, on_pad = self._screen, self._screen.context.on_pad
        if on_pad and command is Key.BACK and self.typed.text:
            command = Key.ERASE
        if self.typed.edit(command):
            if isinstance(command, Text):
                screen.focus, self._is_steering, self._is_typing = "ok", False, True
            return HANDLED
        # Meant for a caret, these would turn the next Enter into DELETE.
        is_caret_key = command in (Key.LEFT, Key.RIGHT) and not on_pad
        if is_caret_key and self._is_typing and screen.focus == "ok":
            return HANDLED
        if command in (*STEPS, Key.NEXT, Key.PREVIOUS) or isinstance(command, Hover):
            self._is_steering = not isinstance(command, Hover)
        if command is (Key.MENU if on_pad else Key.CONFIRM) and (on_pad or not self._is_steering):
            return self._confirm() or HANDLED
        return None


class _Tile(Button):
    margin = 14

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        style = Style(size=3, bold=True).tinted(face.paint_ground(canvas, rect))
        if face.focused:
            canvas.outline(WHITE, rect)
        paint_text(canvas, rect.inflate(-12, 0), face.label, style, "centre")


class _LargeField(Node):
    height = 74

    def __init__(self, typed: Typed, *, caret: bool) -> None:
        self._typed, self._caret = typed, caret

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.text_field, typed = rect, self._typed
        frame.describe(Role.TEXT, typed.text, rect, is_news=True)
        frame.draw(rect, _paint_field, *typed.shown, len(typed.text), typed.limit, self._caret)


def _paint_field(
    canvas: Canvas, rect: Rect, text: str, selected: bool, used: int, limit: int, caret: bool
) -> None:
    """Large letters on a row of slots, shrinking so that the name always shows whole."""
    frames.well(canvas, rect, INK)
    x, room = rect.x + 16, rect.w - 72
    text = text if limit <= MAX_NAME_LENGTH else canvas.tail(text, room * 0.85)
    sizes = (Style(size=size, bold=True) for size in (5, 4, 3))
    style = next((s for s in sizes if canvas.measure(text, s) <= room), Style(bold=True))
    y, height = rect.centery - 3.5 * style.size - 1, 7 * style.size
    if selected:
        width = min(room, canvas.measure(text, style))
        canvas.fill(frames.SELECTION, (x - 6, rect.y + 6, width + 12, rect.h - 20))
    end = canvas.text(text, (x, y), style, width=room, whole=True)
    if caret and not selected:
        canvas.fill(AMBER, (end + 6 * bool(text), y - 2, min(34, height), height + 4))
    slot = (rect.w - 28) / limit
    for index in range(limit if limit <= MAX_NAME_LENGTH else 0):
        canvas.fill(
            AMBER if index < used else SLATE, (x + index * slot, rect.bottom - 10, slot - 5, 2)
        )


class NamePrompt(Screen):
    cover = Cover.DIMS

    def __init__(
        self,
        context: Context,
        name: str,
        on_name: Callable[[str], Reply],
        title: str = "",
        limit: int = MAX_NAME_LENGTH,
    ) -> None:
        super().__init__(context)
        self._title, self._before = title or _("Enter your name"), name
        self._speller = Speller(
            self, name, lambda: PopThen(partial(on_name, self._speller.typed.text)), limit
        )

    def handle(self, command: Command) -> Reply:
        return self._speller.handle(command)

    def back(self) -> Reply:
        if self._speller.typed.text.strip() in ("", self._before):
            return super().back()
        answers = Action("no", _("Back"), lambda: None), Action("yes", _("Discard"), super().back)
        return Push(Question(self.context, self._title, _("Discard what you wrote?"), *answers))

    def view(self) -> Node:
        cancel = Action("cancel", _("Cancel"), self.back)
        return dialog(self._title, self._speller.node(), buttons=[cancel], width=600)


def spell_by_pad(screen: Screen, frame: Frame) -> Reply:
    """A pad cannot type, so it gets the letters for the field in focus. A folder is browsed for."""
    for field, _rect in frame.targets:
        if isinstance(field, TextField) and field.id == screen.focus and not field.typed.is_path:
            typed = field.typed
            title = _("Spell it") if typed.limit > MAX_NAME_LENGTH else ""
            return Push(NamePrompt(screen.context, typed.text, typed.replace, title, typed.limit))
    return None


def name_field(
    screen: Screen, id_: str, typed: Typed, placeholder: str, then: str, *, main: bool = True
) -> Node:
    """A field for typing a name, with a button for the letter grid. Enter goes on to `then`."""

    def spell() -> Reply:
        return Push(NamePrompt(screen.context, typed.text, typed.replace))

    def go_on() -> Reply:
        screen.focus = then
        return None

    grid = BigButton(Action(f"{id_}-grid", "ABC", spell, name=_("Spell it"))).wide(80).high(40)
    return Row(TextField(id_, typed, go_on, placeholder, main=main), grid)
