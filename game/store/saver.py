"""Runs the functions that write files: at once, or on threads so that the window never waits."""

import threading
import time
from collections.abc import Callable

from game.patience import patience

# Brings one file up to date with memory, or raises. It may be called any number of times.
Write = Callable[[], None]

_FINISHING_SECONDS = patience(3.0)


class Saver:
    def __init__(self, on_failure: Callable[[Exception], None]) -> None:
        self._is_in_background = False
        self._on_failure = on_failure
        self.failed: dict[Write, Exception] = {}  # until a retry has worked
        self._due: set[Write] = set()
        # A thread each, so that waiting for one file's lock holds up no other file.
        self._threads: dict[Write, threading.Thread] = {}
        self._mutex = threading.Lock()

    def save_in_background(self) -> None:
        self._is_in_background = True

    def note_failure(self, write: Write, error: Exception) -> None:
        """It is tried again with the next `retry_saves`."""
        self.failed[write] = error
        self._on_failure(error)

    def is_saving(self, write: Write) -> bool:
        return write in self._threads

    def save(self, write: Write) -> None:
        if not self._is_in_background:
            self._attempt(write)
            return
        with self._mutex:
            self._due.add(write)
            if write not in self._threads:
                self._threads[write] = threading.Thread(
                    target=self._work, args=(write,), daemon=True
                )
                self._threads[write].start()

    def retry_saves(self) -> None:
        for write in list(self.failed):
            self.save(write)

    def wait_for(self, write: Write, seconds: float) -> None:
        with self._mutex:  # or the thread might not have been started yet
            thread = self._threads.get(write)
        if thread:
            thread.join(seconds)

    def finish_saves(self, seconds: float = _FINISHING_SECONDS) -> bool:
        """Before the program ends: try everything once more. False if something is not saved."""
        self.retry_saves()
        deadline = time.monotonic() + seconds
        for write in list(self._threads):
            self.wait_for(write, deadline - time.monotonic())
        return not (self.failed or self._threads)

    def _work(self, write: Write) -> None:
        while True:
            with self._mutex:
                if write not in self._due:
                    del self._threads[write]
                    return
                self._due.remove(write)
            self._attempt(write)

    def _attempt(self, write: Write) -> None:
        try:
            write()
        except Exception as error:  # on a thread, nobody else would hear of it
            self.note_failure(write, error)
        else:
            self.failed.pop(write, None)
