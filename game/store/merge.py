"""The one merge. In any order, or twice, it gives the same result."""

import sqlite3
import zlib
from collections import Counter

from game.feature import SqlTable
from game.i18n import _
from game.store.database import DamagedError, Database, checksum, plain_errors
from game.store.schema import tables

_NO_ACTIONS = zlib.compress(b"")


def check(db: Database) -> None:
    """Raises DamagedError unless every page and every row is sound. Do this before a merge."""
    with plain_errors():
        if db.value("PRAGMA integrity_check(1)") != "ok":
            raise DamagedError(_("it is no sound database"))
        db.define()
        if type(db.value("SELECT version FROM clock")) is not int:
            raise DamagedError(_("it is no sound database"))
        for table in tables().values():
            if any(checksum(row[:-1]) != row[-1] for row in _rows(db, table)):
                raise DamagedError(_("some of its contents have been changed"))


def merge(db: Database, source: Database) -> Counter[str]:
    """Take in what `source` has and `db` lacks. Returns how many rows that was, by table."""
    db.was_merged = True
    db.rows("UPDATE clock SET version = max(version, ?)", source.clock)
    _part_rivals(db, source)
    return +Counter({it.name: db.offer(it, _rows(source, it)) for it in tables().values()})


def _rows(db: Database, table: SqlTable) -> list[sqlite3.Row]:
    return db.rows(f"SELECT {', '.join(table.names)}, version, checksum FROM {table.name}")


def _part_rivals(db: Database, source: Database) -> None:
    """A game that was taken up on two machines, and ended differently on each, becomes two."""
    ended = "SELECT key, edition, length, version, checksum, actions FROM games WHERE has_ended"
    own = {row["key"]: row for row in db.rows(ended)}
    for theirs in source.rows(ended):
        ours = own.get(theirs["key"])
        if ours and ours["edition"] == theirs["edition"] and ours["actions"] != theirs["actions"]:
            sides = sorted([(ours, db), (theirs, source)], key=lambda it: it[0][2:5])
            shorter, longer = (zlib.decompress(row["actions"] or _NO_ACTIONS) for row, _db in sides)
            if not longer.startswith(shorter):
                _give_new_key(sides[0][1], ours["key"], f"{ours['key']}-{zlib.crc32(shorter):08x}")


def _give_new_key(db: Database, key: str, new: str) -> None:
    for name in ("games", "entries"):
        table = tables()[name]
        for row in db.rows(f"SELECT * FROM {name} WHERE {table.key} = ?", key):
            values = (new, *row[1:-1])
            db.offer(table, [(*values, checksum(values))])
        db.rows(f"DELETE FROM {name} WHERE {table.key} = ?", key)
    db.rows("DELETE FROM ratings")
