"""Reading the other player's message, and writing one to go with the next move."""

from functools import partial

from game.duel.mode import Duel
from game.duel.protocol.message import MAX_TEXT
from game.i18n import N_, _
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Button,
    Grid,
    Heading,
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
        self._typed = Typed(duel.next_message, context.window.paste, limit=MAX_TEXT)

    def _keep(self, text: str | None = None) -> Reply:
        self._duel.next_message = (self._typed.text if text is None else text).strip()
        return Go.BACK

    def view(self) -> Node:
        status = self._duel.status
        heard = (Heading(status.peer_name or ""), Well(Paragraph(status.message, Style(SKY))))
        phrases = [
            Button(Action(f"phrase{n}", text, partial(self._keep, text)))
            for n, text in enumerate(map(_, _PHRASES))
        ]
        answers = Action("ok", _("OK"), self._keep), Action("cancel", _("Cancel"), self.back)
        return dialog(
            _("Message"),
            *(heard if status.message else ()),
            Heading(_("With your next move")),
            TextField("text", self._typed, self._keep, _("Type a few words"), main=True),
            Grid(phrases, 2).high(128),
            buttons=answers,
        )
