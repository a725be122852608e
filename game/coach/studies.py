"""What the analysis board reads and writes: a list of moves with variations, from any position."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.engine import Board, InputError
from game.engine.notation import MAX_TEXT_LENGTH, parse_variations
from game.engine.positions import parse_position
from game.engine.variations import Variations
from game.files.os_errors import describe
from game.files.schema import Schema
from game.files.text import decode, read_limited, reading
from game.files.writing import unused_name, write_atomically
from game.i18n import _
from game.play.game_files import LoadedGame, load_game_bytes, load_game_text
from game.store.document import Document
from game.store.folder import DataFolder
from game.store.games import MAX_JOURNAL_SIZE

_AFTER_A_POSITION = re.compile(r"#|[a-d]?[1-9]", re.IGNORECASE)  # a comment, a peg or a number
_LEAST_COMMAS = 6  # of its 12, so that a position with a slip in it is refused as a position


class Loaded(NamedTuple):
    tree: Variations
    notes: list[str]  # for the player


def study_from_text(text: str) -> Loaded:
    """A position, a list of moves, or a position and the moves from it. Raises InputError."""
    lines = text.splitlines() if len(text) <= MAX_TEXT_LENGTH else []
    for number, line in enumerate(lines):
        head = _AFTER_A_POSITION.split(line, maxsplit=1)[0]
        if "/" in head and head.count(",") >= _LEAST_COMMAS:
            start = parse_position(head)
            if any(parse_variations("\n".join(lines[:number]))):
                raise InputError(_("a position must stand above the moves that go on from it"))
            # Blank lines in place of those above keep the line numbers in messages right.
            moves = "\n".join([*[""] * number, line.removeprefix(head), *lines[number + 1 :]])
            return Loaded(Variations(start, parse_variations(moves, start)), [])
    return _of_game(load_game_text(text))


def study_from_file(path: Path) -> Loaded:
    with reading(path):
        data = read_limited(path, MAX_JOURNAL_SIZE)
        if path.suffix.lower() == ".jsonl":
            return _of_game(load_game_bytes(data))
        return study_from_text(decode(data))


def save_study(tree: Variations, folder: Path) -> Path:
    """Under a name that is still free."""
    path = unused_name(folder / "fourfall.txt", "analysis")
    try:
        write_atomically(path, f"{tree}\n".encode())
    except OSError as error:
        raise InputError(f"{path}: {describe(error)}") from None
    return path


def _of_game(game: LoadedGame) -> Loaded:
    if not game.match.moves:
        raise InputError(_("there are no moves and no position in it"))
    return Loaded(Variations(Board(), game.lines), game.notes)


@dataclass(frozen=True)
class _Kept:
    text: str = ""


class LastStudy:
    """The analysis board as it was left."""

    def __init__(self, folder: DataFolder) -> None:
        self._document = Document(folder, Schema("analysis", 1, _Kept))

    def tree(self) -> Variations:
        try:
            return study_from_text(self._document.value.text).tree
        except InputError:
            return Variations(Board())

    def keep(self, tree: Variations) -> None:
        if (kept := _Kept(str(tree))) != self._document.value:
            self._document.update(lambda _before: kept)
