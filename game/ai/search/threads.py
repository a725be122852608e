"""More threads for one search. They help only by what they leave in the shared tables."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from game.ai.brain import Stop
from game.ai.search.budget import Budget, OutOfBudgetError

MAX_THREADS = 64
_MAX_BY_DEFAULT = 8  # more gain little, and make a laptop's fan loud


def usable_threads(spare: int = 0) -> int:
    """How many threads to use: one for each processor, less those to `spare`."""
    if hasattr(os, "sched_getaffinity"):
        processors = len(os.sched_getaffinity(0))
    else:
        processors = os.cpu_count() or 1
    return max(1, min(_MAX_BY_DEFAULT, processors - spare))


@contextmanager
def helpers(budget: Budget, threads: int, work: Callable[[Budget], object]) -> Iterator[None]:
    """Runs `work` on `threads - 1` more threads until the block ends, then counts their nodes."""

    def run(own: Budget) -> None:
        with suppress(OutOfBudgetError):
            work(own)

    done = Stop()
    budgets = [Budget(done, budget.seconds_left) for _ in range(threads - 1)]
    started = []
    try:
        for own in budgets:
            thread = threading.Thread(target=run, args=(own,), daemon=True)
            thread.start()
            started.append(thread)
        yield
    finally:
        done.set()
        for thread in started:
            thread.join()
        budget.nodes += sum(own.nodes for own in budgets)
