"""arcade.json: the two lists, the rushes that bear one of them out, and the daily puzzles.

Rushes and daily puzzles leave no journals, so a backup of the file lies among the games.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from functools import cached_property
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.engine.names import clean_name, name_key
from game.files.fields import Count, Id, Record, Seconds, Time
from game.files.schema import Schema
from game.highscore import layout
from game.highscore.lists import Entry, ListName, by_points
from game.i18n import N_, _
from game.store.document import Document
from game.store.folder import DataFolder


class Contest(StrEnum):
    TOWER = "tower"
    RUSH = "rush"


TITLES = {Contest.TOWER: N_("The Tower"), Contest.RUSH: N_("Rush")}


class Answer(Struct, frozen=True):
    puzzle: Id
    pegs: Annotated[str, Meta(pattern=r"^[0-9a-f]{1,64}\Z")]  # with the replies


class Rush(Struct, frozen=True):
    id: Id
    name: str  # of the profile; empty for a guest
    answers: tuple[Answer, ...] = ()
    seconds: Seconds = 0.0


class Day(Struct, frozen=True):
    """One player's go at the puzzle of one date."""

    name: str  # of the profile; empty for a guest
    day: Annotated[int, Meta(ge=1, le=3_652_059)]  # the date's ordinal
    misses: Count = 0
    helped: bool = False
    solved_at: Time = ""


Named = TypeVar("Named", Entry, Rush, Day)
Run = TypeVar("Run", Entry, Rush)


class Arcade(Struct, frozen=True):
    """An entry has the id of its run. In the Tower, its rung is the number of floors cleared."""

    tower: tuple[Entry, ...] = ()
    rush: tuple[Entry, ...] = ()
    removed: frozenset[str] = frozenset()  # runs that are not to be entered again
    rushes: tuple[Rush, ...] = ()
    days: tuple[Day, ...] = ()
    revision: Count = 0  # tells the file from an older one that was put in its place

    def entries(self, contest: Contest) -> tuple[Entry, ...]:
        return self.tower if contest is Contest.TOWER else self.rush

    @property
    def entered(self) -> set[str]:
        return {entry.id for entry in self.tower + self.rush} | self.removed

    def ranking(self, contest: Contest) -> tuple[Entry, ...]:
        return by_points(entry for entry in self.entries(contest) if entry.score)

    def rows(self, contest: Contest, places: int) -> list[layout.Row]:
        return layout.rows(ListName.ETERNAL, self.ranking(contest), places)

    def as_text(self, contest: Contest, places: int) -> str:
        return layout.as_text(ListName.ETERNAL, self.ranking(contest), places, TITLES[contest])

    def days_of(self, name: str) -> list[Day]:
        return [day for day in self.days if name_key(day.name) == name_key(name)]

    def signed(self, run_id: str, name: str) -> Arcade:
        def sign(entries: Iterable[Entry]) -> tuple[Entry, ...]:
            return tuple(replace(it, name=name) if it.id == run_id else it for it in entries)

        return replace(self, tower=sign(self.tower), rush=sign(self.rush))

    def without(self, run_ids: Collection[str]) -> Arcade:
        """Those runs stay off the lists for good."""

        def others(items: Iterable[Run]) -> tuple[Run, ...]:
            return tuple(it for it in items if it.id not in run_ids)

        return replace(
            self,
            tower=others(self.tower),
            rush=others(self.rush),
            rushes=others(self.rushes),
            removed=self.removed.union(run_ids),
        )


class _Schema(Schema[Arcade]):
    def load(self, record: Record) -> Arcade:
        def cleaned(entries: Iterable[Entry]) -> tuple[Entry, ...]:
            return tuple(replace(it, name=clean_name(it.name)) for it in entries)

        arcade = super().load(record)
        return replace(arcade, tower=cleaned(arcade.tower), rush=cleaned(arcade.rush))


