"""Matches between two programs, from random openings played from both sides."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple, Protocol

from game.ai.brain import Brain, Stop
from game.engine import Board, Side


class Contestant(Protocol):
    def move(self, moves: Sequence[int], seconds: float) -> int: ...

    def close(self) -> None: ...


class BuiltIn:
    def __init__(self, brain: Brain, rng: Random, *, timed: bool = True) -> None:
        self._brain, self._rng, self._timed = brain, rng, timed

    def move(self, moves: Sequence[int], seconds: float) -> int:
        limit = seconds if self._timed else None
        return self._brain.choose(Board.after(moves), self._rng, Stop(), limit)

    def close(self) -> None:
        pass


class Standing(NamedTuple):
    """From the first contestant's side."""

    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, points: Sequence[float]) -> "Standing":
        return cls(points.count(1), points.count(0.5), points.count(0))

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / sum(self)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0% and 100%."""
        games, z = sum(self), 1.96
        centre = self.score + z * z / (2 * games)
        spread = z * sqrt(self.score * (1 - self.score) / games + (z / (2 * games)) ** 2)
        scale = 1 + z * z / games
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def random_opening(balls: int, rng: Random) -> list[int]:
    """Up to six balls, which can never hold a line."""
    board, moves = Board(), []
    for _ball in range(balls):
        moves.append(rng.choice(board.legal_pegs))
        board = board.drop(moves[-1])
    return moves


def play_out(players: Sequence[Contestant], opening: Sequence[int], seconds: float) -> list[int]:
    moves, board = list(opening), Board.after(opening)
    while not board.is_over:
        moves.append(players[board.turn].move(moves, seconds))
        board = board.drop(moves[-1])
    return moves


def play_match(
    a: Contestant, b: Contestant, games: int, opening_balls: int, seconds: float, rng: Random
) -> Iterator[float]:
    """The points of `a` in each game: 1, 0.5 or 0."""
    opening: list[int] = []
    for game in range(games):
        side = Side(game % 2)
        if side is Side.FIRST:
            opening = random_opening(opening_balls, rng)
        winner = Board.after(play_out((b, a) if side else (a, b), opening, seconds)).winner
        yield 0.5 if winner is None else float(winner is side)
