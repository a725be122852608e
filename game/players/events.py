"""What the ledger holds: how each game stands, and every change that people made to the lists."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.engine.actions import Seat
from game.files.fields import Count, Id, Record, Rung, Seconds, Time, convert
from game.highscore.file import HIGHSCORES, Points
from game.highscore.lists import Entry
from game.i18n import _
from game.store.games import new_key

# Not empty, and without control characters.
Name = Annotated[str, Meta(pattern=r"^[^\x00-\x1f\x7f-\x9f]{1,30}\Z")]

_FIRST_RELEASES_GUESTS = ("Player {number}", "Spieler {number}")


class Role(StrEnum):
    PLAYER = "player"
    GUEST = "guest"  # has a record, but is not on the list of players
    PROGRAM = "program"
    AWAY = "away"  # a person at another machine, or one who was removed


class Side(Struct, frozen=True, omit_defaults=True):
    """Who sat in a seat, under the name that they have today."""

    name: Name
    role: Role = Role.PLAYER
    opponent: Id | None = None  # these three as in the program's Seat
    rung: Rung = 0
    rating: Annotated[int, Meta(ge=-9999, le=9999)] | None = None

    @classmethod
    def person(cls, name: str) -> Side:
        """Somebody at this screen. A duel's journal and the first release's do not mark guests."""
        stand_ins = (*_FIRST_RELEASES_GUESTS, _("Player {number}"))
        is_guest = any(name == it.format(number=seat) for it in stand_ins for seat in (1, 2))
        return cls(name, Role.GUEST if is_guest else Role.PLAYER)

    @property
    def is_here(self) -> bool:
        return self.role in (Role.PLAYER, Role.GUEST)

    @property
    def seat(self) -> Seat:
        return Seat(self.name, self.opponent, self.rung, self.rating)


class Win(Struct, frozen=True):
    """A game's entry for the lists."""

    name: Name
    score: Points
    at: Time
    seconds: Seconds
    rung: Rung


class Standing(Struct, frozen=True, array_like=True, gc=False):
    """How somebody has done against one opponent, or against all."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    unassisted_wins: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def plus(self, other: Standing, sign: int = 1) -> Standing:
        return Standing(
            self.wins + sign * other.wins,
            self.draws + sign * other.draws,
            self.losses + sign * other.losses,
            self.unassisted_wins + sign * other.unassisted_wins,
        )


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    pass


class Result(_Event, frozen=True):
    """How a game stands. A later result of the same game takes its place."""

    game: Id  # its journal's key
    sides: tuple[Side, Side]
    actions: Count  # how many its journal had
    points: Annotated[float, Meta(ge=0, le=1)] | None = None  # seat 0's; None if it is undecided
    rated: bool = False
    assisted: bool = False
    win: Win | None = None

    @property
    def counts(self) -> bool:
        return self.points is not None or self.win is not None

    @property
    def entry(self) -> Entry | None:
        win = self.win
        return Entry(self.game, win.name, win.score, win.at, win.seconds, win.rung) if win else None

    def counts_like(self, other: Result) -> bool:
        """In the records. An undo after a rated loss changes nothing there, and nor does a win."""
        return replace(self, actions=other.actions, win=other.win) == other

    def signed(self, name: str, hand_over: bool) -> Result:
        """With the entry under this name.

        A guest's win goes to that name's record too. A player keeps theirs, unless told to hand
        it over, and a rated loss that was undone and then won stays a loss of whoever lost.
        """
        if self.win is None:
            return self
        sides = list(self.sides)
        if self.points in (0, 1):
            winner = sides[seat := 0 if self.points else 1]
            if name != winner.name and (
                winner.role is Role.GUEST or (hand_over and winner.is_here)
            ):
                sides[seat] = Side.person(name)
        return replace(self, sides=(sides[0], sides[1]), win=replace(self.win, name=name))


class _Edit(_Event, frozen=True, kw_only=True):
    id: Id = field(default_factory=new_key)  # so that the same edit made twice is two events


class Imported(_Edit, frozen=True):
    lists: dict[str, Any]  # as in highscores.json
    found: bool = False  # in this folder's own highscores.json, not brought in by a player

    def __post_init__(self) -> None:
        HIGHSCORES.load(self.lists)  # so that a damaged line is refused as it is read


class Unimported(_Edit, frozen=True):
    event_id: Id


class Signed(_Edit, frozen=True):
    """One row has got another name."""

    entry: Id
    name: Name
    hand_over: bool = False  # the win too


class Removed(_Edit, frozen=True):
    entries: tuple[Id, ...]


class Renamed(_Edit, frozen=True):
    """A player, in all that came before. If the new name is in use, the two become one."""

    old: Name
    new: Name


class Forgotten(_Edit, frozen=True):
    """A player was removed."""

    name: Name


class Restarted(_Edit, frozen=True):
    """The lists were started anew. Records and ratings go on."""


class Carried(_Edit, frozen=True):
    """What the first release had counted beyond what its journals show."""

    name: Name
    opponent: str
    standing: Standing


Event = (
    Result | Imported | Unimported | Signed | Removed | Renamed | Forgotten | Restarted | Carried
)


def load_event(record: Record) -> Event:
    event: Event = convert(record, Event)  # type: ignore[arg-type]  # a union is no class
    return event


def dump_event(event: Event) -> Record:
    record: Record = msgspec.to_builtins(event)
    return record