ARCADE = _Schema("arcade", 1, Arcade)
BACKUP = _Schema("games/arcade-backup", 1, Arcade)


class ArcadeStore:
    """The file is read when it is first needed."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._is_first_save = False  # then the backup is ahead, though nothing was lost

    @cached_property
    def _document(self) -> Document[Arcade]:
        document = Document(self._folder, ARCADE, first=self._restored)
        if self._backup.value.revision > document.value.revision:
            backup = self._restored()
            document.update(lambda it: _newer(it, backup))
        elif document.value.revision and not document.path.exists():
            document.update(lambda it: it)
        return document

    @cached_property
    def _backup(self) -> Document[Arcade]:
        return Document(self._folder, BACKUP)

    def _restored(self) -> Arcade:
        if self._backup.value.revision and not self._is_first_save:
            self._folder.tell(_("The arcade's lists were restored from the saved games."))
        return self._backup.value

    @property
    def value(self) -> Arcade:
        return self._document.value

    @property
    def is_saved(self) -> bool:
        return self._document.is_saved

    def reload(self) -> None:
        self._document.reload()

    def enter(self, contest: Contest, entry: Entry) -> None:
        """Once: a run that was entered before stays as it is."""

        def add(it: Arcade) -> Arcade:
            entries = (*it.entries(contest), entry)
            return it if entry.id in it.entered else replace(it, **{contest.value: entries})

        self._update(add)

    def sign(self, run_id: str, name: str) -> None:
        if name := clean_name(name):
            self._update(lambda it: it.signed(run_id, name))

    def remove(self, run_ids: Collection[str]) -> None:
        self._update(lambda it: it.without(run_ids))

    def keep_rush(self, rush: Rush) -> None:
        """Unless another copy of the game has ended it."""

        def keep(it: Arcade) -> Arcade:
            others = (other for other in it.rushes if other.id != rush.id)
            return it if rush.id in it.entered else replace(it, rushes=(*others, rush))

        self._update(keep)

    def keep_day(self, day: Day) -> None:
        """A day that is solved stays as it is."""

        def keep(it: Arcade) -> Arcade:
            same = [other for other in it.days_of(day.name) if other.day == day.day]
            others = (other for other in it.days if other not in same)
            return (
                it if any(other.solved_at for other in same) else replace(it, days=(*others, day))
            )

        self._update(keep)

    def rename(self, old: str, new: str) -> None:
        def renamed(items: Iterable[Named]) -> tuple[Named, ...]:
            return tuple(replace(it, name=new) if _is_of(old, it) else it for it in items)

        self._update(
            lambda it: replace(
                it,
                tower=renamed(it.tower),
                rush=renamed(it.rush),
                rushes=renamed(it.rushes),
                days=renamed(it.days),
            )
        )

    def forget(self, name: str) -> None:
        def forget(it: Arcade) -> Arcade:
            it = it.without({entry.id for entry in it.tower + it.rush if _is_of(name, entry)})
            # A rush that was signed with another name stays, to bear its entry out.
            signed = it.entered
            rushes = tuple(r for r in it.rushes if r.id in signed or not _is_of(name, r))
            return replace(it, rushes=rushes, days=tuple(d for d in it.days if not _is_of(name, d)))

        self._update(forget)

    def _update(self, change: Callable[[Arcade], Arcade]) -> None:
        """Whoever never came to the arcade gets no file for it."""
        has_file = self._document.path.exists()
        self._is_first_save = not has_file and (self._is_first_save or not self.value.revision)
        if has_file or change(self.value) != self.value:
            self._document.update(lambda it: replace(change(it), revision=it.revision + 1))
            self._backup.update(lambda it: _newer(it, self.value))


def _newer(one: Arcade, other: Arcade) -> Arcade:
    return other if other.revision > one.revision else one


def _is_of(name: str, item: Entry | Rush | Day) -> bool:
    return name_key(item.name) == name_key(name)
