"""The three rungs that search, and hints."""

import math
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from game.ai.brain import Brain, Stop
from game.ai.search.book import book_move
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import fresh_tables
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import core_name, searcher
from game.ai.search.solving import settle
from game.engine import Board

_SMALL_TABLE = 1 << 16  # bytes


@dataclass(frozen=True)
class Budgeted:
    """Searches a fixed number of nodes, so it plays alike on every machine, core or no core."""

    nodes: int
    noise: int  # see Root

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        root = Root(Position.of(board), rng, self.noise)
        if not root.is_obvious:
            budget = Budget(stop, None if seconds is None else _usable(seconds), self.nodes)
            root.deepen(searcher(budget, fresh_tables(_SMALL_TABLE)))
        return root.cell % 16


@dataclass(frozen=True)
class Timed:
    """Plays from the book, then searches until its time is up, and solves as soon as it can."""

    seconds: float
    noise: int = 4

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        budget = Budget(stop, _usable(self.seconds if seconds is None else seconds))
        root = Root(Position.of(board), rng, self.noise)
        if root.is_obvious:
            return root.cell % 16
        if (peg := book_move(board, rng)) is not None:
            return peg
        if board.ball_count >= solvable_from(budget.seconds_left):
            root.deepen(searcher(budget.share(0.2)))
            # When all moves lose, the search goes on: it finds the one that holds out longest.
            if not root.is_decided and (cell := _proven_move(root, budget.share(0.6))) is not None:
                return cell % 16
        root.deepen(searcher(budget))
        return root.cell % 16


def _proven_move(root: Root, budget: Budget) -> int | None:
    with suppress(OutOfBudgetError):
        return settle(root.position, searcher(budget), hopeful=root.value > 0)[1]
    return None


def _usable(seconds: float) -> float:
    """Less what it takes to notice the deadline and to pass the answer on."""
    return seconds - min(0.02, 0.001 + 0.02 * seconds)


def solvable_from(seconds: float) -> int:
    """From how many balls the solver has a fair chance to finish in this time."""
    balls_in_a_second = 23 if core_name() else 40
    return round(balls_in_a_second - 2 * math.log(max(seconds, 1e-6)))


def expert() -> Brain:
    return Budgeted(nodes=50, noise=60)


def master() -> Brain:
    return Budgeted(nodes=2000, noise=16)


def champion() -> Brain:
    return Timed(seconds=1.9)


def hint(board: Board, rng: Random, stop: Stop) -> int:
    return Timed(seconds=0.5).choose(board, rng, stop)
