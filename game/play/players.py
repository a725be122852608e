"""Where moves come from. A player is polled, never awaited."""

from random import Random
from typing import Protocol

from game.ai.brain import Brain
from game.ai.worker import Job
from game.engine.match import Match


class Player(Protocol):
    def poll(self, match: Match) -> int | None:
        """The peg, once it is chosen. Called again and again while it is this player's turn."""

    def cancel(self) -> None:
        """Stop thinking and forget what was chosen."""


class Human:
    """Somebody at this screen. The front end hands in their choice."""

    def __init__(self) -> None:
        self.choice: int | None = None

    def poll(self, match: Match) -> int | None:
        return self.choice

    def cancel(self) -> None:
        self.choice = None


class Program:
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
            rng = Random(self._rng.getrandbits(64))
            self._job = Job(lambda stop: self._brain.choose(match.board, rng, stop))
        return self._job.result()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None
