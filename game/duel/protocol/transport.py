"""What a transport is asked and what it answers. A new one implements `Transport`."""

import errno
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from game.duel.protocol.message import Fault, Message
from game.storage.os_errors import describe

_LOST_MOUNT = (errno.ESTALE, errno.ENOTCONN, errno.EHOSTUNREACH, errno.ENODEV, errno.EIO)


@dataclass(frozen=True, slots=True)
class Request:
    """The state to bring about. Carrying an order out twice does no harm."""

    sent: tuple[Message, ...] = ()  # everything said under the present id
    partner: str | None = None  # None asks for a look at who is there
    expected: int = 0  # the number of the partner's next message
    bound: bool = False  # the handshake can no longer be withdrawn
    last: bool = False  # nothing more will be said
    tidy: tuple[tuple[str, int], ...] = ()  # ids to clear away, each with its count of messages
    archive: bool = False  # keep what is cleared away


class ProblemKind(Enum):
    VANISHED = auto()
    STALLED = auto()
    UNWRITABLE = auto()
    BUSY = auto()  # two others are using the pipes


@dataclass(frozen=True, slots=True)
class Problem:
    kind: ProblemKind
    reason: str


@dataclass(frozen=True, slots=True)
class Visitor:
    """Someone whose handshake is not finished."""

    hello: Message
    second: Message | None = None


@dataclass(frozen=True, slots=True)
class Response:
    request: Request  # the one that was carried out
    visitors: tuple[Visitor, ...] | None = None  # None until everyone has been looked at
    inbox: tuple[Message, ...] = ()  # from the partner, from `order.expected` on
    fault: Fault | None = None  # the message after those in the inbox
    ignored: tuple[Fault, ...] = ()  # a few visitors' files that cannot be read
    partner_gone: bool = False
    # If this id has said things that the order lacks: all that it, and its partner, have said.
    transcript: tuple[tuple[Message, ...], tuple[Message, ...]] | None = None
    problem: Problem | None = None


class Transport(Protocol):
    @property
    def pause(self) -> float:
        """Seconds until the next exchange is worth making."""

    def exchange(self, request: Request) -> Response:
        """May block for as long as the file system does."""

    def close(self) -> None: ...


def problem_from(error: OSError) -> Problem:
    reason = f"{error.filename}: {describe(error)}" if error.filename else describe(error)
    if isinstance(error, FileNotFoundError) or error.errno in _LOST_MOUNT:
        return Problem(ProblemKind.VANISHED, reason)
    return Problem(ProblemKind.UNWRITABLE, reason)
