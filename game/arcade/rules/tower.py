"""A run up the Tower is nothing but its games. The player has seat 0."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from random import Random
from typing import NamedTuple

from game.arcade.rules.floors import FLOORS, Floor
from game.arcade.rules.points import Earnings, earnings
from game.coach.rules.puzzles import puzzle_id
from game.engine import Board
from game.engine.actions import Seat, Setup, Tally, Terms
from game.engine.match import Match
from game.engine.symmetry import SYMMETRIES
from game.i18n import _

MODE = "arcade"
LIVES = 3
LIFE_POINTS = 5000  # for each that is left at the top


def floor_of(match: Match) -> Floor:
    return Run("", match.setup.tally).floor


class Run(NamedTuple):
    """A run as it stands between two games."""

    id: str
    tally: Tally = Tally()
    points: int = 0
    multiplier: int = 1
    is_given_up: bool = False

    @classmethod
    def of(cls, run_id: str, games: Iterable[Match]) -> Run:
        return reduce(cls.after, games, cls(run_id))

    @property
    def cleared(self) -> int:
        return self.tally.wins[0]

    @property
    def floor(self) -> Floor:
        """The floor to play next, or on which the run ended."""
        return FLOORS[min(self.cleared, len(FLOORS) - 1)]

    @property
    def lives(self) -> int:
        """The lives that are left. A draw costs one too."""
        return LIVES - self.tally.games + self.cleared

    @property
    def is_cleared(self) -> bool:
        return self.cleared >= len(FLOORS)

    @property
    def is_over(self) -> bool:
        return self.is_cleared or self.lives <= 0 or self.is_given_up

    @property
    def life_bonus(self) -> int:
        return self.lives * LIFE_POINTS if self.is_cleared else 0

    @property
    def score(self) -> int:
        return self.points + self.life_bonus

    def earnings(self, match: Match) -> Earnings:
        return earnings(match, floor_of(match), self.multiplier)

    def after(self, match: Match) -> Run:
        run = self._replace(tally=match.tally, is_given_up=match.is_aborted)
        if match.winner == 0:
            earned = self.earnings(match)
            return run._replace(points=run.points + earned.total, multiplier=earned.multiplier)
        return run._replace(multiplier=1) if match.is_over else run

    @property
    def key(self) -> str:
        """The key of the next game's journal."""
        return f"tower-{self.id}-{self.tally.games + 1}-{self.floor.number}"

    def next_setup(self, player: Seat, at: str, dealt: int, rng: Random) -> Setup:
        """A floor's positions come in turn, mirrored by chance. So many were `dealt` before."""
        floor, symmetry = self.floor, rng.choice(SYMMETRIES)
        opening = tuple(symmetry[peg] for peg in floor.openings[dealt % len(floor.openings)])
        seats, starter = (player, floor.opponent.seat()), len(opening) % 2
        return Setup(self.key, at, seats, starter, self.tally, opening, MODE, _terms(floor))

    def allows(self, setup: Setup) -> bool:
        """Whether the rules could have made this its next game."""
        floor = self.floor
        found = setup.tally, setup.terms, setup.starter, [seat.opponent for seat in setup.seats]
        wanted = self.tally, _terms(floor), len(setup.opening) % 2, [None, floor.opponent.id]
        position = puzzle_id(Board.after(setup.opening))
        alike = (pegs for pegs in floor.known_openings if len(pegs) == len(setup.opening))
        is_dealt = any(puzzle_id(Board.after(pegs)) == position for pegs in alike)
        return not self.is_over and found == wanted and is_dealt


def _terms(floor: Floor) -> Terms:
    return Terms(help=False, clock=floor.clock)


def fault_in(games: Iterable[Match], score: int) -> str | None:
    """Why the games of a run do not bear its score out; None if they do."""
    run = Run("")
    for number, match in enumerate(games, 1):
        if not (match.is_over and run.allows(match.setup)):
            return _("its game {number} does not belong to the run").format(number=number)
        run = run.after(match)
    return None if run.score == score else _("the run scores {score}").format(score=run.score)
