"""What the analysis board saves and keeps."""

from dataclasses import dataclass
from pathlib import Path

from game.engine import Board, InputError
from game.engine.move_lists import read_tree
from game.engine.variations import Variations
from game.files.os_errors import describe
from game.files.schema import Schema
from game.files.writing import unused_name, write_atomically
from game.store.document import Document
from game.store.folder import DataFolder


def save_study(tree: Variations, folder: Path) -> Path:
    """Under a name that is still free."""
    path = unused_name(folder / "fourfall.txt", "analysis")
    try:
        write_atomically(path, f"{tree}\n".encode())
    except OSError as error:
        raise InputError(f"{path}: {describe(error)}") from None
    return path


@dataclass(frozen=True)
class _Kept:
    text: str = ""


class LastStudy:
    """The analysis board as it was left."""

    def __init__(self, folder: DataFolder) -> None:
        self._document = Document(folder, Schema("analysis", 1, _Kept))

    def tree(self) -> Variations:
        try:
            return read_tree(self._document.value.text)
        except InputError:
            return Variations(Board())

    def keep(self, tree: Variations) -> None:
        if (kept := _Kept(str(tree))) != self._document.value:
            self._document.update(lambda _before: kept)
