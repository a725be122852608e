"""What this data folder is in each league, and the orders that it has given."""

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.league.rules.state import League, Member
from game.store.database import Database, remembered
from game.store.folder import DataFolder
from game.store.players import name_of, player_id


class OpenGame(Struct, frozen=True):
    key: str
    first: str  # a name
    second: str
    moves: str


class Membership(Struct, frozen=True):
    id: str  # the league's, so that it is recognised wherever its folder is mounted
    folder: str = ""
    title: str = ""
    master: str = ""  # this copy's id as a master, if it has been one
    members: tuple[str, ...] = ()  # ids of those who play from here
    # These order files are kept while their games last, and handed in again if they get lost.
    orders: tuple[str, ...] = ()
    players: dict[str, str] = {}  # the lasting id of the person in each member's seat
    sharing: dict[str, bool] = {}  # by member. Release 1.1 shared unasked, and has no entry.
    followed: str = ""  # a digest of the results with which the saved games last agreed
    open_games: tuple[OpenGame, ...] = ()  # of the people here, so that help can be refused
    notices_read: dict[str, int] = {}  # up to which round, by member


_SETS, _MAPS = ("members", "orders"), ("notices_read", "players", "sharing")


def new_id() -> str:
    return os.urandom(4).hex().upper()


class Memberships:
    """Stores each field and each item as a row, so that two machines' changes merge."""

    def __init__(self, data: DataFolder) -> None:
        self._data = data

    def all(self) -> tuple[Membership, ...]:
        """List all memberships, the one that was changed last first."""
        return tuple(_read(self._data.db).values())

    def get(self, league_id: str) -> Membership:
        return _read(self._data.db).get(league_id) or Membership(league_id)

    def at(self, path: Path) -> Membership | None:
        """Find the membership of the league that was last seen in this folder."""
        return next((it for it in self.all() if it.folder == str(path.absolute())), None)

    def update(self, league_id: str, change: Callable[[Membership], Membership]) -> None:
        self._data.change(lambda db: _write(db, league_id, change))

    def forget(self, league_id: str) -> None:
        self._data.change(lambda db: db.update("memberships", "league = ?", league_id, value=None))

    def seat(self, league_id: str, member: Member, name: str) -> None:
        """Let a member play from here. A person's seat belongs to the player of this name."""

        def seat(db: Database) -> None:
            player = {} if member.program else {member.id: player_id(db, name)}

            def seated(it: Membership) -> Membership:
                members = tuple(dict.fromkeys((*it.members, member.id)))
                return replace(it, members=members, players=player | it.players)

            _write(db, league_id, seated)

        self._data.change(seat)

    def unseat(self, league_id: str, member: str) -> None:
        def without(it: Membership) -> Membership:
            players = {key: player for key, player in it.players.items() if key != member}
            members = tuple(key for key in it.members if key != member)
            return replace(it, members=members, players=players)

        self.update(league_id, without)

    def player_name(self, league_id: str, member: str) -> str | None:
        """Give today's name of the player in a member's seat, which the league may not know."""
        return name_of(self._data.db, self.get(league_id).players.get(member))

    def note_folder(self, league: League, path: Path) -> None:
        known, folder, title = self.get(league.id), str(path.absolute()), league.rules.title
        if (known.folder, known.title) != (folder, title):
            self.update(league.id, lambda it: replace(it, folder=folder, title=title))


def _items(membership: Membership) -> dict[tuple[str, str], str]:
    """Give the values of a membership's rows, by field and item."""
    items: dict[tuple[str, str], str] = {}
    for field, value in msgspec.to_builtins(membership).items():
        if field in _SETS:
            value = {hashlib.sha256(text.encode()).hexdigest()[:16]: text for text in value}
        elif field not in _MAPS:
            value = {"": value}
        items |= {(field, item): json.dumps(held) for item, held in value.items()}
    return items


def _write(db: Database, league_id: str, change: Callable[[Membership], Membership]) -> None:
    known = _read(db).get(league_id)
    before, after = _items(known) if known else {}, _items(change(known or Membership(league_id)))
    for place, (field, item) in enumerate(before | after):
        if (value := after.get((field, item))) != before.get((field, item)):
            db.put(
                "memberships", league=league_id, field=field, item=item, value=value, place=place
            )


@remembered
def _read(db: Database) -> dict[str, Membership]:
    found: dict[str, dict[str, Any]] = {}
    held = "SELECT league, field, item, value FROM memberships WHERE value IS NOT NULL"
    for league, field, item, value in db.rows(f"{held} ORDER BY version, place"):
        found[league] = fields = found.pop(league, {"id": league})
        if field in _SETS:
            fields.setdefault(field, []).append(json.loads(value))
        elif field in _MAPS:
            fields.setdefault(field, {})[item] = json.loads(value)
        else:
            fields[field] = json.loads(value)
    return {league: msgspec.convert(found[league], Membership) for league in reversed(found)}
