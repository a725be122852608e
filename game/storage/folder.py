"""Where the data folder is, and what the player should hear about it."""

import errno
import os
import sys
from collections.abc import Callable
from pathlib import Path

from game.i18n import _
from game.storage.locks import Lock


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
        self.leftovers: list[Callable[[], None]] = []  # closings that failed to save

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

    def retry_leftovers(self) -> None:
        leftovers, self.leftovers = self.leftovers, []
        for retry in leftovers:
            retry()

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices


def describe(error: OSError) -> str:
    """The cause of a file error in the player's language."""
    if isinstance(error, TimeoutError):
        return _("another copy of the game does not let go of the file")
    known = {
        errno.ENOSPC: _("the disk is full"),
        errno.EACCES: _("permission denied"),
        errno.EROFS: _("the disk is read-only"),
        errno.ENOENT: _("no such file or folder"),
        errno.EISDIR: _("that is a folder, not a file"),
        errno.ENOTDIR: _("a file stands where a folder should be"),
        errno.EEXIST: _("a file stands where a folder should be"),
    }
    return known.get(error.errno or 0) or error.strerror or str(error)
