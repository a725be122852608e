"""The Tower's ten floors, and the positions that the upper ones start from."""

from functools import cache
from typing import NamedTuple

from game.ai.ladder import LADDER, Opponent
from game.coach.rules.moves import Pegs
from game.coach.rules.puzzles import unpack
from game.engine.actions import TimeControl
from game.resources import asset


class Floor(NamedTuple):
    number: int
    win_in: int  # own balls of the shortest win from its positions; 0 for the empty cube

    @property
    def opponent(self) -> Opponent:
        return LADDER[self.number - 1]

    @property
    def clock(self) -> TimeControl:
        return TimeControl(50.0 + 10 * self.number, 4.0)

    @property
    def scoring_balls(self) -> int:
        """The bonus lasts for so many of the player's balls, and later ones earn nothing."""
        return self.win_in + 6 if self.win_in else 16

    @property
    def openings(self) -> tuple[Pegs, ...]:
        return _openings()[self.win_in] if self.win_in else ((),)


FLOORS = tuple(Floor(n, win_in) for n, win_in in enumerate((0, 0, 0, 2, 3, 4, 5, 6, 7, 9), 1))


@cache
def _openings() -> dict[int, tuple[Pegs, ...]]:
    found: dict[int, tuple[Pegs, ...]] = {}
    for row in asset("tower.tsv").read_text(encoding="ascii").splitlines()[1:]:
        win_in, moves = row.split("\t")
        found[int(win_in)] = (*found.get(int(win_in), ()), unpack(moves))
    return found
