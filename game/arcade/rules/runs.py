"""The arcade's two contests, and what is kept of a rush and of a day."""

from enum import StrEnum

from msgspec import Struct

from game.i18n import N_


class Contest(StrEnum):
    TOWER = "tower"
    RUSH = "rush"


TITLES = {Contest.TOWER: N_("The Tower"), Contest.RUSH: N_("Rush")}


class Answer(Struct, frozen=True):
    puzzle: str
    pegs: str  # with the replies


class Rush(Struct, frozen=True):
    id: str
    name: str  # of the profile; empty for a guest
    answers: tuple[Answer, ...] = ()
    seconds: float = 0.0


class Day(Struct, frozen=True):
    """One player's go at the puzzle of one date."""

    name: str  # of the profile; empty for a guest
    day: int  # the date's ordinal
    misses: int = 0
    helped: bool = False
    solved_at: str = ""
    is_late: bool = False  # played after its date, and so no part of a streak
