"""The saved games, and the open journal of one that is being played."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from game.engine.actions import Action, Setup
from game.engine.match import Match
from game.files import lines
from game.files.journal import load_match
from game.highscore.lists import player_key
from game.players.records import rate_new_games
from game.store import entries, games
from game.store.database import Database
from game.store.folder import DataFolder
from game.store.players import GUEST, IDS

_GUESTS = "(SELECT id FROM players WHERE role = 'guest')"


def new_key() -> str:
    # Not from the game's random source: two games with one --seed must not share a key.
    return os.urandom(6).hex()


class SavedGame(NamedTuple):
    key: str
    match: Match  # with the names that its players have today


class SavedGames:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def newest(
        self, name: str | None = None, where: str = "1", *values: object, most: int = -1
    ) -> list[str]:
        """The keys of the games that fit this SQL, the one played last first.

        With a `name`, only that player's. GUEST has the games of all guests, and of two programs.
        """
        if name == GUEST:
            where += (
                f" AND (amber IN {_GUESTS} OR blue IN {_GUESTS} OR coalesce(amber, blue) IS NULL)"
            )
        elif name is not None:
            where += f" AND (amber IN {IDS} OR blue IN {IDS})"
            values += (player_key(name),) * 2
        fitting = f"SELECT key FROM games WHERE +is_own AND setup IS NOT NULL AND {where}"
        return self._folder.db.column(
            f"{fitting} ORDER BY touched DESC, key LIMIT ?", *values, most
        )

    def read(self, key: str) -> Match | None:
        """With the names that its players have today. None if it was not played here."""
        row = games.find_game(self._folder.db, key)
        return _replayed(games.journal_of(row)) if row and row["is_own"] and row["setup"] else None

    def is_of(self, name: str, key: str) -> bool:
        return bool(self.newest(name, "key = ?", key))

    def is_held(self, key: str) -> bool:
        """Whether a running copy has the game on its table."""
        return self._folder.claims.is_held(key)

    def create(
        self, setup: Setup, key: str | None = None, here: Sequence[int] | None = None
    ) -> Journal:
        """`here` has the seats of the people at this screen; by default, all of them are."""
        key, match = key or new_key(), Match.replay(setup)
        self._folder.claims.take(key)
        self.replace(key, match, here)
        return Journal(self._folder, key, match)

    def open(self, key: str, *, latest: bool = True) -> Journal | None:
        """Take a game up again, as the `latest`. None if it is held, or there is no such game."""
        if not self._folder.claims.take(key):
            return None
        self._folder.reload()
        if (match := self.read(key)) is None:
            self._folder.claims.release(key)
            return None
        if latest and self.newest(most=1) != [key]:
            self._folder.change(lambda db: db.update("games", "key = ?", key, touched=db.version))
        return Journal(self._folder, key, match, is_latest=latest)

    def replace(self, key: str, match: Match, here: Sequence[int] | None = None) -> None:
        """Save a game whole, in place of any under this key. Records, ratings and lists follow."""

        def replace(db: Database) -> None:
            before = db.row("SELECT edition FROM games WHERE key = ? AND is_own", key)
            seated = games.seat_players(db, match.setup.seats, here)
            _save(db, key, match, seated, None, edition=before[0] + 1 if before else 0)

        self._folder.change(replace)


class Journal:
    """Held by one running copy at a time. Get one from `SavedGames`."""

    def __init__(
        self, folder: DataFolder, key: str, match: Match, *, is_latest: bool = True
    ) -> None:
        self.key, self.match = key, match
        self.conceded_by: int | None = None  # the seat for which an abort counts as a loss
        self._folder, self._is_latest = folder, is_latest

    def add(self, *actions: Action) -> None:
        """Check, apply and save them. Raises InputError, and adds none, if the rules forbid one."""
        self.match = match = reduce(Match.apply, actions, self.match)
        key, conceded_by = self.key, self.conceded_by

        def add(db: Database) -> None:
            row = db.row("SELECT amber, blue, touched FROM games WHERE key = ?", key)
            seated = (row[0], row[1]) if row else games.seat_players(db, match.setup.seats)
            touched = row[2] if row and not self._is_latest else db.version
            _save(db, key, match, seated, conceded_by, touched=touched)

        self._folder.change(add)

    def close(self) -> None:
        self._folder.claims.release(self.key)


def _save(
    db: Database,
    key: str,
    match: Match,
    seated: games.Seated,
    conceded_by: int | None,
    **columns: object,
) -> None:
    result = games.result_of(match, conceded_by)
    games.put_game(db, key, match, seated, result, **columns)
    if match.is_over or columns.get("edition"):
        entries.follow_game(db, key, match, seated)
        rate_new_games(db)


@lru_cache(maxsize=256)
def _replayed(journal: bytes) -> Match:
    return load_match(lines.parse(journal))
