"""Games from the book's main lines to their end. Their results correct the book's estimates."""

import math
from collections import Counter
from collections.abc import Iterable
from random import Random

from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.ai.search.solving import settle
from game.ai.search.values import DECIDED, chance
from game.engine import Board

SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
SOLVED_FROM = 36  # From so many balls, the solver gives the result.
SEARCH_GAMES = 60  # A search's value weighs as much as so many games.


def play_out(board: Board, nodes: int, rng: Random) -> float:
    """The first player's points after searches of so many nodes a move, then perfect play."""
    root = Root(Position.of(board), rng, noise=16)
    while not root.is_decided and root.position.balls < SOLVED_FROM:
        if not root.is_obvious:
            root.deepen(searcher(Budget(Stop(), nodes=nodes)))
        if not root.is_decided:
            root = Root(root.position.play(root.cell), rng, noise=16)
    points = float(root.value > 0)
    if not root.is_decided:
        points = SCORES[settle(root.position, searcher(Budget(Stop())), hopeful=True)[0]]
    return 1 - points if root.position.balls % 2 else points


class Results:
    """How the games through each position have ended, for the side that moved into it."""

    def __init__(self) -> None:
        self.games = Counter[Board]()
        self._half_points = Counter[Board]()

    def add(self, boards: Iterable[Board], first_players_points: float) -> None:
        halves = round(2 * first_players_points)
        for board in boards:
            self.games[board] += 1
            self._half_points[board] += halves if board.ball_count % 2 else 2 - halves

    def correct(self, board: Board, value: int) -> int:
        """The value of the move into `board`, drawn towards the results from there."""
        if not self.games[board] or abs(value) >= DECIDED:
            return value
        points = SEARCH_GAMES * chance(value) + self._half_points[board] / 2
        score = points / (SEARCH_GAMES + self.games[board])
        return round(256 * math.log(score / (1 - score)))
