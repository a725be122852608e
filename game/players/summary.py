"""The lists, records and ratings that the ledger comes to, and records.json, which keeps them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct, field, structs

from game.highscore.lists import Lists
from game.players.events import Result
from game.players.history import History
from game.players.records import Record, Records, record_key, with_results
from game.storage import fields
from game.storage.schema import Schema

_RECENT = 100


class RecordsFile(Struct, frozen=True):
    ledger: str = ""  # the ledger's stamp
    lists: str = ""  # the stamp of the highscores.json that goes with it
    records: tuple[Record, ...] = ()
    recent: tuple[Result, ...] = ()


class _RecordsSchema(Schema[RecordsFile]):
    def dump(self, value: RecordsFile) -> fields.Record:
        return structs.asdict(value)  # thousands of records are encoded faster as they are


RECORDS = _RecordsSchema("records", 1, RecordsFile)


class Summary(Struct, frozen=True):
    """A pure value."""

    lists: Lists = field(default_factory=Lists)
    records: Records = field(default_factory=dict)
    recent: dict[str, Result] = field(default_factory=dict)  # by game, the latest last

    @classmethod
    def of(cls, history: History) -> Summary:
        records = with_results({}, history.for_records())
        return cls(history.lists(), records, _latest(history.results))

    @classmethod
    def from_files(cls, lists: Lists, stored: RecordsFile) -> Summary:
        records = {record_key(it.name, it.role): it for it in stored.records}
        return cls(lists, records, {result.game: result for result in stored.recent})

    def records_file(self, stamp: str) -> RecordsFile:
        records, recent = tuple(self.records.values()), tuple(self.recent.values())
        return RecordsFile(stamp, self.lists.stamp, records, recent)

    def plus(
        self, result: Result, earlier: Result | None, game: Sequence[fields.Record] = ()
    ) -> Summary | None:
        """The same as `of` the history with this result, but quick.

        None if the game's `earlier` result has to be taken back, which needs the whole history.
        """
        others = {key: it for key, it in self.recent.items() if key != result.game}
        recent = _latest(others | {result.game: result})
        if earlier and earlier.counts:
            return (
                Summary(self.lists, self.records, recent) if earlier.counts_like(result) else None
            )
        entry = result.entry
        lists = self.lists.adding(replace(entry, game=game)) if entry else self.lists
        return Summary(lists, with_results(self.records, [result]), recent)


def _latest(results: dict[str, Result]) -> dict[str, Result]:
    return dict(list(results.items())[-_RECENT:])
