"""progress.json of the first release. It is still read, and never written."""

from msgspec import Struct

from game.files.fields import Count
from game.files.schema import Schema


class OldStanding(Struct, frozen=True):
    """How one name had done against one opponent: in all, or in the one `game`."""

    name: str
    opponent: str
    wins: Count
    draws: Count
    losses: Count
    unassisted_wins: Count
    game: str = ""


class Progress(Struct, frozen=True):
    standings: tuple[OldStanding, ...] = ()
    recent: tuple[OldStanding, ...] = ()
    lessons: frozenset[str] = frozenset()  # shared by all who played
    puzzles: frozenset[str] = frozenset()


PROGRESS = Schema("progress", 1, Progress)
