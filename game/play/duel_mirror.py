"""Gives each game of a duel a table and an ordinary journal."""

from collections.abc import Callable
from random import Random

from game.ai.ladder import known_opponent
from game.duel.connection import Connection
from game.duel.record import Saved
from game.engine.match import Match
from game.play.arcade import Arcade
from game.play.duel_status import seat_of
from game.play.duel_table import DuelTable
from game.play.players import Human, Player, Program
from game.storage.games import GameStore
from game.storage.journal import Journal


class Mirror:
    def __init__(
        self, arcade: Arcade, saved: Saved, connection: Connection, on_move: Callable[[], None]
    ) -> None:
        self._arcade, self._saved, self._connection, self._on_move = (
            arcade,
            saved,
            connection,
            on_move,
        )
        self.table: DuelTable | None = None
        self._game = 0  # the number of the one on the table

    def update(self) -> None:
        series, seat = self._connection.endpoint.series, seat_of(self._connection.endpoint)
        if series is None or seat is None:
            return
        if self.table and self._game < len(series.games):
            if _is_part_of(self.table.match, last := series.games[self._game - 1]):
                self.table.follow(last)
            self.table.close()
            self.table = None
        elif self.table and not _is_part_of(self.table.match, series.match):
            self.table.close()  # a move was never sent, because an earlier one stood in its place
            self.table = None
        self._game = len(series.games)
        self.table = self.table or self._lay(series.match, seat)
        self.table.follow(series.match)

    def _lay(self, agreed: Match, seat: int) -> DuelTable:
        games, saved = self._arcade.games, self._saved
        key = saved.journal_key(self._game)
        resumed = saved.talk is not None and saved.talk.game == self._game
        journal = _reopen_journal(games, key, agreed) if resumed else None
        return DuelTable(
            self._arcade,
            journal or games.create(agreed.setup, key),
            self._connection,
            seat,
            self._player(),
            self._on_move,
            saved.thought if resumed else 0.0,
        )

    def _player(self) -> Player:
        if self._saved.opponent is None:
            return Human()
        brain = known_opponent(self._saved.opponent).brain()
        return Program(brain, Random(self._arcade.rng.getrandbits(64)))


def _reopen_journal(games: GameStore, key: str, agreed: Match) -> Journal | None:
    """This game's journal, unless it is missing or tells another story than the messages."""
    path = games.find(key)
    journal = games.open(path) if path else None
    if journal and not _is_part_of(journal.match, agreed):
        journal.close()
        return None
    return journal


def _is_part_of(known: Match, agreed: Match) -> bool:
    shared = min(len(known.moves), len(agreed.moves))
    same_start = known.actions[:shared] == agreed.actions[:shared]
    is_ahead = known.ending or len(known.moves) > shared
    return known.setup == agreed.setup and same_start and bool(agreed.ending or not is_ahead)
