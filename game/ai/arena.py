"""Matches between two programs, from random openings played from both sides."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from game.ai.brain import Brain, Stop
from game.engine import Board, Side

Times = tuple[float | None, float | None]  # each player's seconds a move; None leaves it to them


class Standing(NamedTuple):
    """The result of a match, for the first of its two players."""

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
    """Random moves. Up to six balls can never hold a line."""
    board, moves = Board(), []
    for _ball in range(balls):
        moves.append(rng.choice(board.legal_pegs))
        board = board.drop(moves[-1])
    return moves


def play_out(
    players: Sequence[Brain], opening: Sequence[int], rng: Random, seconds: Times = (None, None)
) -> list[int]:
    """Plays a game to its end and returns its moves. The first of `players` began it."""
    moves, board = list(opening), Board.after(opening)
    while not board.is_over:
        moves.append(players[board.turn].choose(board, rng, Stop(), seconds[board.turn]))
        board = board.drop(moves[-1])
    return moves


def play_match(
    a: Brain, b: Brain, games: int, opening_balls: int, rng: Random, seconds: Times = (None, None)
) -> Iterator[float]:
    """The points of `a` in each game: 1, 0.5 or 0."""
    opening: list[int] = []
    for game in range(games):
        # Each game has its own dice, so that the openings do not depend on how the games go.
        side, dice = Side(game % 2), Random(rng.getrandbits(64))
        if side is Side.FIRST:
            opening = random_opening(opening_balls, rng)
            moves = play_out((a, b), opening, dice, seconds)
        else:
            moves = play_out((b, a), opening, dice, seconds[::-1])
        winner = Board.after(moves).winner
        yield 0.5 if winner is None else float(winner is side)
