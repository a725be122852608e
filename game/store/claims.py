"""Which games and duels a running copy has open, so that no other takes them up."""

import threading
from collections.abc import Callable

from game.files.locks import Lock


class Claims:
    """Other copies see a claim until all that was done under it is saved. This copy does not."""

    def __init__(
        self, lock: Callable[[str], Lock], after_saving: Callable[[Callable[[], None]], None]
    ) -> None:
        self._lock, self._after_saving = lock, after_saving
        self._open: set[str] = set()
        self._locks: dict[str, Lock] = {}
        self._mutex = threading.Lock()

    def take(self, key: str) -> bool:
        """False if it is held."""
        with self._mutex:
            lock = self._locks.get(key) or self._lock(key)
            if key in self._open or not (key in self._locks or lock.take()):
                return False
            self._locks[key] = lock
            self._open.add(key)
            return True

    def release(self, key: str) -> None:
        def unlock() -> None:
            with self._mutex:
                if key in self._locks and key not in self._open:
                    self._locks.pop(key).release()

        self._open.discard(key)
        self._after_saving(unlock)

    def is_held(self, key: str) -> bool:
        return key in self._open or (key not in self._locks and self._lock(key).is_taken())
