"""Why a shared folder cannot be used just now."""

import errno
from dataclasses import dataclass
from enum import Enum, auto

from game.files.os_errors import describe
from game.i18n import _

_LOST_MOUNT = (errno.ESTALE, errno.ENOTCONN, errno.EHOSTUNREACH, errno.ENODEV, errno.EIO)


class ProblemKind(Enum):
    VANISHED = auto()
    STALLED = auto()
    UNWRITABLE = auto()
    BUSY = auto()  # others are using it


@dataclass(frozen=True, slots=True)
class Problem:
    kind: ProblemKind
    reason: str


def problem_from(error: OSError) -> Problem:
    reason = f"{error.filename}: {describe(error)}" if error.filename else describe(error)
    if isinstance(error, FileNotFoundError) or error.errno in _LOST_MOUNT:
        return Problem(ProblemKind.VANISHED, reason)
    if error.errno == errno.EACCES:
        advice = _("{reason}; ask the folder's owner to let every player read and write in it")
        reason = advice.format(reason=reason)
    return Problem(ProblemKind.UNWRITABLE, reason)
