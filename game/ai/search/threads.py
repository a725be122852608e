"""More threads for one search. They help only by what they leave in the shared tables."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from game.ai.brain import Stop
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.searcher import core_name

MAX_THREADS = 64
_MAX_UNASKED = 8  # more gain little, and make a laptop's fan loud


def usable_threads(spare: int = 0) -> int:
    """As many as there are processors for this process, less those to `spare`."""
    if hasattr(os, "sched_getaffinity"):
        processors = len(os.sched_getaffinity(0))
    else:
        processors = os.cpu_count() or 1
    return max(1, min(_MAX_UNASKED, processors - spare))


@contextmanager
def helpers(budget: Budget, threads: int, work: Callable[[Budget], object]) -> Iterator[None]:
    """Runs `work` on `threads - 1` more threads until the block ends, then counts their nodes.

    Python's own search holds the GIL, so without the core there are none.
    """

    def run(own: Budget) -> None:
        with suppress(OutOfBudgetError):
            work(own)

    done = Stop()
    budgets = [Budget(done, budget.seconds_left) for _ in range(threads - 1 if core_name() else 0)]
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
