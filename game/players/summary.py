"""The lists, records and ratings that the ledger comes to. Pure."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from game.files.fields import Record
from game.highscore.lists import Lists
from game.players.events import Result
from game.players.history import History
from game.players.records import Records, with_results

_RECENT = 100


class Summary(Struct, frozen=True):
    lists: Lists = field(default_factory=Lists)
    records: Records = field(default_factory=dict)
    recent: dict[str, Result] = field(default_factory=dict)  # by game, the latest last

    @classmethod
    def of(cls, history: History) -> Summary:
        records = with_results({}, history.for_records())
        return cls(history.lists(), records, _latest(history.results))

    def plus(
        self, result: Result, earlier: Result | None, game: Sequence[Record] = ()
    ) -> Summary | None:
        """The same as `of` the history with this result, but quick. Unchanged parts are shared.

        None if it takes back an entry or a rated result, which needs the whole history.
        """
        lists, records = self.lists, self.records
        if earlier and earlier.win and earlier.win != result.win:
            return None
        if not (earlier and earlier.counts_like(result)):
            if earlier and earlier.rated:
                return None
            records = with_results(records, [earlier], undo=True) if earlier else records
            records = with_results(records, [result])
        if (entry := result.entry) and not (earlier and earlier.win):
            lists = lists.adding(replace(entry, game=game))
        others = {key: it for key, it in self.recent.items() if key != result.game}
        return Summary(lists, records, _latest(others | {result.game: result}))


def _latest(results: dict[str, Result]) -> dict[str, Result]:
    return dict(list(results.items())[-_RECENT:])
