"""The dialog in which a study's name or a comment is typed."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Action, Button, Node, Paragraph, Reply, Row, TextField, Typed
from game.ui.paint.theme import QUIET
from game.ui.screen import Cover, Go, Push, Screen
from game.ui.widgets.dialogs import Question, dialog
from game.ui.widgets.spelling import NamePrompt

_LONGEST_TEXT = 300  # characters that can be typed


class TextPrompt(Screen):
    """The text is kept however the dialog closes, unless the player chooses to discard it."""

    cover = Cover.DIMS

    def __init__(
        self, context: Context, title: str, text: str, keep: Callable[[str], None]
    ) -> None:
        super().__init__(context)
        self._title, self._before, self._keep = title, text, keep
        self._typed = Typed(text, context.window.paste, _LONGEST_TEXT + len(text), selected=False)
        self.focus = "spell" if context.on_pad else "text"

    def view(self) -> Node:
        typed, done = self._typed, super().back
        spell = partial(NamePrompt, self.context, "", self._add_word, self._title)
        tools = (
            Action("spell", _("Spell a word"), lambda: Push(spell())),
            Action("clear", _("Clear"), partial(typed.replace, "")),
        )
        return dialog(
            self._title,
            Paragraph(typed.text[-_LONGEST_TEXT:], QUIET) if len(typed.text) > 50 else None,
            TextField("text", typed, done, main=True),
            Row(*map(Button, tools)),
            buttons=[Action("ok", _("OK"), done), Action("cancel", _("Cancel"), self.back)],
        )

    def back(self) -> Reply:
        if self._typed.text == self._before:
            return Go.BACK
        keep = Action("yes", _("Keep"), super().back)
        discard = Action("discard", _("Discard"), self._discard)
        question = Question(self.context, self._title, _("Keep your changes?"), discard, keep)
        question.focus = "yes"
        return Push(question)

    def close(self) -> None:
        if self._typed.text != self._before:
            self._keep(self._typed.text)

    def _discard(self) -> Reply:
        self._typed.text = self._before
        return Go.BACK

    def _add_word(self, word: str) -> None:
        self._typed.selected = False  # or the word would replace the whole text
        self._typed.add(" " + word)
