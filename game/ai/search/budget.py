"""How much work a search may do."""

from __future__ import annotations

import math
import time

from game.ai.brain import Stop

_UNLIMITED = 1 << 62


class OutOfBudgetError(Exception):
    """The nodes or the time ran out, or the stop was set."""


class Budget:
    def __init__(self, stop: Stop, seconds: float | None = None, nodes: int | None = None) -> None:
        self.stop = stop
        self.nodes = 0  # visited so far
        self._max_nodes = _UNLIMITED if nodes is None else nodes
        self._deadline = math.inf if seconds is None else time.perf_counter() + seconds

    @property
    def nodes_left(self) -> int:
        return self._max_nodes - self.nodes

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.perf_counter()

    def share(self, fraction: float) -> Budget:
        """A budget of its own, for a part of the time that is left."""
        return Budget(self.stop, self.seconds_left * fraction, self.nodes_left)


def usable_seconds(seconds: float) -> float:
    """The time to search for, which leaves some to notice the deadline and to answer."""
    return seconds - min(0.02, 0.001 + 0.02 * seconds)
