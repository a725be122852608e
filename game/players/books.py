"""Keeps the ledger, and the two files that sum it up, in step with each other and with memory.

highscores.json and records.json only save time. Each bears the stamp of the ledger that it was
made from, and if a stamp does not fit, both are made again.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from game.errors import InputError
from game.highscore.file import HIGHSCORES
from game.highscore.lists import Entry, Lists
from game.i18n import _
from game.players.events import Event, Result, dump_event, load_event
from game.players.history import History
from game.players.recovery import games_ahead, missing_events, rescued_lists
from game.players.summary import RECORDS, RecordsFile, Summary
from game.storage.cleanup import SCORES_LOCK
from game.storage.fields import Record
from game.storage.folder import DataFolder
from game.storage.games import GameStore
from game.storage.journal import key_of
from game.storage.json_file import JsonFile
from game.storage.ledger import Ledger
from game.storage.records import dump_match

_CHECKED_GAMES = 20  # at each start: a game that a crash cut off is among the latest


class Books:
    def __init__(self, folder: DataFolder, games: GameStore) -> None:
        self._folder, self._games = folder, games
        self._ledger = Ledger(folder, load_event, dump_event)
        self._lists_file = JsonFile(folder, HIGHSCORES)
        self._records_file = JsonFile(folder, RECORDS)
        self._mutex = threading.Lock()  # for `summary` and `_unsaved`
        self._unsaved: list[Event] = []
        self._won_games: dict[str, Sequence[Record]] = {}  # their journals may not be saved yet
        self._saved: tuple[str, Summary] | None = None  # what the files hold, and the stamp
        self._history: tuple[str, list[Event], History] | None = None  # the last one read
        self._last_unknown = ("", "")
        self._must_recover = False
        self.summary = Summary()  # with the unsaved events
        self._load()

    @property
    def is_readable(self) -> bool:
        return self._lists_file.is_readable

    @property
    def has_unsaved_events(self) -> bool:
        return bool(self._unsaved)

    def reload(self) -> None:
        """Pick up what other copies of the game have saved."""
        if self._unsaved or self._must_recover:
            self._folder.save(self._write)
        elif self._saved is None or self._saved[0] != self._ledger.stamp():
            self._load()
            self.recover()

    def recover(self, always: bool = False) -> None:
        """Enter what the ledger lacks, and make the files again, if anything hints at the need."""
        latest = list(islice(self._games.paths(), _CHECKED_GAMES))
        self._must_recover = bool(
            always
            or self._must_recover
            or (self._saved is None and not self._is_new(latest))
            or self._ledger.leftovers()
            or rescued_lists(self._folder)
            or any(games_ahead(self._games, latest, self.result))
        )
        if self._must_recover:
            self._folder.save(self._write)

    def history(self) -> History:
        """Of the whole ledger, as far as it can be read. Do not change it."""
        stamp, unsaved = self._ledger.stamp(), list(self._unsaved)
        if not (stamp and self._history and self._history[:2] == (stamp, unsaved)):
            try:
                self._history = stamp, unsaved, History(self._ledger.read(unsaved))
            except (InputError, OSError):
                return History(unsaved)
        return self._history[2]

    def result(self, key: str) -> Result | None:
        """How the game was last counted."""
        result = self.summary.recent.get(key)
        if result is None and self._is_in_ledger(key):
            return self.history().results.get(key)
        return result

    def add(self, event: Event, game: Sequence[Record] = ()) -> None:
        """It shows in `summary` at once. `game` is the journal of a result with a win."""
        if isinstance(event, Result) and game:
            self._won_games[event.game] = game
        with self._mutex:
            quick = self._plus(self.summary, [event])
            self._unsaved.append(event)
            self.summary = quick or self._sum_up(self.history())
        self._folder.save(self._write)

    def close(self) -> None:
        if self._unsaved:
            self._ledger.leave_for_next_start(self._unsaved)

    def _is_in_ledger(self, key: str) -> bool:
        if self._history and key in self._history[2].results:
            return True
        question = key, self._ledger.stamp()
        if question != self._last_unknown and self._ledger.mentions(key):
            return True
        self._last_unknown = question  # each new game is asked about three times
        return False

    def _is_new(self, journals: Sequence[Path]) -> bool:
        """Then a mere look at the lists leaves no files behind."""
        return not (journals or self.summary.lists.entries()) and self._ledger.is_empty()

    def _load(self) -> None:
        stamp = self._ledger.stamp()
        lists, lists_damaged = self._lists_file.peek()
        stored, records_damaged = self._records_file.peek()
        self.summary = Summary.from_files(lists or Lists(), stored or RecordsFile())
        self._saved = (stamp, self.summary) if _fit(stamp, lists, stored) else None
        self._must_recover = lists_damaged or records_damaged

    def _plus(self, summary: Summary, events: Sequence[Event]) -> Summary | None:
        """None if one of the events changes the past."""
        for event in events:
            if not isinstance(event, Result):
                return None
            earlier = summary.recent.get(event.game)
            if earlier is None and self._is_in_ledger(event.game):
                return None
            after = summary.plus(event, earlier, self._won_games.get(event.game, ()))
            if after is None:
                return None
            summary = after
        return summary

    def _sum_up(self, history: History) -> Summary:
        """The ledger has no moves, so the rows that can be shown get their games here."""
        summary = Summary.of(history)
        games = {it.id: it.game for it in self.summary.lists.entries() if it.game} | self._won_games
        wanted = {it.id for it in summary.lists.shown() if it.id in history.results} - set(games)
        for path in self._games.paths() if wanted else ():
            if key_of(path) in wanted and (match := self._games.read(path)):
                games[key_of(path)] = dump_match(match)

        def with_game(entry: Entry) -> Entry:
            return replace(entry, game=games[entry.id]) if entry.id in games else entry

        return Summary(summary.lists.edited(with_game), summary.records, summary.recent)

    def _write(self) -> None:
        try:
            with self._folder.lock(SCORES_LOCK):
                self._write_in_turn()
        except (InputError, OSError):
            if self._must_recover:
                self._recover_in_memory()
            raise

    def _write_in_turn(self) -> None:
        events, stamp = list(self._unsaved), self._ledger.stamp()
        if stamp and self._saved and self._saved[0] == stamp and not self._must_recover:
            before: Summary | None = self._saved[1]
        else:
            lists, stored = self._lists_file.recover(), self._records_file.recover()
            fits = _fit(stamp, lists, stored) and not self._must_recover
            before = Summary.from_files(lists, stored) if lists and stored and fits else None
        self._saved = None
        if before:
            after = self._plus(before, events)
            self._ledger.append(events)
            after = after or self._sum_up(History(self._ledger.read()))
        else:
            after = self._recover(events, lists)
        stamp = self._ledger.stamp()
        if lists_changed := not after.lists.stamp:
            after = Summary(replace(after.lists, stamp=stamp), after.records, after.recent)
        with self._mutex:  # from here on the events are safe, whatever becomes of the two files
            del self._unsaved[: len(events)]
            self.summary = self._plus(after, self._unsaved) or self._sum_up(self.history())
        if lists_changed:
            self._lists_file.write(after.lists)
        self._records_file.write(after.records_file(stamp))
        self._saved = stamp, after

    def _recover(self, events: Sequence[Event], lists: Lists | None) -> Summary:
        rescued = rescued_lists(self._folder)
        missing = self._missing(events, lists)
        was_lost = lists is None and (bool(missing) or not self._ledger.is_empty())
        summary = self._sum_up(History(self._ledger.rewrite([*missing, *events])))
        self._must_recover = False
        for path in rescued:
            path.unlink()
        self._games.archive_old()
        if was_lost and summary.lists.entries():
            self._folder.tell(_("The high scores were rebuilt from the saved games."))
        return summary

    def _missing(self, events: Sequence[Event], lists: Lists | None) -> list[Event]:
        history = History(self._ledger.read(events))
        return missing_events(self._folder, self._games, history, lists, self._ledger.is_empty())

    def _recover_in_memory(self) -> None:
        """Where nothing can be written, at least show everything."""
        with suppress(InputError, OSError):
            missing = self._missing(list(self._unsaved), self._lists_file.peek()[0])
            with self._mutex:
                self.summary = self._sum_up(History(self._ledger.read([*missing, *self._unsaved])))


def _fit(stamp: str, lists: Lists | None, stored: RecordsFile | None) -> bool:
    return bool(
        stamp and lists and stored and (stored.ledger, stored.lists) == (stamp, lists.stamp)
    )
