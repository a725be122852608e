"""What the commands that show or edit the saves share."""

import sys

from game.errors import GameError, InputError
from game.i18n import _, pgettext
from game.play.saves import Saves
from game.store.folder import DataFolder


def open_saves(folder: DataFolder) -> Saves:
    """Unlike a game, such a command fails if the saves cannot be read."""
    if folder.path.is_file():
        raise InputError(_("{path} is a file, not a data folder").format(path=folder.path))
    if folder.db and not folder.is_readable:
        raise GameError(_("the saved games cannot be read"))
    return Saves(folder)


def confirm(question: str) -> None:
    """At a terminal, go on only after a yes. A script is not asked."""
    if sys.stdin.isatty():
        print(question, _("[y/n]"), end=" ", file=sys.stderr, flush=True)
        # Translators: the letter that is typed for yes.
        if sys.stdin.readline().strip().lower()[:1] not in ("y", pgettext("answer", "y")):
            raise GameError(_("nothing was changed"))
