"""One game of a duel. The messages decide what happens; the table and its journal follow."""

from collections.abc import Callable, Sequence

from game.duel.connection import Connection
from game.engine.actions import Action, Verb
from game.engine.conditions import ConditionalLine, check_lines, line_cells
from game.engine.match import Match
from game.play.arcade import Arcade
from game.play.players import Player
from game.play.table import Table
from game.storage.journal import Journal

_PROGRAM_PACE = 0.55


class Remote:
    """The other side. Its moves come with their own time and clock, so they are not polled."""

    def poll(self, match: Match) -> int | None:
        return None

    def cancel(self) -> None:
        """It thinks elsewhere."""


class DuelTable(Table):
    def __init__(
        self,
        arcade: Arcade,
        journal: Journal,
        connection: Connection,
        seat: int,
        player: Player,
        on_move: Callable[[], None],
        thought: float = 0.0,
    ) -> None:
        players = (player, Remote()) if seat == 0 else (Remote(), player)
        pace = _PROGRAM_PACE if arcade.paced else 0.0
        super().__init__(journal, players, arcade.results, arcade.now, arcade.rng, pace)
        self.seat = seat
        self._connection, self._on_move = connection, on_move
        self._thought = thought
        self._lines: Sequence[ConditionalLine] = ()

    def drop(self, peg: int, lines: Sequence[ConditionalLine] = ()) -> bool:
        """A human's move, with conditional lines. Raises InputError if a line is not sound."""
        if not self.can_drop or peg not in self.match.board.legal_pegs:
            return False
        check_lines(self.match.board.drop(peg), lines)
        self._lines = lines
        return super().drop(peg)

    def preview(self, peg: int, line: Sequence[int | None]) -> list[int | None]:
        """The cells of a line, whole or begun, after the own move `peg`. Raises InputError."""
        return line_cells(self.match.board.drop(peg), line)

    def clock(self, seat: int) -> float:
        return super().clock(seat) + (self._thought if seat == self.seat else 0.0)

    def save_clock(self) -> None:
        # Not in the journal, which is the same on both sides.
        if self.can_drop and self._unsaved_seconds >= 0.001:
            self._thought += self._unsaved_seconds
            self._unsaved_seconds = 0.0
            self._connection.keep_clock(self._thought)

    def record(self, action: Action) -> None:
        """The own move goes out as a message, and comes back through `follow`."""
        assert action.verb is Verb.DROP and action.peg is not None
        self._connection.endpoint.move(action.peg, self._thought + action.seconds, self._lines)
        self._thought, self._lines = 0.0, ()
        self._on_move()

    def follow(self, agreed: Match) -> None:
        if self.match.ending is None:
            for action in agreed.actions[len(self.match.moves) : len(agreed.moves)]:
                super().record(action)
        if agreed.ending and agreed.ending != self.match.ending:
            super().record(agreed.ending)
