"""The lists and their rules. Pure values: every change returns new lists."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from game.engine.names import name_key
from game.storage.fields import Record

STORED_PLACES = 100
FASTEST_FROM_RUNG = 4


class ListName(StrEnum):
    ETERNAL = "eternal"
    PERSONAL = "personal"
    TODAY = "today"
    FASTEST = "fastest"


@dataclass(frozen=True)
class Entry:
    id: str  # the key of its game's journal, or made up for a typed entry
    name: str
    score: int
    at: str = ""
    seconds: float = 0.0  # the winner's total thinking time
    rung: int = 0  # the rung beaten without help, or 0
    game: Sequence[Record] = field(default=(), compare=False)  # its journal, if it has one

    @cached_property
    def player(self) -> str:
        return name_key(self.name)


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


@dataclass(frozen=True)
class Lists:
    eternal: tuple[Entry, ...] = ()
    personal: tuple[Entry, ...] = ()
    fastest: tuple[Entry, ...] = ()
    # Wins that are not signed yet. They are kept apart, because under the wrong name one
    # would push that name's own best off the personal list.
    pending: tuple[Entry, ...] = ()

    def merged(self, other: Lists) -> Lists:
        """With the other's entries too, each list by its own rules. Twice adds nothing."""
        fastest = sorted(_distinct((*self.fastest, *other.fastest)), key=lambda e: e.seconds)
        return Lists(
            eternal=by_points(_distinct((*self.eternal, *other.eternal)))[:STORED_PLACES],
            personal=_best_of_each(_distinct((*self.personal, *other.personal))),
            fastest=tuple(fastest[:STORED_PLACES]),
            pending=self.pending,
        )

    def adding(self, *entries: Entry) -> Lists:
        fast = tuple(entry for entry in entries if entry.rung >= FASTEST_FROM_RUNG)
        return self.merged(Lists(entries, entries, fast))

    def holding(self, entry: Entry) -> Lists:
        return replace(self, pending=tuple(_distinct((*self.pending, entry))))

    def signing(self, entry: Entry) -> Lists:
        """With a pending win entered under the name that `entry` has."""

        def others(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
            return tuple(other for other in entries if other.id != entry.id)

        lists = (self.eternal, self.personal, self.fastest, self.pending)
        return Lists(*map(others, lists)).adding(entry)

    def settled(self) -> Lists:
        """The lists as they are if nobody signs: pending wins under their players' names."""
        return replace(self, pending=()).adding(*self.pending) if self.pending else self

    def entries(self) -> list[Entry]:
        return list(_distinct((*self.eternal, *self.personal, *self.fastest, *self.pending)))


def place_of(entry_id: str, entries: Sequence[Entry]) -> int | None:
    return next((place for place, e in enumerate(entries, 1) if e.id == entry_id), None)
