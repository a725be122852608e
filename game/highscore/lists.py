"""The lists and their rules. Pure values: every change returns new lists."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple

from game.engine.names import name_key
from game.files.fields import JsonObject

STORED_PLACES = 100
FASTEST_FROM_RUNG = 4

# The same few thousand names are compared again and again.
player_key = lru_cache(maxsize=1 << 16)(name_key)


class ListName(StrEnum):
    ETERNAL = "eternal"
    PERSONAL = "personal"
    TODAY = "today"
    FASTEST = "fastest"


class Entry(Struct, frozen=True):
    id: str  # the key of its game's journal, or made up for a typed entry
    name: str
    score: int
    at: str = ""
    seconds: float = 0.0  # the winner's total thinking time
    rung: int = 0  # the rung beaten without help, or 0
    game: Sequence[JsonObject] = ()  # its journal, in a file of lists

    @property
    def player(self) -> str:
        return player_key(self.name)

    def __eq__(self, other: object) -> bool:
        """With or without its game, it is the same entry."""
        return isinstance(other, Entry) and astuple(self)[:-1] == astuple(other)[:-1]

    def __hash__(self) -> int:
        return hash(self.id)


def by_points(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    # Sorting is stable, which is what puts a new result below equal ones.
    return tuple(sorted(entries, key=lambda entry: -entry.score))


def _distinct(entries: Iterable[Entry]) -> Iterable[Entry]:
    first: dict[str, Entry] = {}
    for entry in entries:
        first.setdefault(entry.id, entry)
    return first.values()


def _best_of_each(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    best: dict[str, Entry] = {}
    for entry in by_points(entries):
        best.setdefault(entry.player, entry)
    return tuple(best.values())


class Lists(Struct, frozen=True):
    eternal: tuple[Entry, ...] = ()
    personal: tuple[Entry, ...] = ()
    fastest: tuple[Entry, ...] = ()

    def merged(self, *others: Lists) -> Lists:
        """With the others' entries too, each list by its own rules. Twice adds nothing."""
        parts = (self, *others)
        eternal = _distinct(entry for part in parts for entry in part.eternal)
        personal = _distinct(entry for part in parts for entry in part.personal)
        fastest = _distinct(entry for part in parts for entry in part.fastest)
        return Lists(
            eternal=by_points(eternal)[:STORED_PLACES],
            personal=_best_of_each(personal),
            fastest=tuple(sorted(fastest, key=lambda entry: entry.seconds)[:STORED_PLACES]),
        )

    def adding(self, *entries: Entry) -> Lists:
        """With each entry on every list that it may be on."""
        fast = tuple(entry for entry in entries if entry.rung >= FASTEST_FROM_RUNG)
        return self.merged(Lists(entries, entries, fast))

    def entries(self) -> list[Entry]:
        return list(_distinct((*self.eternal, *self.personal, *self.fastest)))

    def shown(self) -> list[Entry]:
        """The entries that a screen can show: the personal list goes on below those."""
        return Lists(self.eternal, self.personal[:STORED_PLACES], self.fastest).entries()


def place_of(entry_id: str, entries: Sequence[Entry]) -> int | None:
    return next((place for place, e in enumerate(entries, 1) if e.id == entry_id), None)
