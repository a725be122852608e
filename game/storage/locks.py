"""Locks between running copies. The system frees them when a process dies."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PATIENCE = 10.0


class Lock:
    """Use `with` to wait for a turn, or `take` and `release` to claim something for long."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._held: BaseFileLock | None = None

    def _acquire(self, timeout: float) -> None:
        # Importing filelock takes a fifth of the start-up time, so it waits until it is needed.
        from filelock import FileLock

        self._path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._path, thread_local=False)
        lock.acquire(timeout=timeout, poll_interval=0.005)
        self._held = lock

    def __enter__(self) -> None:
        self._acquire(_PATIENCE)

    def __exit__(self, *_error: object) -> None:
        if self._held:
            self._held.release()
            self._held = None

    def take(self) -> bool:
        """False if somebody else has it. Where no lock can be written, nobody else has it."""
        try:
            self._acquire(0)
        except TimeoutError:
            return False
        except OSError:
            pass
        return True

    def release(self) -> None:
        if self._held:
            self.__exit__()
            with suppress(OSError):
                self._path.unlink()

    def is_taken(self) -> bool:
        """Whether anybody holds it, in this process or another."""
        try:
            if not self._path.exists():
                return False
        except OSError:
            return False
        probe = Lock(self._path)
        free = probe.take()
        probe.release()
        return not free
