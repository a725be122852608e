"""What the analysis board saves and keeps."""

from pathlib import Path

from game.engine import Board, InputError
from game.engine.move_lists import read_tree
from game.engine.variations import Variations
from game.files.os_errors import describe
from game.files.writing import unused_name, write_atomically
from game.play.journals import new_key
from game.store.folder import DataFolder


def save_study(tree: Variations, folder: Path) -> Path:
    """Under a name that is still free."""
    path = unused_name(folder / "fourfall.txt", "analysis")
    try:
        write_atomically(path, f"{tree}\n".encode())
    except OSError as error:
        raise InputError(f"{path}: {describe(error)}") from None
    return path


class LastStudy:
    """The analysis board as it was left."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        row = folder.db.row("SELECT id, text FROM studies ORDER BY version DESC LIMIT 1")
        self._id, self._text = map(str, row or (new_key(), ""))

    def tree(self) -> Variations:
        try:
            return read_tree(self._text)
        except InputError:
            return Variations(Board())

    def keep(self, tree: Variations) -> None:
        if (text := str(tree)) != self._text:
            self._text = text
            self._folder.change(lambda db: db.put("studies", id=self._id, text=text))
