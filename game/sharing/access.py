"""What the game creates in a shared folder is as open as its parent, whatever the umask."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def make_folder(path: Path) -> None:
    """Create a folder that is as open as its parent. One that exists is left as it is."""
    try:
        path.mkdir()
    except FileExistsError:
        if not path.is_dir():
            raise
        return
    if sys.platform != "win32":
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW)
        try:
            share(descriptor, path.parent)
        finally:
            os.close(descriptor)


def share(descriptor: int, parent: Path) -> None:
    """Give something just created the group and the permissions of the folder that holds it."""
    if sys.platform == "win32":  # it inherits them
        return
    with suppress(OSError):  # many mounts have neither owners nor modes
        outer = parent.stat()
        with suppress(PermissionError):
            os.fchown(descriptor, -1, outer.st_gid)
        inner = os.fstat(descriptor)
        # Never the sticky bit: players clear away each other's files.
        mode = outer.st_mode & (0o2777 if stat.S_ISDIR(inner.st_mode) else 0o666)
        if inner.st_gid != outer.st_gid:  # our group gets only what everybody gets
            mode = mode & ~0o070 | (mode & 0o007) << 3
        os.fchmod(descriptor, mode | inner.st_mode & 0o700)
