"""Who is waiting in a shared folder, before joining it."""

from pathlib import Path

from game.ai.worker import Job
from game.duel.directory import Directory
from game.duel.transports.folder import Folder

_PAUSE = 0.7  # seconds between looks


class Lookout:
    """It looks on a thread, and never again into a folder that has not answered."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._folder: Path | None = None
        self._job: Job[list[str]] | None = None
        self._waited = _PAUSE

    def watch(self, folder: Path | None, dt: float) -> None:
        self._waited += dt
        if folder != self._folder:
            self._folder, self._job, self.waiting = folder, None, []
        if self._job and (names := self._job.result()) is not None:
            self._job, self.waiting = None, names
        if folder and self._job is None and self._waited >= _PAUSE:
            self._job, self._waited = Job(lambda _stop: _waiting_in(folder)), 0.0


def _waiting_in(folder: Path) -> list[str]:
    try:
        return Folder(Directory(folder)).peek()
    except OSError:
        return []
