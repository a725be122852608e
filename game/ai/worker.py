"""Thinking in the background, so that a front end only ever polls."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from game.ai.brain import Stop

T = TypeVar("T")


class Job(Generic[T]):
    """One piece of work on a thread of its own."""

    def __init__(self, work: Callable[[Stop], T]) -> None:
        self._stop = Stop()
        self._result: T | None = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[Stop], T]) -> None:
        try:
            self._result = work(self._stop)
        except Exception as error:  # raised again by `result`, on the thread that can report it
            self._error = error

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def result(self) -> T | None:
        """None while the work goes on."""
        if self._error:
            raise self._error
        return self._result

    def wait(self, seconds: float) -> T | None:
        """The result, if it comes within this time."""
        self._thread.join(seconds)
        return self.result()

    def cancel(self) -> None:
        """Stop the work and wait for that, so that its brain is free for the next job."""
        self._stop.set()
        self._thread.join()
