"""Who is waiting in a shared folder, before joining it."""

import time
from pathlib import Path

from game.duel.directory import Directory
from game.duel.transports.folder import Folder
from game.sharing.poller import Poller


class Lookout:
    """It looks on a thread, and writes nothing. Close it when it is no longer needed."""

    def __init__(self) -> None:
        self._poller: Poller[Path, list[str]] | None = None

    @property
    def waiting(self) -> list[str]:
        return (self._poller and self._poller.poll()) or []

    def watch(self, folder: Path | None) -> None:
        if self._poller is None or self._poller.request != folder:
            self.close()
            self._poller = Poller(_Looking(), folder, time.monotonic) if folder else None

    def close(self) -> None:
        if self._poller:
            self._poller.stop()
            self._poller = None


class _Looking:
    pause = 0.7

    def exchange(self, folder: Path) -> list[str]:
        try:
            return Folder(Directory(folder)).peek()
        except (OSError, ValueError):  # ValueError: a NUL in the typed name
            return []

    def close(self) -> None:
        """Nothing is held open."""
