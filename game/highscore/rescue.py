"""Scores that highscores.json would not take before the game ended, kept for the next start."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial, reduce

from game.errors import InputError
from game.highscore.file import HIGHSCORES
from game.highscore.lists import Entry, Lists
from game.storage.document import Document
from game.storage.files import write_atomically
from game.storage.folder import DataFolder
from game.storage.games import new_key


def save_for_next_start(folder: DataFolder, entries: Sequence[Entry]) -> None:
    # Beside the journals, because that may be writable when the folder above it is not.
    path = folder.path / "games" / f"scores-{new_key()}.json"
    with suppress(OSError):  # the player has been told that saving fails
        write_atomically(path, HIGHSCORES.encode(Lists().adding(*entries)))


def enter_rescued(folder: DataFolder, scores: Document[Lists]) -> None:
    with suppress(OSError):
        for path in sorted((folder.path / "games").glob("scores-*.json")):
            with suppress(InputError):
                lists = HIGHSCORES.read(path) or Lists()
                scores.update(partial(reduce, Lists.signing, lists.entries()))
                if scores.is_saved:
                    path.unlink()
