"""leagues.json: what this data folder is in each league, and the orders that it has given."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.files.schema import Schema
from game.league.rules.state import League
from game.store.document import Document
from game.store.folder import DataFolder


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
    # Order files. They are kept while their games last, and handed in again if they get lost.
    orders: tuple[str, ...] = ()
    credited: frozenset[str] = frozenset()  # games whose results are in the journals
    open_games: tuple[OpenGame, ...] = ()  # of the people here, so that help can be refused
    notices_read: dict[str, int] = {}  # up to which round, by member


class _Leagues(Struct, frozen=True):
    leagues: tuple[Membership, ...] = ()  # the latest first


LEAGUES = Schema("leagues", 1, _Leagues)


def new_id() -> str:
    return os.urandom(4).hex().upper()


class Memberships:
    def __init__(self, data: DataFolder) -> None:
        self.document = Document(data, LEAGUES)

    def all(self) -> tuple[Membership, ...]:
        return self.document.value.leagues

    def get(self, league_id: str) -> Membership:
        return _find(self.document.value, league_id)

    def at(self, path: Path) -> Membership | None:
        """Of the league that was last seen in this folder."""
        return next((it for it in self.all() if it.folder == str(path.absolute())), None)

    def update(self, league_id: str, change: Callable[[Membership], Membership]) -> None:
        def changed(stored: _Leagues) -> _Leagues:
            others = (it for it in stored.leagues if it.id != league_id)
            return _Leagues((change(_find(stored, league_id)), *others))

        self.document.update(changed)

    def forget(self, league_id: str) -> None:
        self.document.update(
            lambda all_: _Leagues(tuple(it for it in all_.leagues if it.id != league_id))
        )

    def note_folder(self, league: League, path: Path) -> None:
        known, folder, title = self.get(league.id), str(path.absolute()), league.rules.title
        if (known.folder, known.title) != (folder, title):
            self.update(league.id, lambda it: replace(it, folder=folder, title=title))


@lru_cache(maxsize=4)
def memberships_of(data: DataFolder) -> Memberships:
    """One for each running copy, so that all its screens see a change at once."""
    return Memberships(data)


def _find(stored: _Leagues, league_id: str) -> Membership:
    return next((it for it in stored.leagues if it.id == league_id), Membership(league_id))
