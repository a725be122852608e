"""backups/: a few whole copies of the database, and the rows that have changed since the newest.

Together they hold all that the database holds, so losing any one file loses nothing.
"""

import re
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from game.files.writing import remove, write_atomically
from game.store.database import Database
from game.store.schema import APPLICATION_ID, FORMAT, tables

BACKUPS = "backups"
RECENT = "recent.db"
KEPT = 5

_MOST_RECENT_CHANGES = 2000  # so that RECENT, which is written after each, stays small
_WHOLE = re.compile(r"([0-9]{6,})-.+\.db")


class Seal(NamedTuple):
    """What the folder was like after the last save that got to its end. RECENT holds it."""

    files: str  # the sizes and times of the files that were written
    clock: int  # the database's
    whole: str  # the name of the newest whole backup
    base: int  # that backup's clock
    had_settings: bool


def read_seal(folder: Path) -> Seal | None:
    with suppress(InputError, OSError), Database.at(folder / BACKUPS / RECENT, "ro", 0) as recent:
        row = recent.row(f"SELECT {', '.join(Seal._fields)} FROM seal")
        if row and list(map(type, row)) == [str, int, str, int, int]:
            return Seal(*row)
    return None


def whole_backups(folder: Path) -> list[Path]:
    """The newest first. They are numbered, because the date in their names may be wrong."""
    paths = (it for it in (folder / BACKUPS).glob("*.db") if _WHOLE.fullmatch(it.name))
    return sorted(paths, key=lambda it: (_number(it), it.name), reverse=True)


def is_automatic(name: str) -> bool:
    """Whether a file of this name in backups/ is replaced or deleted in time."""
    return bool(_WHOLE.fullmatch(name)) or name.startswith("recent")


def _number(path: Path) -> int:
    return int(path.name.partition("-")[0])


def is_due(db: Database, seal: Seal) -> bool:
    changes = (db.clock >> 32) - (seal.base >> 32)
    return not seal.whole.endswith(f"{date.today()}.db") or changes > _MOST_RECENT_CHANGES


def write_whole(db: Database, folder: Path) -> str:
    """Write today's backup, and delete the oldest. Returns its name."""
    before, today = whole_backups(folder), f"-{date.today()}.db"
    number = _number(before[0]) + (not before[0].name.endswith(today)) if before else 1
    write_backup(db, path := folder / BACKUPS / f"{number:06}{today}")
    for old in whole_backups(folder)[KEPT:]:
        remove(old)
    return path.name


def write_backup(db: Database, path: Path, *, privately: bool = False) -> None:
    with db.mutex:
        data = db.connection.serialize()
    write_atomically(path, data, privately=privately)


def write_recent(db: Database, folder: Path, seal: Seal) -> None:
    with closing(Database.blank().connection) as recent:
        recent.executescript(
            f"PRAGMA page_size = 1024; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {FORMAT}; CREATE TABLE clock AS SELECT {seal.clock} AS version;"
            f"CREATE TABLE seal ({', '.join(Seal._fields)});"
        )
        recent.execute("INSERT INTO seal VALUES (?, ?, ?, ?, ?)", seal)
        for name in tables():
            if rows := db.rows(f"SELECT * FROM {name} WHERE version > ?", seal.base):
                columns = rows[0].keys()
                recent.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
                marks = ", ".join("?" * len(columns))
                recent.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)
        write_atomically(folder / BACKUPS / RECENT, recent.serialize(), durably=False)
