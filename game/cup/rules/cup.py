"""What a cup is made of: its plan, its entrants, and what has happened, in order.

The rules know an entrant only by their number, which is their place in `Cup.entrants`.
"""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from game.engine.actions import TimeControl

MIN_ENTRANTS, MAX_ENTRANTS = 3, 16

Pair = tuple[int, int]  # the entrant who drops the first ball, and the other


class Format(StrEnum):
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"


class Handicap(StrEnum):
    NONE = "none"
    TIME = "time"
    AID = "aid"


class Plan(Struct, frozen=True):
    minutes: int  # the length of the evening
    format: Format
    clock: TimeControl
    rounds: int = 1  # how often each two meet in a round robin
    handicap: Handicap = Handicap.NONE


class Entrant(Struct, frozen=True):
    id: str  # a player's, or a program's
    rating: int  # on entering; a knockout is seeded by it
    is_program: bool = False


class Arrived(Struct, frozen=True, tag="arrived"):
    entrant: int


class Left(Struct, frozen=True, tag="left"):
    entrant: int


class Played(Struct, frozen=True, tag="played"):
    pair: Pair
    winner: int | None  # None for a draw
    seconds: float = 0.0  # on both clocks

    def points(self, entrant: int) -> float:
        return 0.5 if self.winner is None else float(self.winner == entrant)


Event = Arrived | Left | Played


class Playing(Struct, frozen=True):
    """A game that has begun and not ended."""

    key: str  # of its journal
    pair: Pair
    since: int  # how many events there were when it began
    aided: int | None = None  # the seat that has the threat aid


class Place(Struct, frozen=True):
    """An entrant's row in the ranking."""

    entrant: int
    number: int | None  # equal results share one; None for whoever left with nothing that counts
    points: float
    games: int


class Cup(Struct, frozen=True):
    plan: Plan
    entrants: tuple[Entrant, ...] = ()
    events: tuple[Event, ...] = ()
    playing: Playing | None = None
    is_stopped: bool = False  # by "Finish now"

    @property
    def games(self) -> list[Played]:
        return [event for event in self.events if isinstance(event, Played)]

    @property
    def present(self) -> list[int]:
        here = {
            it.entrant: isinstance(it, Arrived) for it in self.events if not isinstance(it, Played)
        }
        return [entrant for entrant, is_here in here.items() if is_here]

    def after(self, event: Event) -> "Cup":
        return replace(self, events=(*self.events, event))

    def with_result(self, winner: int | None, seconds: float = 0.0) -> "Cup":
        """End the game that is being played. Whoever came or went during it did so after it."""
        assert self.playing
        since, game = self.playing.since, Played(self.playing.pair, winner, seconds)
        events = *self.events[:since], game, *self.events[since:]
        return replace(self, events=events, playing=None)

    def joined_by(self, entrant: Entrant) -> "Cup":
        arrival = Arrived(len(self.entrants))
        return replace(self, entrants=(*self.entrants, entrant)).after(arrival)


def numbered(marks: dict[int, tuple[float, ...]]) -> dict[int, int]:
    """The place of each entrant, for marks of which the highest is best."""
    return {it: 1 + sum(other > mark for other in marks.values()) for it, mark in marks.items()}
