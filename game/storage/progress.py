"""progress.json: each name's record against each opponent, and the lessons and puzzles done."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from game.engine.names import name_key
from game.storage.document import Schema
from game.storage.fields import Record, field, items, whole
from game.storage.records import name_field

_RECENT = 100


class Standing(NamedTuple):
    """How one name has done against one opponent, in one game or in all."""

    name: str
    opponent: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    unassisted_wins: int = 0

    @property
    def key(self) -> tuple[str, str]:
        return name_key(self.name), self.opponent

    def plus(self, other: Standing, sign: int = 1) -> Standing:
        counts = (max(0, a + sign * b) for a, b in zip(self[2:], other[2:], strict=True))
        return Standing(self.name, self.opponent, *counts)


@dataclass(frozen=True)
class Progress:
    standings: tuple[Standing, ...] = ()
    # What the latest games added, by journal key, so that an undo or a retry can correct it.
    recent: tuple[tuple[str, Standing], ...] = ()
    lessons: frozenset[str] = frozenset()
    puzzles: frozenset[str] = frozenset()

    def standing(self, name: str, opponent: str) -> Standing:
        empty = Standing(name, opponent)
        rivals = (standing for standing in self.standings if standing.opponent == opponent)
        return next((standing for standing in rivals if standing.key == empty.key), empty)

    def names(self) -> list[str]:
        return list({name_key(s.name): s.name for s in self.standings}.values())

    def counted(self, game: str) -> Standing | None:
        return dict(self.recent).get(game)

    def with_result(self, game: str, result: Standing | None) -> Progress:
        """With this game counted as `result`, instead of however it was counted before."""
        totals = {standing.key: standing for standing in self.standings}
        recent = dict(self.recent)
        for change, sign in ((recent.pop(game, None), -1), (result, 1)):
            if change:
                before = totals.get(change.key, Standing(change.name, change.opponent))
                totals[change.key] = before.plus(change, sign)
        if result:
            recent[game] = result
        standings = tuple(standing for standing in totals.values() if any(standing[2:]))
        return replace(self, standings=standings, recent=tuple(recent.items())[-_RECENT:])


def _load_standing(record: Record) -> Standing:
    counts = (whole(record, key, 0, 10**9) for key in Standing._fields[2:])
    return Standing(name_field(record), field(record, "opponent", str), *counts)


def _load(record: Record) -> Progress:
    recent = items(record, "recent", dict)
    return Progress(
        standings=tuple(map(_load_standing, items(record, "standings", dict))),
        recent=tuple((field(game, "game", str), _load_standing(game)) for game in recent),
        lessons=frozenset(items(record, "lessons", str)),
        puzzles=frozenset(items(record, "puzzles", str)),
    )


def _dump(progress: Progress) -> Record:
    return {
        "standings": [standing._asdict() for standing in progress.standings],
        "recent": [{"game": game, **result._asdict()} for game, result in progress.recent],
        "lessons": sorted(progress.lessons),
        "puzzles": sorted(progress.puzzles),
    }


PROGRESS = Schema("progress", 1, _load, _dump)
