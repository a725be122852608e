"""The one interface of all that chooses moves: a rung, the sparring partner, another program."""

from random import Random
from typing import Protocol

from game.engine import Board


class Stop:
    """A request to stop thinking, made from another thread."""

    def __init__(self) -> None:
        # A buffer, so that the compiled core can watch it without holding the GIL.
        self.flag = bytearray(1)

    def set(self) -> None:
        self.flag[0] = 1

    def is_set(self) -> bool:
        return bool(self.flag[0])


class Brain(Protocol):
    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        """A legal peg in a running game, even when stopped.

        `seconds` is the most time it may take; None leaves that to the brain.
        """
