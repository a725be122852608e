"""The sparring partner, who plays at any rating and errs as people do.

It never throws a move away on purpose. It overlooks lines, the rising ones most, and on some moves
does not look ahead. All of that is chance and counted nodes, so it is as strong on every machine.
"""

from bisect import bisect_right
from random import Random
from typing import NamedTuple

from game.ai import tactics
from game.ai.brain import Stop
from game.ai.humanlike import HumanLike
from game.ai.search.brains import Budgeted
from game.engine import Board

# Each row was rated by `python build/run.py measure.ladder stages`.
# fmt: off
STAGES = (
    # rating, the five chances of HumanLike, the chance of looking ahead, nodes, noise
    (190,  0.00, 0.000, 0.000, 0.00, 0.00, 0.00, 40, 60),
    (490,  0.30, 0.080, 0.050, 0.00, 0.05, 0.00, 40, 60),
    (800,  0.75, 0.250, 0.150, 0.10, 0.15, 0.00, 40, 60),
    (1190, 0.97, 0.600, 0.450, 0.55, 0.50, 0.00, 40, 60),
    (1550, 0.99, 0.850, 0.750, 0.85, 0.80, 0.10, 40, 60),
    (1890, 1.00, 0.950, 0.900, 0.95, 1.00, 0.35, 40, 60),
    (2120, 1.00, 0.985, 0.970, 1.00, 1.00, 0.70, 40, 60),
    (2400, 1.00, 0.997, 0.990, 1.00, 1.00, 0.95, 55, 50),
    (2720, 1.00, 1.000, 0.998, 1.00, 1.00, 1.00, 180, 30),
    (2940, 1.00, 1.000, 1.000, 1.00, 1.00, 1.00, 660, 16),
    (3100, 1.00, 1.000, 1.000, 1.00, 1.00, 1.00, 2000, 10),
)
# fmt: on


class Sparring(NamedTuple):
    eye: HumanLike
    foresight: float  # the chance of looking ahead on a move
    search: Budgeted

    @classmethod
    def at(cls, level: int) -> "Sparring":
        """The partner of this rating, whose skills lie between those of the nearest two stages."""
        upper = min(bisect_right(STAGES, level, key=lambda stage: stage[0]), len(STAGES) - 1)
        low, high = STAGES[upper - 1], STAGES[upper]
        share = (level - low[0]) / (high[0] - low[0])
        skills = (a + share * (b - a) for a, b in zip(low[1:], high[1:], strict=True))
        *chances, foresight, nodes, noise = skills
        return cls(HumanLike(*chances), foresight, Budgeted(round(nodes), round(noise)))

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        # The search would never miss a four, so the eye alone must find those.
        has_four = tactics.wins(board) or tactics.blocks(board)
        looks_ahead = not has_four and rng.random() < self.foresight
        return (self.search if looks_ahead else self.eye).choose(board, rng, stop, seconds)
