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

    def __init__(self, path: Path, patience: float = _PATIENCE) -> None:
        self._path, self._patience = path, patience
        self._held: BaseFileLock | None = None

    def _acquire(self, timeout: float) -> None:
        # Importing filelock takes a fifth of the start-up time, so it waits until it is needed.
        from filelock import FileLock

        self._path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._path, thread_local=False)
        lock.acquire(timeout=timeout, poll_interval=0.005)
        self._held = lock

    def __enter__(self) -> None:
        self._acquire(self._patience)

    def __exit__(self, *_error: object) -> None:
        if self._held:
            self._held.release()
            self._held = None

    def _guard(self) -> Lock:
        """Claims remove their files. Without turns, two could lock two files of one name."""
        return Lock(self._path.with_name("claims.lock"))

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
                    with Lock(self._path, patience=0):
                        pass
                    self._path.unlink()
        except TimeoutError:
            return True
        except OSError:
            pass
        return False
