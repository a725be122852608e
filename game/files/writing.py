"""Writes that leave the old state or the new one, wherever they are cut short."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO


def write_atomically(
    path: Path, data: bytes, *, durably: bool = True, privately: bool = False
) -> None:
    """Replace the file; `durably`, so that it outlasts a power cut; `privately`, for its owner.

    Only one process may write a given path at a time.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.tmp")
    try:
        if privately:
            draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(data)
            if durably:
                _sync(file)
        move(draft, path)
    except OSError:
        with suppress(OSError):
            remove(draft)
        raise
    if durably:
        _sync_folder(path.parent)


def move(source: Path, target: Path) -> None:
    _despite_readers(lambda: source.replace(target))


def remove(path: Path) -> None:
    """Deletes the file if it is there."""
    _despite_readers(lambda: path.unlink(missing_ok=True))


def _despite_readers(change: Callable[[], object]) -> None:
    """Tries again on Windows, which refuses while a reader or a virus scanner has the file open."""
    for pause in (0.01, 0.03, 0.1, 0.3) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def unused_name(path: Path, label: str) -> Path:
    """A free name beside `path`, such as `highscores.damaged-1.json`."""
    names = (path.with_name(f"{path.stem}.{label}-{n}{path.suffix}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # its fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    # Makes a rename survive a power cut. Windows and some network drives have no such call.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
