"""The three rungs that search, and hints."""

from random import Random
from typing import NamedTuple

from game.ai.brain import Brain, Stop
from game.ai.search.budget import Budget, usable_seconds
from game.ai.search.memory import fresh_tables
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.ai.search.timed import Timed
from game.engine import Board
from game.engine.symmetry import SYMMETRIES, transform

_SMALL_TABLE = 1 << 16  # bytes


class Budgeted(NamedTuple):
    """Searches a fixed number of nodes, so it plays alike on every machine."""

    nodes: int
    noise: int  # see Root

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        # The network has a favourite among mirror images, which would make games repeat.
        symmetry = rng.choice(SYMMETRIES)
        root = Root(Position.of(transform(board, symmetry)), rng, self.noise)
        if not root.is_obvious:
            budget = Budget(stop, None if seconds is None else usable_seconds(seconds), self.nodes)
            root.deepen(searcher(budget, fresh_tables(_SMALL_TABLE)))
        return symmetry.index(root.cell % 16)


def expert() -> Brain:
    return Budgeted(nodes=40, noise=60)


def master() -> Brain:
    return Budgeted(nodes=660, noise=16)


def champion() -> Brain:
    return Timed(seconds=1.9)


def hint(board: Board, rng: Random, stop: Stop) -> int:
    return Timed(seconds=0.5).choose(board, rng, stop)
