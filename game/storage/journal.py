"""The open journal of one game."""

from pathlib import Path

from game.engine.actions import Action
from game.engine.match import Match
from game.storage.folder import DataFolder
from game.storage.lines import LineFile
from game.storage.locks import Lock
from game.storage.records import dump_action, dump_match


def key_of(path: Path) -> str:
    """What identifies a journal: its file is `NUMBER-KEY.jsonl`, and the number may change."""
    return path.stem.partition("-")[2]


class Journal:
    """Held by one running copy at a time. Get one from the GameStore."""

    def __init__(
        self, folder: DataFolder, path: Path, lock: Lock, match: Match, stored: bytes = b""
    ) -> None:
        self.key = key_of(path)
        self.match = match
        self._folder = folder
        self._lock = lock
        self._file = LineFile(path, dump_match(match), stored)
        self.flush()

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def is_saved(self) -> bool:
        return self._file.is_saved

    def add(self, action: Action) -> None:
        """Check, apply and save the action. Raises InputError if the rules forbid it."""
        self.match = self.match.apply(action)
        try:
            self._file.add(dump_action(action))
        except OSError as error:
            self._folder.tell_cannot_save(error)

    def close(self) -> None:
        self.flush()
        if self.is_saved:
            self._lock.release()
        else:
            self._folder.overdue.append(self.close)

    def flush(self) -> None:
        try:
            self._file.flush()
        except OSError as error:
            self._folder.tell_cannot_save(error)
