"""Where the data folder is, and what the player should hear about it."""

import os
import sys
from pathlib import Path

from game.errors import InputError
from game.files.fields import NewerFormatError
from game.files.locks import Lock
from game.files.os_errors import describe
from game.i18n import _
from game.patience import patience
from game.store.saver import Saver

_LOCK_SECONDS = patience(10.0)
_BACKGROUND_LOCK_SECONDS = patience(1.0)  # the window tries again later instead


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


class DataFolder(Saver):
    """Trouble with a file never stops a game: it becomes a notice for the front end to show."""

    def __init__(self, path: Path) -> None:
        super().__init__(self._tell_failure)
        self.path = path
        self._notices: list[str] = []
        self._told: set[str] = set()

    def lock(self, name: str, timeout: float | None = None) -> Lock:
        if timeout is None:
            timeout = _BACKGROUND_LOCK_SECONDS if self.is_in_background else _LOCK_SECONDS
        return Lock(self.path / "locks" / f"{name}.lock", timeout)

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

    def tell_damaged(self, path: Path, reason: object, aside: Path) -> None:
        notice = _("{file} was damaged ({reason}) and is kept as {aside}.")
        self.tell(notice.format(file=path.name, reason=reason, aside=aside.name))

    def tell_unreadable(self, path: Path, error: OSError | InputError) -> None:
        if isinstance(error, NewerFormatError):
            notice = _(
                "{file} is from a newer version of Fourfall and is left alone. "
                "This version cannot show or save what belongs in it."
            )
            self.tell(notice.format(file=path.name))
        else:
            reason = describe(error) if isinstance(error, OSError) else error
            self.tell(_("Cannot read {file}: {reason}.").format(file=path, reason=reason))

    def take_notices(self) -> list[str]:
        return [self._notices.pop(0) for _notice in range(len(self._notices))]

    def _tell_failure(self, error: Exception) -> None:
        if isinstance(error, OSError):
            self.tell_cannot_save(error)
        elif not isinstance(error, NewerFormatError):  # whoever read that file has named it
            from game.store.crashlog import report_crash

            self.tell(report_crash(self.path, error))
