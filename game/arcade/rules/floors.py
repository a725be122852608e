"""The Tower's ten floors, and the positions that the upper ones start from."""

from functools import cache
from typing import NamedTuple

from game.ai.ideas import IDEAS, Idea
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
    def idea(self) -> Idea:
        return IDEAS[self.opponent.id]

    @property
    def clock(self) -> TimeControl:
        return TimeControl(50.0 + 10 * self.number, 4.0)

    @property
    def scoring_balls(self) -> int:
        """The bonus lasts for so many of the player's balls, and later ones earn nothing."""
        return self.win_in + 6 if self.win_in else 16

    @property
    def openings(self) -> tuple[Pegs, ...]:
        """The positions that are dealt. Each is won by the opponent's idea."""
        if not self.win_in:
            return ((),)
        return tuple(pegs for pegs, theme in _rows(self.win_in) if theme == self.idea.theme)

    @property
    def known_openings(self) -> tuple[Pegs, ...]:
        """All positions that a saved run may have begun from, also those no longer dealt."""
        return tuple(pegs for pegs, _theme in _rows(self.win_in)) or self.openings


FLOORS = tuple(Floor(n, win_in) for n, win_in in enumerate((0, 0, 0, 2, 3, 4, 5, 6, 7, 9), 1))


@cache
def _rows(win_in: int) -> list[tuple[Pegs, str]]:
    """The positions of assets/tower.tsv with a win of this length, and the theme of each."""
    rows = map(str.split, asset("tower.tsv").read_text(encoding="ascii").splitlines()[1:])
    return [(unpack(moves), theme) for length, moves, theme in rows if int(length) == win_in]
