"""Enters results in the high-score lists and the players' records, and edits those."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from game.engine.match import Match
from game.engine.names import clean_name, excerpt
from game.errors import InputError
from game.files import fields
from game.files.journal import dump_match
from game.files.schema import MAX_DOCUMENT_SIZE
from game.files.text import MEGABYTE
from game.files.writing import unused_name, write_atomically
from game.highscore.entries import with_names
from game.highscore.file import HIGHSCORES, dump_lists
from game.highscore.lists import Entry, ListName, Lists, by_points, place_of, player_key
from game.i18n import _
from game.players.books import Books
from game.players.events import (
    Event,
    Imported,
    Removed,
    Restarted,
    Result,
    Role,
    Signed,
    Unimported,
)
from game.players.outcome import result_of
from game.players.records import Record, record_key
from game.players.summary import Summary
from game.store.cleanup import clean_up
from game.store.folder import DataFolder
from game.store.games import GameStore

if TYPE_CHECKING:  # only `scores import` and its screen need to read lists
    from game.highscore.importing import Incoming

Rankings = dict[ListName, Sequence[Entry]]

_MAX_SIZE_AFTER_IMPORT = MAX_DOCUMENT_SIZE - 8 * MEGABYTE  # leaves room for wins


class Placing(NamedTuple):
    """The lists with one entry in them."""

    entry: Entry
    rankings: Rankings

    def place(self, name: ListName) -> int | None:
        return place_of(self.entry.id, self.rankings[name])


class _HeldWin(NamedTuple):
    result: Result
    game: Sequence[fields.Record]

    @property
    def entry(self) -> Entry:
        assert self.result.entry
        return replace(self.result.entry, game=self.game)


class Results:
    def __init__(self, folder: DataFolder, games: GameStore) -> None:
        self._folder = folder
        self.books = Books(folder, games)
        self._held: _HeldWin | None = None
        self._today: list[Entry] = []
        self._shown: tuple[Summary, _HeldWin, Summary] | None = None  # `_with`'s last answer

    def recover(self) -> None:
        """At the start: make up for crashes, lost files and older releases."""
        clean_up(self._folder)
        self.books.recover()

    def reload(self) -> None:
        self.books.reload()

    def close(self) -> None:
        """Before the program ends."""
        self.settle()
        self._folder.finish_saves()
        self.books.close()

    # What there is

    @property
    def summary(self) -> Summary:
        """With the unsigned win, under its player's name."""
        return self._with(self._held)

    def rankings(self) -> Rankings:
        return self._rankings(self._held)

    def record(self, name: str) -> Record:
        return self.summary.records.get(record_key(name)) or Record(name)

    def named(self, key: str, match: Match) -> Match:
        """For showing: the game with the names that its players have today."""
        result = self.books.result(key)
        return with_names(match, [side.name for side in result.sides]) if result else match

    def played_by(self, key: str, match: Match, name: str) -> bool:
        sides = (self.books.result(key) or result_of(key, match)).sides
        return any(it.is_here and player_key(it.name) == player_key(name) for it in sides)

    def _with(self, win: _HeldWin | None) -> Summary:
        summary = self.books.summary
        if win is None:
            return summary
        if not (self._shown and self._shown[0] is summary and self._shown[1] == win):
            earlier = summary.recent.get(win.result.game)
            lists_only = Summary(summary.lists.adding(win.entry), summary.records, summary.recent)
            self._shown = summary, win, summary.plus(win.result, earlier, win.game) or lists_only
        return self._shown[2]

    def _rankings(self, win: _HeldWin | None) -> Rankings:
        lists = self._with(win).lists
        return {
            ListName.ETERNAL: lists.eternal,
            ListName.PERSONAL: lists.personal,
            ListName.TODAY: by_points([*self._today, win.entry] if win else self._today),
            ListName.FASTEST: lists.fastest,
        }

    # Games

    def count_result(
        self, key: str, match: Match, here: Sequence[int] | None = None, conceded: bool = False
    ) -> None:
        """Note how a game stands: when it is laid, ends, is undone and is put away.

        `here` and `conceded` are as for `result_of`.
        """
        if self._held and self._held.result.game == key:
            if self._held.result.actions == len(match.actions):
                return
            self.settle()
        earlier = self.books.result(key)
        result = result_of(key, match, earlier, here, conceded)
        if earlier is None and result.win:  # it may be on the lists of the first release
            listed = (it.name for it in self.summary.lists.entries() if it.id == key)
            result = result.signed(next(listed, result.win.name), hand_over=True)
        if earlier is None or _supersedes(result, earlier):
            self.books.add(result, dump_match(match) if result.win else ())

    def hold_win(self, key: str, match: Match, here: Sequence[int] | None = None) -> None:
        """Keep a win of somebody at this screen back until it is signed.

        If the program dies first, the next start finds it in its journal.
        """
        earlier = self.books.result(key)
        result = result_of(key, match, earlier, here)
        if result.win and not (earlier and earlier.win):
            self.settle()
            self._held = _HeldWin(result, dump_match(match))

    @property
    def unsigned(self) -> Entry | None:
        return self._held.entry if self._held else None

    def preview(self, name: str = "") -> Placing:
        """Where the unsigned win would stand under this name."""
        assert self._held
        win = self._signed(self._held, name)
        return Placing(win.entry, self._rankings(win))

    def sign(self, name: str = "") -> Placing:
        """Enter the unsigned win; under the player's own name if `name` holds nothing."""
        assert self._held
        win, self._held = self._signed(self._held, name), None
        self._today.append(win.entry)
        self.books.add(*win)
        return Placing(win.entry, self.rankings())

    def settle(self) -> None:
        if self._held:
            self.sign()

    def _signed(self, win: _HeldWin, name: str) -> _HeldWin:
        name = clean_name(name) or win.entry.name
        return win._replace(result=win.result.signed(name, hand_over=self._is_player(name)))

    def _is_player(self, name: str) -> bool:
        """Signing as another player gives them the win. Signing with initials does not."""
        record = self.books.summary.records.get(record_key(name))
        return record is not None and record.role is Role.PLAYER

    # Edits

    def edit(self, event: Event) -> None:
        self.settle()
        self.books.add(event)
        if self._today:
            left = self.books.history().entries()
            self._today = [
                replace(it, name=left[it.id].name) for it in self._today if it.id in left
            ]

    def remove_entries(self, ids: Iterable[str]) -> list[Entry]:
        """For good. The games still count in the records. Raises InputError for an unknown id."""
        if entries := self._find(ids):
            self.edit(Removed(tuple(entry.id for entry in entries)))
        return entries

    def rename_entry(self, entry_id: str, name: str) -> tuple[str, str]:
        """As if it had been signed so. Returns the old name and the new."""
        old, new = self._find([entry_id])[0].name, checked_name(name)
        self.edit(Signed(entry_id, new, self._is_player(new)))
        return old, new

    def new_in(self, incoming: Incoming) -> Lists:
        """What an import would add. Raises InputError if the lists would grow too large."""
        history, own = self.books.history(), self.summary.lists
        known = history.removed | set(history.entries()) | {it.id for it in own.entries()}
        wanted = incoming._replace(lists=incoming.lists.edited(_unless(history.removed)))
        new = wanted.into(own).edited(_unless(known))
        try:
            fits = len(HIGHSCORES.encode(own.merged(new))) <= _MAX_SIZE_AFTER_IMPORT
        except OSError:
            fits = False
        if not fits:
            message = _("the lists would grow past the limit of {size} MB")
            raise InputError(message.format(size=_MAX_SIZE_AFTER_IMPORT // MEGABYTE))
        return new

    def import_list(self, incoming: Incoming) -> int:
        """How many entries were new."""
        new = self.new_in(incoming)
        if entries := new.entries():
            self.edit(Imported(dump_lists(new, entries)))
        return len(entries)

    def remove_last_import(self) -> list[Entry]:
        """Its file can be imported again, once it has been put right."""
        history = self.books.history()
        if history.last_import not in history.candidates:
            raise InputError(_("there is no import to take back"))
        self.edit(Unimported(history.last_import))
        return history.candidates[history.last_import].entries()

    def start_new_lists(self) -> str | None:
        """The name under which the old lists were archived; None if that failed."""
        self.settle()
        self.reload()
        if not self.books.is_readable:
            return None
        archive = unused_name(self._folder.path / "highscores.json", "old")
        try:
            write_atomically(archive, HIGHSCORES.encode(self.summary.lists))
        except OSError as error:
            self._folder.tell_cannot_save(error)
            return None
        self.edit(Restarted())
        return archive.name

    def _find(self, ids: Iterable[str]) -> list[Entry]:
        listed = {entry.id: entry for entry in (*self._today, *self.summary.lists.entries())}
        try:
            return [listed[entry_id] for entry_id in dict.fromkeys(ids)]
        except KeyError as error:
            message = _("no entry on the lists has the id '{id}'; `scores --json` shows them")
            raise InputError(message.format(id=excerpt(error.args[0]))) from None


def checked_name(text: str) -> str:
    if name := clean_name(text):
        return name
    raise InputError(_("a name needs at least one visible character"))


def _supersedes(result: Result, earlier: Result) -> bool:
    """A journal that has not grown has nothing new, and one that lost its end undoes nothing."""
    if earlier.counts:
        return result.actions > earlier.actions
    return result != earlier


def _unless(ids: set[str]) -> Callable[[Entry], Entry | None]:
    return lambda entry: None if entry.id in ids else entry
