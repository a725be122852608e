"""The people who play here: their names, and what each has chosen."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

import msgspec
from msgspec import Struct

from game.engine.names import clean_name, excerpt
from game.errors import InputError
from game.highscore.lists import player_key
from game.i18n import _
from game.players.records import Record, record_of
from game.store import players
from game.store.database import Database, remembered
from game.store.folder import DataFolder
from game.store.players import GUEST, IDS, name_of, player_id

_LATEST_GAMES = 100  # their players are named first


class Profile(Struct, frozen=True):
    """A player's own choices. A new field needs only a default."""

    name: str = GUEST
    portrait: str = ""  # empty until one is chosen
    warnings: bool = False
    ask_before_help: bool = True
    # What New game offers: the choices of this player's last game.
    opponent: str = "rookie"
    starter: int | None = None  # a seat; None leaves it to chance
    clock: tuple[int, int] | None = None  # seconds, increment
    other_clock: tuple[int, int] | Literal["same"] | None = "same"  # of the second seat


class Players:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def names(self) -> Sequence[str]:
        """Those who played last come first, the others by the alphabet."""
        return _names(self._folder.db)

    def find(self, name: str) -> str | None:
        """The player's name as it is spelled here."""
        return _spelling(self._folder.db, name, "role = 'player'")

    def known(self, name: str, *, or_away: bool = False) -> str:
        """Like `find`, for guests and names that are only on a list too. Raises InputError."""
        fits = "name != ''" if or_away else "name != '' AND role != 'away'"
        if found := self.find(name) or _spelling(self._folder.db, name, fits):
            return found
        raise InputError(_("there is no player called '{name}'").format(name=excerpt(name)))

    @property
    def chosen(self) -> tuple[str, str]:
        """The names last chosen for the two seats at this machine. A guest's is empty."""
        return _chosen(self._folder.db, self._folder.settings.value.seated)

    def choose(self, names: Sequence[str]) -> None:
        """A name that is new becomes a player."""
        first, second = map(clean_name, names)
        if (first, second) != self.chosen:
            ids = self._folder.change(
                lambda db: [it and player_id(db, it) for it in (first, second)]
            )
            self._folder.settings.change(seated=tuple(ids))

    def profile(self, name: str) -> Profile:
        return _profile(self._folder.db, name)

    def record(self, name: str) -> Record:
        return record_of(self._folder.db, name)

    def change(self, name: str, **fields: Any) -> None:
        """Change fields of the profile. A name that is new becomes a player."""
        name, before = clean_name(name), self.profile(name)
        changed = {field: it for field, it in fields.items() if it != getattr(before, field)}

        def change(db: Database) -> None:
            player = player_id(db, name)
            for field, value in changed.items():
                db.put("choices", player=player, field=field, value=json.dumps(value))

        if changed or (name and not self.find(name)):
            self._folder.change(change)

    def sign_in(self, name: str, seat: int = 0) -> str | None:
        """Make or pick the player who has signed with this name, and give them the seat.

        Returns their name, or None if it is only a guest's. The first player in the first seat
        keeps all that they have done as a guest. Later ones start anew.
        """
        name = self.find(name) or clean_name(name)
        if players.role_here(self._folder.db, name) is not players.Role.PLAYER:
            return None
        with self._folder.together():
            if seat == 0 and {*self.names()} <= {self.chosen[1]} - {name}:
                for guest in (GUEST, _(players.STAND_IN).format(number=1)):
                    self._folder.change(partial(players.rename, old=guest, new=name))
            own, other = self.chosen[seat], self.chosen[1 - seat]
            other = own if other == name else other
            self.choose((other, name) if seat else (name, other))
        return name

    def merge_partner(self, old: str, new: str) -> str | None:
        """The other player whom a rename would join."""
        return self.find(new) if player_key(new) != player_key(old) else None

    def rename(self, old: str, new: str) -> str:
        """Everywhere. If `new` is in use, the two become one. Returns its spelling."""
        old, new = self.known(old), self.merge_partner(old, new) or checked_name(new)
        if players.role_here(self._folder.db, new) is players.Role.GUEST:
            raise InputError(_("'{name}' stands for a guest; choose another name").format(name=new))

        def rename(db: Database) -> None:
            # Written anew, so that the choices of the one whose name stays are the later ones.
            db.update("choices", f"player IN {IDS}", player_key(new))
            players.rename(db, old, new)

        self._folder.change(rename)
        return new


def checked_name(text: str) -> str:
    if name := clean_name(text):
        return name
    raise InputError(_("a name needs at least one visible character"))


@remembered
def _names(db: Database) -> Sequence[str]:
    rows = db.rows(
        "SELECT id, key, name FROM players WHERE role = 'player' AND name != '' ORDER BY version"
    )
    keys, names = {row["id"]: row["key"] for row in rows}, {row["key"]: row["name"] for row in rows}
    seats = db.rows("SELECT amber, blue FROM games ORDER BY touched DESC LIMIT ?", _LATEST_GAMES)
    latest = (keys[player] for game in seats for player in game if player in keys)
    return [names[key] for key in dict.fromkeys([*latest, *sorted(names)])]


@remembered
def _spelling(db: Database, name: str, fits: str) -> str | None:
    latest = f"SELECT name FROM players WHERE key = ? AND {fits} ORDER BY version DESC"
    spelling: str | None = db.value(latest, player_key(name))
    return spelling


@remembered
def _chosen(db: Database, ids: tuple[str, str]) -> tuple[str, str]:
    first, second = (name_of(db, player) or GUEST for player in ids)
    return first, GUEST if player_key(second) == player_key(first) else second


@remembered
def _profile(db: Database, name: str) -> Profile:
    latest_last = f"SELECT field, value FROM choices WHERE player IN {IDS} ORDER BY version, player"
    choices = {field: json.loads(value) for field, value in db.rows(latest_last, player_key(name))}
    spelling = _spelling(db, name, "role = 'player'") or name
    return msgspec.convert(choices | {"name": spelling}, Profile)
