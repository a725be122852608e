"""A connection to the database, on disk or in memory, and the one way to write its rows."""

from __future__ import annotations

import errno
import hashlib
import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

import msgspec

from game.errors import InputError
from game.feature import SqlTable
from game.files.fields import NewerFormatError
from game.i18n import _
from game.store.schema import APPLICATION_ID, FORMAT, definitions, tables

P = ParamSpec("P")
T = TypeVar("T")

# The default rollback journal stays, because WAL does not work on a network share.
DURABLY = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"

_OS_ERRORS = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_READONLY: errno.EROFS,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_PERM: errno.EACCES,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_BUSY: errno.ETIMEDOUT,
}


class DamagedError(InputError):
    """The file is no sound database of Fourfall."""


class Change(NamedTuple):
    """Something that the player did. It runs twice, so it may use no clock or chance of its own."""

    apply: Callable[[Database], Any]
    salt: bytes

    @classmethod
    def of(cls, apply: Callable[[Database], Any]) -> Self:
        return cls(apply, os.urandom(8))


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        connection.row_factory = sqlite3.Row
        self.connection = connection
        self.version = 0  # what `put` gives a row
        self.salt = b""  # what `new_id` draws from
        self.was_merged = False
        self.remembered: dict[object, Any] = {}
        self.mutex = threading.RLock()

    @classmethod
    def blank(cls) -> Self:
        """One in memory, without tables."""
        return cls(sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))

    @classmethod
    def empty(cls) -> Self:
        """One in memory, with every table."""
        db = cls.blank()
        db.define()
        return db

    @classmethod
    @contextmanager
    def at(cls, path: Path, mode: str, timeout: float) -> Iterator[Self]:
        """The file, in SQLite's `mode`: ro, rw or rwc. Raises OSError and DamagedError."""
        # SQLite takes no host in a URI, so the path of a Windows share begins with two slashes.
        address = path.absolute().as_uri().removeprefix("file://")
        uri = f"file://{'' if address.startswith('/') else '//'}{address}?mode={mode}"
        with (
            plain_errors(),
            closing(
                sqlite3.connect(uri, timeout=timeout, isolation_level=None, uri=True)
            ) as connection,
        ):
            connection.executescript(f"{DURABLY} PRAGMA secure_delete = ON;")
            yield cls(connection)

    @classmethod
    def read(cls, path: Path, mode: str = "ro", timeout: float = 5.0) -> Self:
        """A copy of the file in memory. Only `rw` rolls back what a killed copy left half done."""
        path.stat()  # for a missing file, SQLite would not name the cause
        with cls.at(path, mode, timeout) as file:
            if file.value("PRAGMA application_id") != APPLICATION_ID:
                raise DamagedError(_("this is not a file of Fourfall"))
            if file.value("PRAGMA user_version") > FORMAT:
                raise NewerFormatError(_("it was written by a newer version of Fourfall"))
            return file.copy_to(cls.blank())

    def copy_to(self, target: Self) -> Self:
        """Replace all of `target`, in one transaction."""
        with self.mutex:
            # Left to itself, `backup` would wait for a lock for ever. This gives up in time.
            self.connection.execute("BEGIN")
            try:
                self.value("SELECT count(*) FROM sqlite_master")
                self.connection.backup(target.connection, progress=_give_up_if_busy)
            finally:
                self.connection.rollback()
        return target

    def define(self) -> None:
        """Make the tables that are missing."""
        self.connection.executescript(definitions())

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self.mutex:
            return self.connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row; None if there is no row."""
        return row[0] if (row := self.row(sql, *values)) else None

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    @property
    def clock(self) -> int:
        """The highest version so far. It counts changes, so a wrong date does no harm."""
        return int(self.value("SELECT version FROM clock"))

    def new_id(self, text: str) -> str:
        """An id that is unique to this change and this text, and the same each time it runs."""
        return hashlib.sha256(self.salt + text.encode()).hexdigest()[:12]

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        """All of it or none. Unless told to `keep` it, it is only a trial."""
        with self.mutex:
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                if keep:
                    self.connection.commit()
            finally:
                if self.connection.in_transaction:
                    self.connection.rollback()
                    self.remembered.clear()

    def apply(self, change: Change) -> Any:
        """Run it under the next version, inside a transaction."""
        # The low bits tell apart the changes that two machines make at the same count.
        self.version = (self.clock >> 32) + 1 << 32 | zlib.crc32(change.salt) >> 1
        self.salt = change.salt
        self.rows("UPDATE clock SET version = ?", self.version)
        return change.apply(self)

    def put(self, table: str, quietly: bool = False, /, **row: object) -> None:
        """Write a whole row, unless the one with its key ranks higher.

        Write it `quietly` only if no function that is `remembered` depends on the difference.
        """
        described = tables()[table]
        values = [
            int(it) if it is True or it is False else it for it in map(row.pop, described.names)
        ]
        assert not row, f"{table} has no column {row}"
        values.append(self.version)
        self.rows(_upsert(described, "version", ">="), *values, checksum(values))
        if not quietly:
            self.remembered.clear()

    def update(self, table: str, where: str, /, *values: object, **changes: object) -> None:
        """Write the rows that fit again, with these changes."""
        names = ", ".join(tables()[table].names)
        for row in self.rows(f"SELECT {names} FROM {table} WHERE {where}", *values):
            self.put(table, **(dict(row) | changes))

    def offer(self, table: SqlTable, rows: Iterable[Sequence[object]]) -> int:
        """Take the rows of another database that rank above the own. Returns how many did."""
        self.remembered.clear()
        return self.connection.executemany(_upsert(table, "version checksum", ">"), rows).rowcount


def remembered(
    query: Callable[Concatenate[Database, P], T],
) -> Callable[Concatenate[Database, P], T]:
    """Keep a query's answer until a row changes, so that a screen can ask for every frame."""

    @wraps(query)
    def ask(db: Database, /, *args: P.args, **options: P.kwargs) -> T:
        question = query, args, *options.items()
        with db.mutex:
            if question not in db.remembered:
                db.remembered[question] = query(db, *args, **options)
            answer: T = db.remembered[question]
        return answer

    return ask


def checksum(values: Sequence[object]) -> int:
    """SQLite notices a broken page, but not a changed byte inside a row."""
    return zlib.crc32(msgspec.msgpack.encode(values))


def _upsert(table: SqlTable, ties: str, wins: str) -> str:
    names, rank = (*table.names, "version", "checksum"), f"{table.rank} {ties}".split()
    return (
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))}) "
        f"ON CONFLICT ({', '.join(table.key.split())}) "
        f"DO UPDATE SET {', '.join(f'{it} = excluded.{it}' for it in names)} "
        f"WHERE ({', '.join(f'excluded.{it}' for it in rank)}) {wins} ({', '.join(rank)})"
    )


def _give_up_if_busy(status: int, _remaining: int, _total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise TimeoutError


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn what SQLite raises into OSError if the disk is the cause, and else DamagedError."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if number := _OS_ERRORS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise OSError(number, os.strerror(number)) from error
        raise DamagedError(_("it is no sound database")) from error
