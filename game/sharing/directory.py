"""The files of a shared folder. Anyone may have put anything there, so no link is followed."""

import errno
import os
import stat
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

from game.files.writing import move, remove
from game.i18n import _
from game.sharing.access import make_folder, share
from game.sharing.envelope import MessageError

MOVES = "zuege"
ARCHIVE = "archiv"
MAX_ENTRIES = 50_000

# Windows has neither of the first two, and relies on the check before opening.
_CAREFULLY = 0
for _flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"):
    _CAREFULLY |= getattr(os, _flag, 0)


class Subfolder:
    """A folder whose files are found in upper or lower case too. Every method may raise OSError."""

    def __init__(self, shared: Path, name: str, max_size: int) -> None:
        self._shared, self._name, self._max_size = shared, name, max_size
        self._path = shared / name

    def enter(self, create: bool) -> None:
        """Find the folder. Raises FileNotFoundError if it is not there."""
        if create:
            make_folder(self._shared)
        self._path = subfolder(self._shared, self._name, create)

    def names(self) -> Iterator[str]:
        with os.scandir(self._path) as entries:
            yield from (entry.name for entry in islice(entries, MAX_ENTRIES))

    def read(self, name: str) -> bytes | None:
        """Read a file, if it is there. Raises MessageError if it is no plain file.

        It stops one byte past `max_size`, so that the excess shows.
        """
        for path in _spellings(self._path, name):
            try:
                return read_plain_file(path, self._max_size + 1)
            except FileNotFoundError:
                continue
            except PermissionError:
                # Windows also says this while the file is being replaced.
                raise MessageError(_("there is no permission to read it"), 1) from None
        return None

    def write(self, name: str, data: bytes) -> None:
        publish(self._path / name, data)

    def clear(self, name: str, archive: bool) -> None:
        for path in _spellings(self._path, name):
            try:
                if archive:
                    move(path, subfolder(self._shared, ARCHIVE, create=True) / name)
                else:
                    remove(path)
            except FileNotFoundError:
                continue


def publish(path: Path, data: bytes, *, durably: bool = False) -> None:
    """Write under another name first, so that this machine never shows half a file."""
    draft = path.with_suffix(".TMP")
    remove(draft)
    with draft.open("xb") as file:
        share(file.fileno(), path.parent)
        file.write(data)
        if durably:
            file.flush()
            os.fsync(file.fileno())
    move(draft, path)


def append(path: Path, data: bytes) -> None:
    """Add to a file. That is safe only if it has one writer, and nothing relies on it."""
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_APPEND | _CAREFULLY), "ab") as file:
        file.write(data)


def subfolder(shared: Path, name: str, create: bool) -> Path:
    """Find a folder in whichever letter case it has. Raises OSError for a link."""
    for path in _spellings(shared, name):
        try:
            mode = path.lstat().st_mode
        except FileNotFoundError:
            continue
        if not stat.S_ISDIR(mode):
            raise OSError(errno.EINVAL, _("it is a link or a file, not a folder"), str(path))
        return path
    if not create:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(shared / name))
    make_folder(shared / name)
    return shared / name


@lru_cache(maxsize=16)  # making paths would be half the cost of waiting
def _spellings(folder: Path, name: str) -> tuple[Path, ...]:
    return tuple(folder / each for each in dict.fromkeys((name, name.lower(), name.upper())))


def read_plain_file(path: Path, size: int) -> bytes:
    """Read at most `size` bytes. Raises MessageError for a link, a pipe or a folder."""
    if stat.S_ISREG(path.lstat().st_mode):
        with os.fdopen(os.open(path, os.O_RDONLY | _CAREFULLY), "rb") as file:
            if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                return file.read(size)
    raise MessageError(_("this is a link or a special file, not a plain file"), 1)
