"""What a duel by link needs of a network, and a stand-in that opens no socket."""

import os
import re
import zlib
from collections import deque
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import ClassVar, NamedTuple

from game.duel.protocol.link import Credentials
from game.errors import InputError
from game.i18n import N_, _

RELAY_VARIABLE = "FOURFALL_RELAY"
NO_RELAY = "off"
STAND_IN = "stand-in"  # In place of a relay, it keeps a duel within this process.

# A host gives one of these reasons when it turns a guest away.
USED, WRONG_SECRET = "used", "wrong secret"
REFUSALS = {
    USED: N_("Somebody has already used this link. Ask for a new one."),
    WRONG_SECRET: N_("The other side does not know this link. Ask for a new one."),
}
NO_NETWORK = N_("The network cannot be used: {reason}")


def has_network() -> bool:
    """Whether iroh is installed. It has no wheel for some systems."""
    return find_spec("iroh") is not None


def chosen_relay(option: str | None = None) -> str:
    """Read the option, or else the environment. Raises InputError for what is no relay."""
    relay = (os.environ.get(RELAY_VARIABLE, "") if option is None else option).strip()
    if relay.lower() in ("", NO_RELAY, STAND_IN):
        return relay.lower()
    if not re.fullmatch(r"https?://[\w\[][\w.:\[\]-]*(/\S*)?", relay, re.IGNORECASE):
        raise InputError(_("the relay must be off, or an address that begins with https://"))
    return relay


class Line(NamedTuple):
    """One connection to the admitted peer. It carries whole frames, in order."""

    received: deque[bytes]
    send: Callable[[bytes], object]
    hang_up: Callable[[], object]


class Network:
    """Keeps up a line to the peer, without ever blocking. Its fields say how that is going."""

    def __init__(self, credentials: Credentials) -> None:
        self._credentials = credentials
        self.line: Line | None = None
        self.ticket = ""  # The host has one as soon as it listens.
        self.guest = credentials.guest
        self.refusal = ""  # This sentence says why there will be no line.
        self.on_frame: Callable[[], object] = lambda: None

    def _deliver(self, received: deque[bytes], frame: bytes) -> None:
        received.append(frame)
        self.on_frame()

    def _admit(self, guest: str, knows_secret: bool) -> str | None:
        """Let in the first guest who knows the secret, and no other. Returns a refusal."""
        if not knows_secret:
            return WRONG_SECRET
        self.guest = self.guest or guest
        return None if guest == self.guest else USED

    def close(self) -> None:
        self.line = None


class StandIn(Network):
    """Joins two copies of the game in one process, for the self-test and the tests."""

    _open: ClassVar[list["StandIn"]] = []

    def __init__(self, credentials: Credentials) -> None:
        super().__init__(credentials)
        self._peer: StandIn | None = None
        if credentials.is_host:
            self.ticket = credentials.ticket or f"endpoint{os.urandom(40).hex()}"
        for other in tuple(self._open):
            host, guest = (self, other) if credentials.is_host else (other, self)
            if not guest._credentials.is_host and guest._credentials.ticket == host.ticket:
                host._answer(guest)
        self._open.append(self)

    def _answer(self, guest: "StandIn") -> None:
        theirs = guest._credentials
        name = str(zlib.crc32(theirs.private_key))
        if refusal := self._admit(name, theirs.secret == self._credentials.secret):
            guest.refusal = _(REFUSALS[refusal])
            return
        here, there = deque[bytes](), deque[bytes]()
        self._peer, guest._peer = guest, self
        self.line = Line(here, partial(guest._deliver, there), self._hang_up)
        guest.line = Line(there, partial(self._deliver, here), self._hang_up)

    def _hang_up(self) -> None:
        if self._peer and self._peer._peer is self:
            self._peer.line = None
        self.line = None

    def close(self) -> None:
        self._open.remove(self)
        self._hang_up()
