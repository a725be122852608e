"""Locks between running copies. The system frees them when a process dies."""

from __future__ import annotations

import errno
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.patience import patience

if TYPE_CHECKING:
    from filelock import BaseFileLock

_GUARD_SECONDS = patience(0.25)
_NO_LOCKS_HERE = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP)  # as on some network drives


class Lock:
    """Use `with` to wait for a turn, or `take` and `release` to claim something for long."""

    def __init__(self, path: Path, timeout: float) -> None:
        self._path, self._timeout = path, timeout
        self._held: BaseFileLock | None = None

    def _acquire(self, timeout: float) -> None:
        # Importing filelock takes a fifth of the start-up time, so it waits until it is needed.
        from filelock import FileLock

        self._path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._path, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire(timeout=timeout, poll_interval=0.005)
        except OSError as error:
            if error.errno not in _NO_LOCKS_HERE:  # saving without a lock beats not saving
                raise
        self._held = lock

    def __enter__(self) -> None:
        self._acquire(self._timeout)

    def __exit__(self, *_error: object) -> None:
        if self._held:
            self._held.release()
            self._held = None

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Claims remove their files. Without turns, two could lock two files of one name."""
        with ExitStack() as stack:
            with suppress(TimeoutError):  # a turn takes microseconds, so its holder is stuck
                stack.enter_context(Lock(self._path.with_name("claims.lock"), _GUARD_SECONDS))
            yield

    def take(self) -> bool:
        """False if somebody else has it. Where no lock can be written, nobody else has it."""
        try:
            with self._guard():
                self._acquire(0)
        except TimeoutError:
            return False
        except OSError:
            pass
        return True

    def release(self) -> None:
        if self._held:
            with suppress(OSError), self._guard():
                self.__exit__()
                self._path.unlink()
            self.__exit__()

    def is_taken(self) -> bool:
        """Whether anybody holds it, in this process or another."""
        try:
            if self._path.exists():
                with self._guard():
                    with Lock(self._path, timeout=0):
                        pass
                    self._path.unlink()
        except TimeoutError:
            return True
        except OSError:
            pass
        return False
