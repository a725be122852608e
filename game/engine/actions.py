"""What a journal is made of: one setup, then actions."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Seat:
    """One of the two players. Seat 0 has the amber balls, seat 1 the blue ones."""

    name: str
    opponent: str | None = None  # a program's id; None for a human and for either side of a duel
    rung: int = 0  # the rung that a win over this seat scores as

    @property
    def is_program(self) -> bool:
        return self.opponent is not None


@dataclass(frozen=True, slots=True)
class Tally:
    """The state of a series."""

    wins: tuple[int, int] = (0, 0)  # by seat
    draws: int = 0

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws

    def plus(self, winner: int | None) -> Tally:
        """With one more game, won by this seat or, for None, drawn."""
        wins = (self.wins[0] + (winner == 0), self.wins[1] + (winner == 1))
        return Tally(wins, self.draws + (winner is None))


@dataclass(frozen=True, slots=True)
class Setup:
    game_id: str  # letters, digits and hyphens
    at: str  # ISO 8601; only ever shown, because clocks jump
    seats: tuple[Seat, Seat]
    starter: int  # the seat that drops the first ball
    tally: Tally = Tally()  # before this game
    opening: tuple[int, ...] = ()  # pegs taken over from another game, which counts as help
    duel: bool = False


class Verb(StrEnum):
    DROP = "drop"
    UNDO = "undo"
    HINT = "hint"
    WARN = "warn"  # the coach's warnings were shown
    THINK = "think"  # only time passed
    RESIGN = "resign"
    ABORT = "abort"


@dataclass(frozen=True, slots=True)
class Action:
    verb: Verb
    seat: int
    at: str
    seconds: float = 0.0  # on the clock of the seat to move, since the action before
    peg: int | None = None  # for DROP and HINT
    # For RESIGN and ABORT in a duel: the balls its author had seen. A move that crossed it is void.
    balls: int | None = None
