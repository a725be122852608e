"""What a journal is made of: one setup, then actions."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

# Modes that the journal's format knows of. The others are only names to it.
LOCAL = "local"
FIRST_GAME = "first"
DUEL = "duel"
TYPED = "typed"  # a list of moves from outside, without dates or clocks


class Seat(Struct, frozen=True):
    """One of the two players. Seat 0 has the amber balls, seat 1 the blue ones."""

    name: str
    opponent: str | None = None  # a program's id; None for a human and for either side of a duel
    rung: int = 0  # the rung that a win over this seat scores as
    rating: int | None = None  # the level of a program that can play at any
    guest: bool = False  # a human without a profile

    @property
    def is_program(self) -> bool:
        return self.opponent is not None


class Tally(Struct, frozen=True):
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


class TimeControl(Struct, frozen=True):
    seconds: float  # for each seat's whole game
    increment: float = 0.0  # added after each of its balls


Clocks = tuple[TimeControl | None, TimeControl | None]  # by seat


class Terms(Struct, frozen=True):
    """What was agreed before the first ball."""

    help: bool = True  # hints, undo, warnings and analysis are allowed
    rated: bool = False  # unless help is taken
    clock: TimeControl | None = None  # of each seat
    remote: bool = False  # played on two machines, so that an ending can cross a move
    postal: bool = False  # a move may take days, so thinking time is not shown
    clocks: Clocks | None = None  # in place of `clock`, if the seats' differ

    @property
    def is_timed(self) -> bool:
        return bool(self.clock or self.clocks)

    def clock_of(self, seat: int) -> TimeControl | None:
        return self.clocks[seat] if self.clocks else self.clock

    def timed(self, clock: TimeControl | Clocks | None) -> Terms:
        """These terms with one clock for both seats, or with one for each."""
        one, other = clock if isinstance(clock, tuple) else (clock, clock)
        if one == other:
            return replace(self, clock=one, clocks=None)
        return replace(self, clock=None, clocks=(one, other))


DUEL_TERMS = Terms(help=False, rated=True, remote=True)


class Setup(Struct, frozen=True):
    game_id: str  # letters, digits and hyphens
    at: str  # ISO 8601; only ever shown, because clocks jump
    seats: tuple[Seat, Seat]
    starter: int  # the seat that drops the first ball
    tally: Tally = Tally()  # before this game
    opening: tuple[int, ...] = ()  # pegs taken over from another game, which counts as help
    mode: str = LOCAL
    terms: Terms = Terms()


class Verb(StrEnum):
    DROP = "drop"
    UNDO = "undo"
    REDO = "redo"
    HINT = "hint"
    WARN = "warn"  # the coach's warnings were shown
    STUDY = "study"  # the position was analysed, or played on from, outside this game
    THINK = "think"  # only time passed
    RESIGN = "resign"
    TIMEOUT = "timeout"
    ABORT = "abort"


ENDINGS = (Verb.RESIGN, Verb.TIMEOUT, Verb.ABORT)


class Action(Struct, frozen=True):
    verb: Verb
    seat: int
    at: str
    seconds: float = 0.0  # on the clock of the seat to move, since the action before
    peg: int | None = None  # for DROP and HINT
    # For an ending in a remote game: the balls its author had seen. Later ones are void.
    balls: int | None = None
