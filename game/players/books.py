"""Keeps the ledger, the files that sum it up, and the summary in memory in step.

An event is safe once it is in the ledger. A new result is simply added to the summary. After
anything else, or if the files do not fit the ledger, the summary is made again from all events.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from game.errors import InputError
from game.files.fields import Record
from game.files.journal import dump_match
from game.highscore.lists import Entry
from game.i18n import _
from game.players.events import Event, Result, dump_event, load_event
from game.players.history import History
from game.players.outcome import result_of
from game.players.recovery import games_ahead, missing_events, rescued_lists
from game.players.summary import Summary
from game.players.summary_files import Stored, SummaryFiles
from game.store.cleanup import SCORES_LOCK
from game.store.folder import DataFolder
from game.store.games import GameStore
from game.store.journal import key_of
from game.store.ledger import Ledger

_CHECKED_GAMES = 20  # at each start: a game that a crash cut off is among the latest


class Books:
    def __init__(self, folder: DataFolder, games: GameStore) -> None:
        self._folder, self._games = folder, games
        self._ledger = Ledger(folder, load_event, dump_event)
        self._files = SummaryFiles(folder)
        self._mutex = threading.Lock()  # for `summary` and `_unsaved`
        self._unsaved: list[Event] = []
        self._cut_off: list[Result] = []  # of the games that a killed copy did not count
        self._won_games: dict[str, Sequence[Record]] = {}  # their journals may not be saved yet
        self._must_search = False  # the whole folder, for what the ledger lacks
        self._found: list[Event] | None = None  # by a search whose finds could not be saved
        self._last_history: tuple[str, list[Event], History] | None = None
        self._last_unknown = ("", "")
        stored, is_damaged = self._files.peek()
        self._stored = None if is_damaged else stored  # None: to be read under the lock
        self.summary = stored.summary  # with the unsaved events

    @property
    def is_readable(self) -> bool:
        return self._files.lists.is_readable

    @property
    def has_unsaved_events(self) -> bool:
        return bool(self._unsaved)

    def reload(self) -> None:
        """Pick up what other copies of the game have saved."""
        if not (self._folder.is_saving(self._write) or self._is_current() or self._is_new()):
            stored, is_damaged = self._files.peek()
            if stored.sums_up(self._ledger.stamp()) and not (is_damaged or self._unsaved):
                self._stored, self.summary = stored, stored.summary
            else:
                self._folder.save(self._write)

    def recover(self, search: bool = False) -> None:
        """Enter what the ledger lacks. Unless told to `search`, only if something hints at that."""
        self._must_search = bool(search or self._ledger.leftovers() or rescued_lists(self._folder))
        is_stale = not (self._is_current() or self._is_new())
        is_migration = is_stale and self._ledger.is_empty()  # that reads every game anyway
        latest = islice(self._games.paths(), 0 if is_migration else _CHECKED_GAMES)
        for key, match in games_ahead(self._games, latest, self.result):
            if earlier := self.summary.recent.get(key):
                self._cut_off.append(result := result_of(key, match, earlier))
                self._won_games[key] = dump_match(match) if result.win else ()
            else:
                self._must_search = True
        if is_stale or self._must_search or self._cut_off:
            self._folder.save(self._write)

    def history(self) -> History:
        """Of the whole ledger, as far as it can be read. Do not change it."""
        stamp, last = self._ledger.stamp(), self._last_history
        unsaved = [*(self._found or ()), *self._unsaved]
        if not (stamp and last and last[:2] == (stamp, unsaved)):
            try:
                self._last_history = last = stamp, unsaved, History(self._ledger.read(unsaved))
            except (InputError, OSError):
                return History(unsaved)
        return last[2]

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

    def _is_current(self) -> bool:
        return self._stored is not None and self._stored.sums_up(self._ledger.stamp())

    def _is_new(self) -> bool:
        """Then a mere look at the lists leaves no files behind."""
        has_files = self._stored is None or self._stored.has_lists or any(self._games.paths())
        return not has_files and self._ledger.is_empty()

    def _is_in_ledger(self, key: str) -> bool:
        if self._last_history and key in self._last_history[2].results:
            return True
        question = key, self._ledger.stamp()
        if question != self._last_unknown and self._ledger.mentions(key):
            return True
        self._last_unknown = question  # each new game is asked about three times
        return False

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

        return replace(summary, lists=summary.lists.edited(with_game))

    def _write(self) -> None:
        is_whole = self._is_current() and not (self._must_search or self._cut_off)
        try:
            with self._folder.lock(SCORES_LOCK):
                self._write_in_turn()
        except (InputError, OSError):
            if not is_whole and self._found is None:
                self._search_without_writing()
            raise

    def _write_in_turn(self) -> None:
        stored = self._stored if self._stored and self._is_current() else self._files.recover()
        unsaved, self._stored = list(self._unsaved), None
        before = stored if stored.sums_up(self._ledger.stamp()) and not self._must_search else None
        if before:
            # Meanwhile a game's own copy may have counted it, and with its signature.
            known = before.summary.recent
            events = [it for it in self._cut_off if it.actions > known.get(it.game, it).actions]
            after = self._append(before.summary, [*events, *unsaved])
        else:
            after = self._search(stored, unsaved)
        with self._mutex:  # the events are safe now, whatever becomes of the other files
            del self._unsaved[: len(unsaved)]
            self._cut_off, self._must_search, self._found = [], False, []
            self.summary = self._plus(after, self._unsaved) or self._sum_up(self.history())
        self._stored = self._files.write(after, self._ledger.stamp(), before)

    def _append(self, summary: Summary, events: Sequence[Event]) -> Summary:
        quick = self._plus(summary, events)
        self._ledger.append(events)
        return quick or self._sum_up(History(self._ledger.read()))

    def _search(self, stored: Stored, unsaved: Sequence[Event]) -> Summary:
        rescued = rescued_lists(self._folder)
        missing, lacks_games = self._missing(stored, unsaved)
        if lacks_games:
            self._files.keep_old_records()
        was_lost = not stored.has_lists and (bool(missing) or not self._ledger.is_empty())
        if stored.summary.recent and self._ledger.is_empty():
            notice = _(
                "{file} is missing and is made again from the saved games. "
                "Players who were renamed and entries that were removed may be back."
            )
            self._folder.tell(notice.format(file=self._ledger.path.name))
        summary = self._sum_up(History(self._ledger.rewrite([*missing, *unsaved])))
        for path in rescued:
            path.unlink()
        self._games.archive_old()
        if was_lost and summary.lists.entries():
            self._folder.tell(_("The high scores were rebuilt from the saved games."))
        return summary

    def _search_without_writing(self) -> None:
        """On a disk that takes nothing, at least show everything."""
        with suppress(InputError, OSError):
            found, _lacks_games = self._missing(self._files.peek()[0], list(self._unsaved))
            with self._mutex:
                self._found = found
                self.summary = self._sum_up(self.history())

    def _missing(self, stored: Stored, unsaved: Sequence[Event]) -> tuple[list[Event], bool]:
        """What the ledger lacks, and whether games are gone that had been counted."""
        history, lists = History(self._ledger.read(unsaved)), stored.summary.lists
        events = missing_events(self._folder, self._games, history, lists, self._ledger.is_empty())
        known = {*history.results, *(it.game for it in events if isinstance(it, Result))}
        # If games/ was deleted or put back from a backup, only the summary knows these.
        lost = [result for key, result in stored.summary.recent.items() if key not in known]
        return [*events, *lost], bool(lost)
