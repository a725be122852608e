"""The dialog in which the two players write to each other."""

from functools import partial

from game.duel.mode import Duel
from game.duel.protocol.message import MAX_TEXT
from game.engine.names import excerpt
from game.i18n import N_, _
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Button,
    Grid,
    Node,
    Paragraph,
    Reply,
    TextField,
    Typed,
    Well,
)
from game.ui.paint.theme import SKY, Style
from game.ui.screen import Cover, Go, Screen
from game.ui.widgets.dialogs import dialog

_PHRASES = (
    N_("Good luck!"),
    N_("Nice move."),
    N_("Oops."),
    N_("Back tomorrow."),
    N_("Well played!"),
    N_("Thanks for the game."),
)


class MessageDialog(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, duel: Duel) -> None:
        super().__init__(context)
        self._duel, self.focus = duel, "phrase0" if context.on_pad else "text"
        self._typed = Typed("", context.window.paste, limit=MAX_TEXT)

    def _send(self, text: str | None = None) -> Reply:
        self._duel.chat(self._typed.text if text is None else text)
        return Go.BACK

    def view(self) -> Node:
        lines = [f"{name}: {text}" for name, text in self._duel.chat_lines[-3:]]
        # The latest words are shown whole, and earlier ones as far as there is room.
        lines = [*(excerpt(it, 48) for it in lines[:-1]), *lines[-1:]]
        phrases = [
            Button(Action(f"phrase{n}", text, partial(self._send, text)))
            for n, text in enumerate(map(_, _PHRASES))
        ]
        answers = Action("ok", _("Send"), self._send), Action("cancel", _("Cancel"), self.back)
        return dialog(
            _("Message"),
            *([Well(Paragraph("\n".join(lines), Style(SKY)))] if lines else ()),
            TextField("text", self._typed, self._send, _("Type a few words"), main=True),
            Grid(phrases, 2).high(128),
            buttons=answers,
        )
