"""The high-score lists of one running copy: signing a win, and every edit of the lists."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.engine.match import Match
from game.engine.names import clean_name, excerpt
from game.errors import InputError
from game.files.writing import unused_name, write_atomically
from game.highscore.entries import as_signed
from game.highscore.lists import Entry, ListName, Lists, place_of, player_key
from game.i18n import _
from game.players.profiles import checked_name
from game.players.records import rate_new_games
from game.store import entries, games
from game.store.backups import BACKUPS
from game.store.copies import HIGHSCORES
from game.store.database import Change, Database, remembered
from game.store.entries import WINS, State
from game.store.folder import DataFolder

if TYPE_CHECKING:  # only `scores import` and its screen need to read lists
    from game.highscore.importing import Incoming

Rankings = dict[ListName, Sequence[Entry]]
_ENTERED = "SELECT 1 FROM entries WHERE id = ?"


class Placing(NamedTuple):
    """The lists with one entry in them."""

    entry: Entry
    rankings: Rankings

    def place(self, name: ListName) -> int | None:
        return place_of(self.entry.id, self.rankings[name])


class Scores:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._today: tuple[str, ...] = ()  # the ids of the wins of this run
        self._unsigned = ""

    @property
    def lists(self) -> Lists:
        return entries.lists(self._folder.db)

    def rankings(self) -> Rankings:
        """The same object until something changes."""
        return _rankings(self._folder.db, self._today)

    def ranking(self, contest: str) -> Sequence[Entry]:
        """The list of a feature's contest."""
        return entries.by_points(self._folder.db, contest)

    def find(self, entry_id: str) -> Entry | None:
        return _find(self._folder.db, entry_id)

    def game_of(self, entry: Entry) -> Match | None:
        """For showing: its winner has the name under which the entry was signed."""
        row = games.find_game(self._folder.db, entry.id)
        return as_signed(games.match_of(row), entry) if row and row["setup"] else None

    def enter(self, contest: str, entry: Entry) -> None:
        """Put a run on the list of a feature's contest, unless it has been there."""

        def enter(db: Database) -> None:
            if not db.row(_ENTERED, entry.id):
                entries.put_entry(db, entry, contest)

        self._folder.change(enter)

    def was_entered(self, entry_id: str) -> bool:
        """Whether it is on a list, or has been taken off."""
        return bool(self._folder.db.row(_ENTERED, entry_id))

    def offer_signing(self, key: str) -> None:
        """This game was just won here. It is on the lists already, under its player's name."""
        if self.find(key):
            self._today, self._unsigned = (*self._today, key), key

    def count_today(self, key: str) -> None:
        """Put a win on today's list without asking for a name."""
        self._today = (*self._today, key)

    @property
    def unsigned(self) -> Entry | None:
        return self.find(self._unsigned) if self._unsigned else None

    def preview(self, name: str = "") -> Placing:
        """Where the unsigned win would stand under this name."""
        db, key = self._folder.db, self._unsigned
        with db.transaction(keep=False):
            db.apply(Change.of(lambda db: _sign(db, key, name)))
            return self._placing(key)

    def sign(self, name: str = "") -> Placing:
        """The unsigned win keeps its player's name if `name` holds nothing."""
        key, self._unsigned = self._unsigned, ""
        if (entry := self.find(key)) and clean_name(name) not in ("", entry.name):
            self.rename_entry(key, name)
        return self._placing(key)

    def settle(self) -> None:
        """Leave the unsigned win as it is."""
        self._unsigned = ""

    def _placing(self, key: str) -> Placing:
        entry = self.find(key)
        assert entry
        return Placing(entry, self.rankings())

    def rename_entry(self, entry_id: str, name: str) -> tuple[str, str]:
        """As if it had been signed so. Returns the old name and the new."""
        old, new = self._found(entry_id).name, checked_name(name)

        def sign(db: Database) -> None:
            _sign(db, entry_id, new)
            rate_new_games(db)

        self._folder.change(sign)
        return old, new

    def remove_entries(self, ids: Iterable[str]) -> list[Entry]:
        """For good. The games still count in the records. Raises InputError for an unknown id."""
        found = [self._found(entry_id) for entry_id in dict.fromkeys(ids)]
        with self._folder.together():
            for entry in found:
                self._set_state(State.REMOVED, "id = ?", entry.id)
        return found

    def _set_state(self, state: State, where: str, value: str) -> None:
        self._folder.change(lambda db: entries.set_state(db, state, where, value))

    def _found(self, entry_id: str) -> Entry:
        if entry := self.find(entry_id):
            return entry
        message = _("no entry on the lists has the id '{id}'; `scores --json` shows them")
        raise InputError(message.format(id=excerpt(entry_id)))

    def new_in(self, incoming: Incoming) -> list[Entry]:
        """What an import would add."""
        with_new = incoming.into(self.lists).entries()
        return [entry for entry in with_new if entries.can_import(self._folder.db, entry)]

    def import_list(self, incoming: Incoming) -> int:
        """Returns how many entries were new."""
        if new := self.new_in(incoming):
            self._folder.change(lambda db: entries.import_entries(db, new, db.new_id("import")))
        return len(new)

    def remove_last_import(self) -> list[Entry]:
        """Its file can be imported again, once it has been put right."""
        db = self._folder.db
        batch = db.value(
            "SELECT batch FROM entries WHERE batch NOT IN ('', ?) ORDER BY turn DESC", entries.FOUND
        )
        if not (imported := entries.listed(db, "batch = ?", batch)):
            raise InputError(_("there is no import to take back"))
        self._set_state(State.SET_ASIDE, "batch = ?", batch)
        return imported

    def start_new_lists(self) -> str | None:
        """Returns the file that keeps the old lists; None if it cannot be written."""
        self._folder.reload()
        archive = unused_name(self._folder.path / BACKUPS / HIGHSCORES, "old")
        try:
            write_atomically(archive, entries.lists_as_file(self._folder.db))
        except OSError as error:
            self._folder.tell_cannot_save(error)
            return None
        self._set_state(State.SET_ASIDE, "contest = ? AND state = 'listed'", WINS)
        return f"{BACKUPS}/{archive.name}"


@remembered
def _find(db: Database, entry_id: str) -> Entry | None:
    return next(iter(entries.listed(db, "entries.id = ?", entry_id)), None)


@remembered
def _rankings(db: Database, today: tuple[str, ...]) -> Rankings:
    lists, marks = entries.lists(db), ", ".join("?" * len(today))
    return {
        ListName.ETERNAL: lists.eternal,
        ListName.PERSONAL: lists.personal,
        ListName.TODAY: entries.listed(db, f"entries.id IN ({marks})", *today),
        ListName.FASTEST: lists.fastest,
    }


def _sign(db: Database, entry_id: str, name: str) -> None:
    """Signing as another player gives them the win. Signing with initials does not."""
    if name := clean_name(name):
        is_player = db.row(
            "SELECT 1 FROM players WHERE key = ? AND role = 'player'", player_key(name)
        )
        entries.sign(db, entry_id, name, hand_over=is_player is not None)
