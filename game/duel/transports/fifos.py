"""The named pipes DIR/player_1 and DIR/player_2. Each player reads the one with its number.

A pipe that nobody reads is stale. Seats are taken and given up under a lock on DIR, which works
here because pipes never leave one machine.
"""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.i18n import _
from game.sharing.access import make_folder, share

HAS_PIPES = sys.platform != "win32"


class _InTheWayError(OSError):
    """Somebody's file has the name of a pipe."""


class Fifos:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths = (folder / "player_1", folder / "player_2")
        self.seat: int | None = None
        self._reader: int | None = None
        self._writer: int | None = None

    @property
    def is_connected(self) -> bool:
        return self._writer is not None

    def sit_down(self) -> bool:
        """Create one of the pipes. False if both seats are taken, or the folder can hold none."""
        make_folder(self._folder)
        try:
            return self._take_seat()
        except _InTheWayError:
            raise
        except OSError:  # network mounts refuse the lock or the pipe, each in its own way
            return False

    def _take_seat(self) -> bool:
        with self._lock():
            taken = [_is_read(path) for path in self._paths]
            if taken[1]:
                return False
            seat = int(taken[0])
            for path in self._paths[seat:]:
                path.unlink(missing_ok=True)
            _make_pipe(self._paths[seat])
            self._reader = _open(self._paths[seat], os.O_RDONLY)
            share(self._reader, self._folder)
            self.seat = seat
            self.connect()
        return True

    @property
    def has_vacancy(self) -> bool:
        """Whether somebody on this machine waits at the first pipe, alone."""
        with suppress(OSError):
            return _is_read(self._paths[0]) and not _is_read(self._paths[1])
        return False

    @property
    def is_taken_over(self) -> bool:
        """On NFS, another machine takes our pipe for stale, and replaces it with its own."""
        is_seated = self.seat is not None and not self.is_connected
        return is_seated and not self.is_in_place() and self._paths[self.seat or 0].exists()

    def connect(self) -> None:
        if self._writer is None and self.seat is not None:
            self._writer = _open_writer(self._paths[1 - self.seat])

    def is_in_place(self) -> bool:
        """Whether the own pipe is still in the folder."""
        return self.seat is not None and _is_same(self._reader, self._paths[self.seat])

    def partner_is_there(self) -> bool:
        if self.seat is None:
            return False
        path = self._paths[1 - self.seat]
        return _is_same(self._writer, path) and _is_read(path)

    def read(self, size: int) -> bytes:
        with suppress(BlockingIOError):
            return os.read(self._reader, size) if self._reader is not None else b""
        return b""

    def write(self, data: bytes) -> int:
        """Write without blocking, and return how many bytes the pipe took."""
        with suppress(BlockingIOError, BrokenPipeError):
            return os.write(self._writer, data) if self._writer is not None else 0
        return 0

    def stand_up(self) -> None:
        """Give up the seat. Whoever is the last to leave removes the pipes."""
        if self.seat is None:
            return
        with suppress(OSError), self._lock():
            last = not self.partner_is_there()
            self._close()
            for path in self._paths:
                if last and not _is_read(path):
                    path.unlink(missing_ok=True)
        self._close()

    def _close(self) -> None:
        for descriptor in (self._reader, self._writer):
            if descriptor is not None:
                os.close(descriptor)
        self.seat = self._reader = self._writer = None

    @contextmanager
    def _lock(self) -> Iterator[None]:
        import fcntl  # Windows has none

        descriptor = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)


def _make_pipe(path: Path) -> None:
    try:
        os.mkfifo(path)
    finally:
        if path.is_file():  # rclone's mount makes a plain file, and then fails
            path.unlink()


def _open(path: Path, mode: int) -> int:
    found = path.lstat()
    if not stat.S_ISFIFO(found.st_mode):
        # An empty file is what a mount made of an earlier try.
        is_leftover = stat.S_ISREG(found.st_mode) and not found.st_size
        error = OSError if is_leftover else _InTheWayError
        raise error(errno.EINVAL, _("it is in the way, and not a named pipe"), str(path))
    return os.open(path, mode | os.O_NONBLOCK | os.O_NOFOLLOW)


def _open_writer(path: Path) -> int | None:
    """Open a pipe for writing. Returns None if there is none, or nobody reads it."""
    try:
        return _open(path, os.O_WRONLY)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENXIO):
            return None
        raise


def _is_read(path: Path) -> bool:
    descriptor = _open_writer(path)
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is not None


def _is_same(descriptor: int | None, path: Path) -> bool:
    try:
        return descriptor is not None and os.path.samestat(os.fstat(descriptor), path.lstat())
    except FileNotFoundError:
        return False
