"""A knockout: the bracket is a tree, and grows or shrinks as people come and go.

After a draw, whoever moved second goes on. The place of somebody who leaves goes to a player who
was knocked out, so that nobody gets through a game without playing it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from game.cup.rules.cup import Arrived, Cup, Left, Pair, Place, Played, numbered

_MOST_WINS_TO_CHALLENGE = 1  # a latecomer does not get, by one game, what took others two


@dataclass
class Slot:
    """A place in the bracket, and the two whose game decides who takes it."""

    entrant: int | None = None
    sides: tuple[Slot, ...] = ()

    def undecided(self, depth: int = 0) -> Iterator[tuple[int, Slot]]:
        """The games still to be played, each with how many rounds it lies before the final."""
        if self.entrant is None and self.sides:
            yield depth, self
            for side in self.sides:
                yield from side.undecided(depth + 1)


def _seeded(entrants: list[int]) -> Slot:
    """Makes the bracket of entrants given strongest first. The best meet last, and get byes."""
    if len(entrants) < 2:
        return Slot(next(iter(entrants), None))
    halves = ([it for n, it in enumerate(entrants) if n % 4 in rest] for rest in ((0, 3), (1, 2)))
    return Slot(None, tuple(map(_seeded, halves)))


class Bracket:
    """A cup's bracket, as its events have left it."""

    def __init__(self, cup: Cup) -> None:
        self._cup = cup
        events = cup.events[: cup.playing.since] if cup.playing else cup.events  # see with_result
        before = tuple(takewhile(lambda it: not isinstance(it, Played), events))
        self._present = set(Cup(cup.plan, cup.entrants, before).present)
        self._games: list[Played] = []
        self._out: dict[int, int] = {}  # the depth at which each was knocked out, in that order
        self.final = _seeded(sorted(self._present, key=lambda it: (-cup.entrants[it].rating, it)))
        for event in events[len(before) :]:
            match event:
                case Played():
                    self._play(event)
                case Arrived(entrant):
                    self._admit(entrant)
                case Left(entrant):
                    self._release(entrant)

    def _waiting(self) -> list[tuple[int, Slot, Slot]]:
        """Those who are still in: the depth of their next game, its slot, and their own."""
        games = self.final.undecided()
        return [(n, game, it) for n, game in games for it in game.sides if it.entrant is not None]

    def _wins(self, entrant: int | None) -> int:
        return sum(_goes_on(game) == entrant for game in self._games)

    def _play(self, game: Played) -> None:
        depth, slot, _own = next(it for it in self._waiting() if it[2].entrant in game.pair)
        slot.entrant = _goes_on(game)
        self._out[sum(game.pair) - slot.entrant] = depth
        self._games.append(game)

    def _to_challenge(self) -> Slot | None:
        """The place that a latecomer plays for: that of whoever has done least for theirs."""
        waiting = sorted(self._waiting(), key=lambda it: (self._wins(it[2].entrant), it[0]))
        fair = (it for *_, it in waiting if self._wins(it.entrant) <= _MOST_WINS_TO_CHALLENGE)
        return next(fair, None)

    @property
    def takes_latecomers(self) -> bool:
        if playing := self._cup.playing:
            return all(Bracket(self._cup.with_result(it)).takes_latecomers for it in playing.pair)
        return self._to_challenge() is not None

    def _admit(self, entrant: int) -> None:
        """Whoever has played before may only watch, and stand in for somebody who leaves."""
        self._present.add(entrant)
        is_new = not any(entrant in game.pair for game in self._games)
        if is_new and (slot := self._to_challenge()):
            slot.entrant, slot.sides = None, (Slot(slot.entrant, slot.sides), Slot(entrant))

    def _release(self, entrant: int) -> None:
        self._present.discard(entrant)
        found = next((it for it in self._waiting() if it[2].entrant == entrant), None)
        if found is None:
            return
        _depth, game, own = found
        beaten = [sum(it.pair) - entrant for it in self._games if entrant in it.pair]
        stand_ins = [it for it in (*self._out, *beaten) if it in self._out and it in self._present]
        if stand_ins:
            own.entrant = stand_ins[-1]
            del self._out[own.entrant]
        else:
            other = next(side for side in game.sides if side is not own)
            game.entrant, game.sides = other.entrant, other.sides

    def open_pairs(self) -> list[tuple[int, Pair]]:
        """The games whose two players are known, each with its round. The final's is 0."""

        def claim(entrant: int) -> tuple[int, int]:
            """Whoever has begun less often begins, or else the weaker."""
            own = (game.pair for game in self._games if entrant in game.pair)
            lead = sum(1 if pair[0] == entrant else -1 for pair in own)
            return lead, self._cup.entrants[entrant].rating

        pairs = []
        for depth, game in self.final.undecided():
            known = [side.entrant for side in game.sides if side.entrant is not None]
            if len(known) == 2:
                first, second = sorted(known, key=claim)
                pairs.append((-depth, (first, second)))
        return pairs

    def ranking(self) -> list[Place]:
        """Ranks by how far each has come. Of those still in, a bye alone counts least."""
        marks: dict[int, tuple[float, ...]] = {it: (0, -depth) for it, depth in self._out.items()}
        for depth, _game, own in (*self._waiting(), (-1, self.final, self.final)):
            if own.entrant is not None:
                marks[own.entrant] = 1, self._wins(own.entrant) > 0, -depth
        numbers = numbered(marks)
        return [
            Place(n, numbers.get(n), self._wins(n), sum(n in it.pair for it in self._games))
            for n in range(len(self._cup.entrants))
        ]


def _goes_on(game: Played) -> int:
    return game.pair[1] if game.winner is None else game.winner
