"""Where moves come from. A player is polled, never awaited."""

from random import Random
from typing import Protocol

from game.ai.brain import Brain
from game.ai.worker import Job
from game.engine.match import Match

# With this much time for a move, every program plays as it does without a clock.
_AMPLE_SECONDS = 2.0


class Player(Protocol):
    def poll(self, match: Match) -> int | None:
        """The peg, once it is chosen. Called again and again while it is this player's turn."""
        return None

    def cancel(self) -> None:
        """Stop thinking, and forget what was chosen."""
        return


class Human(Player):
    """Somebody at this screen. The front end calls `Table.drop` for them."""


class Remote(Player):
    """Somebody elsewhere. Their moves come through `Table.follow`, with their own clock."""


class Program(Player):
    def __init__(self, brain: Brain, rng: Random) -> None:
        self._brain = brain
        self._rng = rng
        self._job: Job[int] | None = None
        self._asked_at = -1

    def poll(self, match: Match) -> int | None:
        # An answer to an earlier state of the journal is stale.
        if self._job is None or self._asked_at != len(match.actions):
            self.cancel()
            self._asked_at = len(match.actions)
            rng, seconds = Random(self._rng.getrandbits(64)), time_for_move(match)
            self._job = Job(lambda stop: self._brain.choose(match.board, rng, stop, seconds))
        return self._job.result()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None


def time_for_move(match: Match) -> float | None:
    """What a program may spend of its clock now; None if it need not hurry."""
    left, clock = match.time_left(match.turn), match.setup.terms.clock_of(match.turn)
    if left is None or clock is None:
        return None
    own_balls_left = (65 - match.board.ball_count) // 2
    seconds = min(left / 2, left / (own_balls_left + 2) + 0.8 * clock.increment)
    return seconds if seconds < _AMPLE_SECONDS else None
