"""The ledger's events and the JSON files of releases 1.0 and 1.1. Nothing here may change."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.files.fields import Count, Id, Rung, Seconds, Time
from game.highscore.file import Points

Name = Annotated[str, Meta(pattern=r"^[^\x00-\x1f\x7f-\x9f]{1,30}\Z")]
_Small = Annotated[int, Meta(ge=-(10**9), le=10**9)]


class Participant(Struct):
    name: Name
    role: Literal["player", "guest", "program", "away"] = "player"
    opponent: Id | None = None
    rung: Rung = 0
    rating: _Small | None = None


class Win(Struct):
    name: Name
    score: Points
    at: Time
    seconds: Seconds
    rung: Rung


class _Event(Struct, tag_field="event", tag=str.lower):
    pass


class Result(_Event):
    """How a game stands. A later result of the same game takes its place."""

    game: Id
    sides: tuple[Participant, Participant]
    actions: Count
    points: Annotated[float, Meta(ge=0, le=1)] | None = None
    rated: bool = False
    assisted: bool = False
    win: Win | None = None


class Imported(_Event):
    id: Id
    lists: dict[str, Any]
    found: bool = False  # in the folder's own highscores.json, and not brought in by a player


class Unimported(_Event):
    event_id: Id


class Signed(_Event):
    entry: Id
    name: Name
    hand_over: bool = False


class Removed(_Event):
    entries: tuple[Id, ...]


class Renamed(_Event):
    old: Name
    new: Name


class Forgotten(_Event):
    name: Name


class Restarted(_Event):
    pass


class Carried(_Event):
    name: Name
    opponent: str
    standing: tuple[_Small, _Small, _Small, _Small]


Event = (
    Result | Imported | Unimported | Signed | Removed | Renamed | Forgotten | Restarted | Carried
)


class Recent(Struct):
    """recent.json of release 1.1."""

    games: tuple[Result, ...] = ()


class Counted(Struct):
    """How one name had done against one opponent: in all, or in the one `game`."""

    name: str
    opponent: str
    wins: Count
    draws: Count
    losses: Count
    unassisted_wins: Count
    game: str = ""


class Progress(Struct):
    """progress.json of release 1.0. Its lessons and puzzles were everybody's."""

    standings: tuple[Counted, ...] = ()
    recent: tuple[Counted, ...] = ()
    lessons: frozenset[str] = frozenset()
    puzzles: frozenset[str] = frozenset()


class Settings(Struct):
    """What settings.json held that is now in the database."""

    names: tuple[str, str] | None = None
    warnings: bool = False
    opponents: tuple[str, str] = ("classic2", "rookie")


class Repeat(Struct):
    moves: str
    wrong: str
    better: str
    goal: str
    due: _Small | None
    streak: _Small = 0


class Training(Struct):
    rating: _Small = 700
    rated: _Small = 0
    recent: tuple[str, ...] = ()
    repeats: tuple[Repeat, ...] = ()


class Profile(Struct):
    name: str = ""
    portrait: str = ""
    lessons: frozenset[str] = frozenset()
    puzzles: frozenset[str] = frozenset()
    warnings: bool = False
    ask_before_help: bool = True
    opponent: str = "rookie"
    starter: Literal[0, 1] | None = None
    clock: tuple[Annotated[int, Meta(ge=1, le=10**9)], Count] | None = None
    training: Training | None = None


class Profiles(Struct):
    newcomer: Profile | None = None  # what a name without a profile had
    profiles: tuple[Profile, ...] = ()


class Run(Struct):
    id: Id
    name: str
    score: Points
    at: Time = ""
    rung: Rung = 0


class Answer(Struct):
    puzzle: Id
    pegs: Annotated[str, Meta(pattern=r"^[0-9a-f]{1,64}\Z")]


class Rush(Struct):
    id: Id
    name: str
    answers: tuple[Answer, ...] = ()
    seconds: Seconds = 0.0


class Day(Struct):
    name: str
    day: Annotated[int, Meta(ge=1, le=3_652_059)]
    misses: Count = 0
    helped: bool = False
    solved_at: Time = ""


class Arcade(Struct):
    tower: tuple[Run, ...] = ()
    rush: tuple[Run, ...] = ()
    removed: frozenset[str] = frozenset()
    rushes: tuple[Rush, ...] = ()
    days: tuple[Day, ...] = ()
    revision: Count = 0


class Analysis(Struct):
    text: str = ""


class Membership(Struct):
    id: str
    folder: str = ""
    title: str = ""
    master: str = ""
    members: tuple[str, ...] = ()
    orders: tuple[str, ...] = ()
    credited: tuple[str, ...] = ()
    open_games: tuple[dict[str, str], ...] = ()
    notices_read: dict[str, int] = {}


class Member(Struct):
    name: str


class LeagueCache(Struct):
    """The part of leagues/ID.state that says who sits in a seat."""

    members: dict[str, Member] = {}
    players: dict[str, str] = {}  # the member's id for each key


class Leagues(Struct):
    leagues: tuple[Membership, ...] = ()
