"""The dialog that copies a game or a study, or saves it as text, a picture or an animation."""

from functools import partial
from pathlib import Path

from game.engine.variations import Variations
from game.files.writing import unused_name
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Action, Button, Node, Reply
from game.ui.screen import Cover, PopThen, Push, Screen
from game.ui.widgets.browser import Browser
from game.ui.widgets.dialogs import dialog, tell
from game.ui.widgets.export import save_game
from game.ui.widgets.working import patiently


class ShareScreen(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, tree: Variations) -> None:
        """The picture is of the position at the tree's cursor."""
        super().__init__(context)
        self._tree, self.focus = tree, "copy"

    def view(self) -> Node:
        kinds = {
            "txt": _("Save as text, with marks and comments"),
            "png": _("Save a picture of this position"),
            "gif": _("Save a GIF of the whole line"),
        }
        actions = [Action("copy", _("Copy, with marks and comments"), self._copy)]
        actions += [Action(kind, label, partial(self._ask, kind)) for kind, label in kinds.items()]
        choices = (Button(it._replace(run=partial(PopThen, it.run))) for it in actions)
        cancel = Action("cancel", _("Cancel"), self.back)
        return dialog(_("Share"), *choices, buttons=[cancel], width=620)

    def _copy(self) -> Reply:
        self.context.window.copy(str(self._tree))
        return tell(self.context, _("Share"), _("It is on the clipboard."))

    def _ask(self, kind: str) -> Reply:
        return Push(Browser(self.context, _("Save to a folder"), partial(self._save, kind)))

    def _save(self, kind: str, folder: Path) -> Reply:
        tree, file = self._tree, unused_name(folder / f"fourfall.{kind}", "game")
        said = _("Saved as {file}.").format(file=file)
        save = partial(save_game, tree, file, tree.path if kind == "png" else tree.line)
        return patiently(self.context, save, lambda _none: tell(self.context, _("Share"), said))
