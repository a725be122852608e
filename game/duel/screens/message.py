"""The dialog in which the two players write to each other."""

import sys
from functools import partial

from game.duel.mode import Duel
from game.duel.protocol.message import MAX_TEXT
from game.i18n import N_, _, columns
from game.ui.context import Context
from game.ui.kit import Action, Button, Cursor, Grid, Node, Page, Paragraph, Reply, TextField, Typed
from game.ui.kit.lists import PAGE_ROW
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
_MOST_ROWS = 8
_ROW_LETTERS = 44  # About so many fit in a row.


class MessageDialog(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, duel: Duel) -> None:
        super().__init__(context)
        self._duel, self.focus = duel, "phrase0" if context.on_pad else "text"
        self._typed = Typed("", context.window.paste, limit=MAX_TEXT)
        self._cursor = Cursor()
        self._blocks: list[Node] = []

    def update(self, dt: float) -> Reply:
        if not self._duel.can_chat and self.focus != "history":
            self.focus = "ok"
        return None

    def _send(self, text: str | None = None) -> Reply:
        self._duel.chat(self._typed.text if text is None else text)
        return Go.BACK

    def _history(self) -> Node | None:
        """Show all that was written, whole. A new message scrolls it to the end."""
        lines = [f"{name}: {text}" for name, text in self._duel.chat_lines]
        if len(lines) != len(self._blocks):
            self._blocks = [Paragraph(line, Style(SKY), leading=PAGE_ROW) for line in lines]
            self._cursor.top = sys.maxsize
        rows = min(_MOST_ROWS, sum(1 + columns(line) // _ROW_LETTERS for line in lines))
        page = Page("history", self._cursor, self._blocks)
        return page.high(rows * PAGE_ROW + 12) if lines else None

    def view(self) -> Node:
        if not self._duel.can_chat:
            return dialog(_("Message"), self._history(), buttons=[Action("ok", _("OK"), self.back)])
        phrases = [
            Button(Action(f"phrase{n}", text, partial(self._send, text)))
            for n, text in enumerate(map(_, _PHRASES))
        ]
        answers = Action("ok", _("Send"), self._send), Action("cancel", _("Cancel"), self.back)
        return dialog(
            _("Message"),
            self._history(),
            TextField("text", self._typed, self._send, _("Type a few words"), main=True),
            Grid(phrases, 2).high(128),
            buttons=answers,
        )
