"""Where the data folder is, and what the player should hear about it."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from game.i18n import _
from game.storage.locks import Lock
from game.storage.os_errors import describe


def find_data_folder(chosen: str | None = None) -> Path:
    if chosen := chosen or os.environ.get("FOURFALL_DATA_DIR"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's may raise)
    if getattr(sys, "frozen", False):
        portable = Path(sys.executable).resolve().parent / "saves"
        if _is_writable(portable):
            return portable
    else:
        root = Path(__file__).resolve().parents[2]
        if (root / "pyproject.toml").is_file() and (root / "saves").is_dir():
            return root / "saves"
    from platformdirs import user_data_path

    return user_data_path("fourfall", appauthor=False)


def _is_writable(folder: Path) -> bool:
    # os.access says yes to nearly everything on Windows, so try it.
    probe = folder / f"probe-{os.getpid()}.tmp"
    try:
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True


class DataFolder:
    """Trouble with a file never stops a game: it becomes a notice for the front end to show."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._notices: list[str] = []
        self._told: set[str] = set()
        self.overdue: list[Callable[[], None]] = []  # closings that failed to save

    def lock(self, name: str) -> Lock:
        return Lock(self.path / "locks" / f"{name}.lock")

    def tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)

    def tell_cannot_save(self, error: OSError) -> None:
        notice = _(
            "Cannot save in {folder}: {reason}. You can play on; "
            "what is missing is saved as soon as that works again."
        )
        self.tell(notice.format(folder=self.path, reason=describe(error)))

    def retry_saves(self) -> None:
        overdue, self.overdue = self.overdue, []
        for retry in overdue:
            retry()

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices
