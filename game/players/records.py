"""Each person's rating and record, as the fold of their results. Pure."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct, field

from game.highscore.lists import player_key
from game.players.events import Carried, Result, Role, Side, Standing
from game.players.rating import Rating, program_rating, update


class Record(Struct, omit_defaults=True):
    """Only `with_results` changes one, and only a copy of its own."""

    name: str
    role: Role = Role.PLAYER
    rating: Rating = field(default_factory=Rating)
    ratings: list[int] = field(default_factory=list)  # after each rated game
    opponents: dict[str, Standing] = field(default_factory=dict)  # by the program's id
    people: dict[str, Standing] = field(default_factory=dict)  # by name

    @property
    def history(self) -> list[int]:
        """The rating at the start, and after each rated game."""
        return [Rating().whole, *self.ratings]

    @property
    def total(self) -> Standing:
        return reduce(Standing.plus, (*self.opponents.values(), *self.people.values()), Standing())

    def against(self, opponent_id: str) -> Standing:
        return self.opponents.get(opponent_id, Standing())

    def copy(self) -> Record:
        parts = self.ratings.copy(), self.opponents.copy(), self.people.copy()
        return Record(self.name, self.role, self.rating, *parts)


# People elsewhere have records too, so that a win over a strong one is worth more.
RecordKey = tuple[str, bool]
Records = dict[RecordKey, Record]


def record_key(name: str, role: Role = Role.PLAYER) -> RecordKey:
    return player_key(name), role is Role.AWAY


def with_results(
    records: Records, events: Iterable[Result | Carried], undo: bool = False
) -> Records:
    """With `undo`, without these results, which are not rated."""
    changed: Records = {}

    def record_of(side: Side) -> Record:
        key = record_key(side.name, side.role)
        if key not in changed:
            changed[key] = records[key].copy() if key in records else Record(side.name, side.role)
        if side.role is Role.PLAYER:  # a guest no longer
            changed[key].role = Role.PLAYER
        return changed[key]

    for event in events:
        if isinstance(event, Carried):
            _add(record_of(Side.person(event.name)).opponents, event.opponent, event.standing)
        elif event.points is not None:
            amber, blue = (None if it.opponent else record_of(it) for it in event.sides)
            if amber is not blue:
                _count(event, event.points, (amber, blue), -1 if undo else 1)
    if not changed:
        return records
    return {key: it for key, it in (records | changed).items() if it.opponents or it.people}


def _count(
    result: Result, amber_points: float, records: tuple[Record | None, ...], sign: int
) -> None:
    """A program has None for a record."""
    before = [
        record.rating if record else program_rating(side.seat)
        for record, side in zip(records, result.sides, strict=True)
    ]
    for seat, points in enumerate((amber_points, 1 - amber_points)):
        own, other = records[seat], records[1 - seat]
        if own is None:
            continue
        won = int(points == 1)
        game = Standing(won, int(points == 0.5), int(points == 0), 0 if result.assisted else won)
        if other:
            _add(own.people, other.name, game, sign)
        else:
            _add(own.opponents, str(result.sides[1 - seat].opponent), game, sign)
        if result.rated:
            own.rating = update(own.rating, before[1 - seat], points)
            own.ratings.append(own.rating.whole)


def _add(standings: dict[str, Standing], key: str, more: Standing, sign: int = 1) -> None:
    standings[key] = standings.get(key, Standing()).plus(more, sign)
    if standings[key] == Standing():
        del standings[key]
