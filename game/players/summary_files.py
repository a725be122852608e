"""The three files that keep the summary, so that a start need not read the ledger.

recent.json is written last. It has the stamp of the ledger that it sums up, and those of the
highscores.json and records.json that go with it. So a lost or older file is always noticed.
A change to how ratings are worked out shows only after the next rebuild.
"""

import shutil
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.files import fields
from game.files.schema import Schema
from game.files.writing import unused_name
from game.highscore.file import HIGHSCORES
from game.highscore.lists import Lists
from game.i18n import _
from game.players.events import Result
from game.players.records import Record, record_key
from game.players.summary import Summary
from game.store.folder import DataFolder
from game.store.json_file import JsonFile


class RecordsFile(Struct, frozen=True):
    ledger: str = ""
    records: tuple[Record, ...] = ()


class RecentFile(Struct, frozen=True):
    ledger: str = ""
    highscores: str = ""
    records: str = ""
    games: tuple[Result, ...] = ()


class _RecordsSchema(Schema[RecordsFile]):
    def dump(self, value: RecordsFile) -> fields.Record:
        return asdict(value)  # thousands of records are encoded faster as they are


RECORDS = _RecordsSchema("records", 1, RecordsFile)
RECENT = Schema("recent", 1, RecentFile)


class Stored(NamedTuple):
    """What the files hold."""

    summary: Summary
    stamps: RecentFile | None  # None unless the three go together
    has_lists: bool = True

    def sums_up(self, ledger_stamp: str) -> bool:
        return bool(ledger_stamp and self.stamps and self.stamps.ledger == ledger_stamp)


class SummaryFiles:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.lists = JsonFile(folder, HIGHSCORES)
        self._records = JsonFile(folder, RECORDS)
        self._recent = JsonFile(folder, RECENT)
        self._has_kept_records = False  # a save that fails is tried again and again

    def peek(self) -> tuple[Stored, bool]:
        """Without the lock. Also whether a file needs `recover`."""
        lists, records, recent = self.lists.peek(), self._records.peek(), self._recent.peek()
        return _joined(lists[0], records[0], recent[0]), lists[1] or records[1] or recent[1]

    def recover(self) -> Stored:
        """Hold the lock."""
        return _joined(self.lists.recover(), self._records.recover(), self._recent.recover())

    def keep_old_records(self) -> None:
        """Before they are made again from fewer games than they counted. Hold the lock."""
        if self._has_kept_records:
            return
        aside = unused_name(self._records.path, "old")
        with suppress(OSError):
            shutil.copy(self._records.path, aside)
            self._has_kept_records = True
            notice = _(
                "Some saved games are missing. The latest results still count, but older ones may "
                "not, so the records as they were are kept as {aside}."
            )
            self._folder.tell(notice.format(aside=aside.name))

    def write(self, summary: Summary, stamp: str, before: Stored | None) -> Stored:
        """Hold the lock. The large files are left alone if they are the same as `before`."""
        stamps = before.stamps if before and before.stamps else RecentFile()
        if not (before and summary.lists is before.summary.lists):
            self.lists.write(replace(summary.lists, stamp=stamp))
            stamps = replace(stamps, highscores=stamp)
        if not (before and summary.records is before.summary.records):
            self._records.write(RecordsFile(stamp, tuple(summary.records.values())))
            stamps = replace(stamps, records=stamp)
        stamps = replace(stamps, ledger=stamp, games=tuple(summary.recent.values()))
        if not (before and stamps == before.stamps):
            self._recent.write(stamps)
        return Stored(summary, stamps)


def _joined(lists: Lists | None, records: RecordsFile | None, recent: RecentFile | None) -> Stored:
    summary = Summary(
        lists or Lists(),
        {record_key(it.name, it.role): it for it in records.records} if records else {},
        {result.game: result for result in recent.games} if recent else {},
    )
    found = lists and lists.stamp, records and records.ledger
    go_together = recent and (recent.highscores, recent.records) == found
    return Stored(summary, recent if go_together else None, has_lists=lists is not None)
