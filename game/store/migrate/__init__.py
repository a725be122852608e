"""The files of releases 1.0 and 1.1, and plain copies, as rows to merge. Only this knows them.

The same files always give the same rows, so two copies of one old folder can each migrate by
themselves and be merged later. Their versions lie below every change made in a database.
"""

import hashlib
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec

from game.files.documents import dump_document
from game.files.writing import remove, write_atomically
from game.store import players
from game.store.copies import GAMES, HIGHSCORES
from game.store.database import Database
from game.store.settings import SETTINGS_FILE

_OLD_FILE = re.compile(
    r"((progress|records|recent|profiles|arcade|analysis|leagues)(\..+)?"
    r"|(highscores|settings)\.(copy|old-[0-9]+|damaged-[0-9]+).*)\.json(\.tmp)?"
)
_OLD_BELOW = ("games/*.ndjson*", "games/*.json", "duels/*.jsonl")
_LEDGERS = ("ledger.ndjson", "ledger.copy.ndjson")


def has_old_files(folder: Path, names: Sequence[str]) -> bool:
    """A quick look, for every start. `names` are those in the folder."""
    is_ledger_back = any((folder / GAMES / name).exists() for name in _LEDGERS)
    # Somebody who had only invited a friend has no other file.
    has_duel = "duels" in names and any(folder.glob("duels/*.jsonl"))
    return is_ledger_back or has_duel or any(map(_OLD_FILE.fullmatch, names))


class OldFiles:
    """What a folder holds outside its database."""

    def __init__(self, folder: Path, known: Database) -> None:
        """`known` is the folder's database. It is not changed."""
        from game.store.migrate.reader import Reader  # here, because most starts need none of it

        self._folder, self._known = folder, known
        paths = [it for it in folder.glob("*.json*") if _OLD_FILE.fullmatch(it.name)]
        paths += [it for pattern in _OLD_BELOW for it in folder.glob(pattern)]
        self._paths = sorted(filter(Path.is_file, paths))
        digests = [_digest(path) for path in self._paths]
        # A migration that was killed after its commit has left only files to clear away.
        self.is_of_a_release = not set(digests) <= set(known.column("SELECT digest FROM migrated"))
        self._name = hashlib.sha256("".join(digests).encode()).hexdigest()[:6]
        self._reader = reader = Reader(folder)
        self.rows = reader.release(digests) if self.is_of_a_release else reader.plain_copies(known)
        self.notices = reader.notices
        if self.is_of_a_release and known.row("SELECT 1 FROM players WHERE is_removed"):
            # An earlier release has run here again, and has taken their stand-in for a player.
            players.remove(self.rows, players.NO_NAME)

    def keep_in(self, backups: Path) -> None:
        """Copy there what will be overwritten: an old folder whole, or else the damaged files."""
        if self.is_of_a_release:
            target = backups / f"release-{self._reader.release_number}-{self._name}"
            if (self._folder / GAMES).is_dir():
                shutil.copytree(self._folder / GAMES, target / GAMES, dirs_exist_ok=True)
            rewritten = (self._folder / name for name in (HIGHSCORES, SETTINGS_FILE))
            for path in (*self._paths, *filter(Path.is_file, rewritten)):
                write_atomically(target / path.relative_to(self._folder), path.read_bytes())
        else:
            for path in self._reader.damaged:
                backups.mkdir(exist_ok=True)
                name = f"{path.stem}.damaged-{_digest(path)[:6]}{path.suffix}"
                shutil.copyfile(path, backups / name)

    def clear_away(self) -> None:
        """Once the rows are safe in the database."""
        if not self._paths:
            return
        if settings := self._reader.new_settings(self._known):
            write_atomically(
                self._folder / SETTINGS_FILE, dump_document(msgspec.to_builtins(settings))
            )
        shutil.rmtree(self._folder / "reviews", ignore_errors=True)
        for path in self._paths:
            remove(path)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
