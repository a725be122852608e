"""The open journal of one game."""

from functools import reduce
from pathlib import Path

from game.engine.actions import Action
from game.engine.match import Match
from game.files.journal import dump_action, dump_match
from game.files.lines import LineFile
from game.files.locks import Lock
from game.patience import patience
from game.store.folder import DataFolder

_CLOSING_SECONDS = patience(0.25)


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
        self._is_closed = False
        self.flush()

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def is_saved(self) -> bool:
        return not self._folder.has_failed(self._write)

    def add(self, *actions: Action) -> None:
        """Check, apply and save them. Raises InputError, and adds none, if the rules forbid one."""
        self.match = reduce(Match.apply, actions, self.match)
        for action in actions:
            self._file.keep(dump_action(action))
        self.flush()

    def close(self) -> None:
        """The game stays held until all of it is saved."""
        self._is_closed = True
        self.flush()
        # The next screen may offer this game, which it can only do once the file is free.
        self._folder.wait_for(self._write, _CLOSING_SECONDS)

    def flush(self) -> None:
        self._folder.save(self._write)

    def _write(self) -> None:
        is_last = self._is_closed
        self._file.flush()
        if is_last:
            self._lock.release()
