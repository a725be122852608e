"""The plain copies: highscores.json, and a journal in games/ for each game.

They are written after the database, and not through to the disk: they can be made again.
"""

import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import astuple

from game.errors import InputError
from game.files.documents import read_document
from game.files.fields import JsonObject, encode_json
from game.files.writing import remove, write_atomically
from game.highscore.file import load_lists
from game.highscore.lists import Lists
from game.store import entries, games
from game.store.backups import BACKUPS
from game.store.database import Database

HIGHSCORES = "highscores.json"
GAMES = "games"

# A sync tool adds a dot or a space, or like OneDrive the computer's name. A key has capitals only
# in a checksum of eight digits.
_JOURNAL = re.compile(
    r"([0-9]{1,18})-([0-9A-Za-z_-]{1,64}?)"
    r"([. ].+|-(?![0-9A-F]{8}-)[0-9a-z]*[A-Z].*)?\.jsonl(\.tmp)?"
)
_OWN = f"{games.WITH_NAMES} WHERE is_own AND setup IS NOT NULL"


class JournalFile(NamedTuple):
    number: int
    key: str
    path: Path
    is_stray: bool  # half written, set aside or made by a sync tool


def journal_files(folder: Path) -> list[JournalFile]:
    """All that lie in games/ or below it, the oldest first."""
    found = []
    for parent, _folders, names in os.walk(folder / GAMES):
        for it in filter(None, map(_JOURNAL.fullmatch, names)):
            found.append(JournalFile(int(it[1]), it[2], Path(parent, it[0]), any(it.group(3, 4))))
    return sorted(found)


def has_later_journal(db: Database, folder: Path, since: int) -> bool:
    """Whether a game was saved after the database's last one, and after this time in ns."""
    number = f"{1 + (db.value('SELECT max(number) FROM games') or 0):06}-"
    with suppress(OSError):
        names = [it for it in os.listdir(folder / GAMES) if it.startswith(number)]  # noqa: PTH208
        return any((folder / GAMES / it).stat().st_mtime_ns > since for it in names)
    return False


def journal_path(folder: Path, row: sqlite3.Row) -> Path:
    return folder / GAMES / f"{row['number']:06}-{row['key']}.jsonl"


def read_journal(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def count_actions(journal: bytes | None) -> int:
    """Without replaying it. It is -1 if there is no journal."""
    return -1 if journal is None else journal.count(b'"do"')


def write_changed(db: Database, folder: Path, since: int) -> None:
    """Write the copies of what has changed after this version."""
    for row in db.rows(f"{_OWN} AND games.version > ?", since):
        _write_journal(folder, row)
    newer = "SELECT 1 FROM entries WHERE version > ? UNION SELECT 1 FROM players WHERE version > ?"
    if db.row(newer, since, since):
        _write_lists(db, folder)


def write_all(db: Database, folder: Path) -> None:
    """Write each copy that is missing or behind, or that may name a player who was removed."""
    files: dict[str, list[JournalFile]] = {}
    for file in journal_files(folder):
        files.setdefault(file.key, []).append(file)
    nameless = set(db.column("SELECT id FROM players WHERE is_removed"))
    for row in db.rows(_OWN):
        path, is_nameless = journal_path(folder, row), bool({row["amber"], row["blue"]} & nameless)
        text = read_journal(path)
        # It has earlier names if somebody else has signed its win.
        names = (encode_json(it) for it in (row["name0"], row["name1"]) if it)
        names_others = nameless and any(it not in (text or b"") for it in names)
        if is_nameless or names_others or count_actions(text) != row["length"]:
            _write_journal(folder, row)
        for other in files.get(row["key"], ()):
            if other.path != path and (is_nameless or not other.is_stray):
                remove(other.path)
    _write_lists(db, folder)
    for path in (folder / BACKUPS).glob("highscores.old-*.json") if nameless else ():
        with suppress(InputError):  # A damaged file stays as it is.
            _take_removed_names_out(db, path)


def _take_removed_names_out(db: Database, path: Path) -> None:
    """Old lists never rotate out as the other backups do, so a removal has to reach them."""
    old = load_lists(read_document(path, JsonObject) or {})
    gone = set(
        db.column("SELECT e.id FROM entries e JOIN players p ON p.id = player AND p.is_removed")
    )
    parts = (tuple(it for it in part if it.id not in gone) for part in astuple(old))
    write_atomically(path, entries.lists_as_file(db, Lists(*parts)))


def _write_journal(folder: Path, row: sqlite3.Row) -> None:
    write_atomically(journal_path(folder, row), games.journal_of(row), durably=False)


def _write_lists(db: Database, folder: Path) -> None:
    write_atomically(folder / HIGHSCORES, entries.lists_as_file(db), durably=False)
