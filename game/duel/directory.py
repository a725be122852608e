"""The files in DIR/zuege. Anyone may have put anything there, so no link is ever followed."""

import errno
import os
import stat
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Protocol

from game.duel.protocol.message import MessageError
from game.duel.protocol.wire import MAX_SIZE
from game.i18n import _
from game.storage.files import move

MOVES = "zuege"
ARCHIVE = "archiv"
MAX_ENTRIES = 50_000

# Windows has neither of the first two, and relies on the check before opening.
_READ = os.O_RDONLY
for _flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"):
    _READ |= getattr(os, _flag, 0)


class Files(Protocol):
    """Names are given and returned in upper case. Every method may raise OSError."""

    def enter(self, create: bool) -> None:
        """Raises FileNotFoundError if the folder is not there."""

    def names(self) -> Iterator[str]: ...

    def read(self, name: str) -> bytes | None:
        """None if there is no such file. Raises MessageError if it is no plain file."""

    def write(self, name: str, data: bytes) -> None: ...

    def clear(self, name: str, archive: bool) -> None: ...


class Directory:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._moves = path / MOVES

    def enter(self, create: bool) -> None:
        if create:
            self._path.mkdir(exist_ok=True)
        self._moves = self._subfolder(MOVES, create)

    def names(self) -> Iterator[str]:
        with os.scandir(self._moves) as entries:
            yield from (entry.name.upper() for entry in islice(entries, MAX_ENTRIES))

    def read(self, name: str) -> bytes | None:
        for path in _spellings(self._moves, name):
            try:
                return _read_plain_file(path)
            except FileNotFoundError:
                continue
            except PermissionError:
                # Windows also says this while the file is being replaced.
                raise MessageError(_("there is no permission to read it"), 1) from None
        return None

    def write(self, name: str, data: bytes) -> None:
        draft = (self._moves / name).with_suffix(".TMP")
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(data)
        move(draft, self._moves / name)

    def clear(self, name: str, archive: bool) -> None:
        for path in _spellings(self._moves, name):
            try:
                if archive:
                    move(path, self._subfolder(ARCHIVE, create=True) / name)
                else:
                    path.unlink()
            except FileNotFoundError:
                continue

    def _subfolder(self, name: str, create: bool) -> Path:
        for path in _spellings(self._path, name):
            try:
                mode = path.lstat().st_mode
            except FileNotFoundError:
                continue
            if not stat.S_ISDIR(mode):
                raise OSError(errno.EINVAL, _("it is a link or a file, not a folder"), str(path))
            return path
        if not create:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(self._path / name))
        (self._path / name).mkdir(exist_ok=True)
        return self._path / name


@lru_cache(maxsize=16)  # making paths would be half the cost of waiting
def _spellings(folder: Path, name: str) -> tuple[Path, ...]:
    return tuple(folder / each for each in dict.fromkeys((name, name.lower(), name.upper())))


def _read_plain_file(path: Path) -> bytes:
    if stat.S_ISREG(path.lstat().st_mode):
        with os.fdopen(os.open(path, _READ), "rb") as file:
            if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                return file.read(MAX_SIZE + 1)
    raise MessageError(_("this is a link or a special file, not a plain file"), 1)
