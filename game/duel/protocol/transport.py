"""What a transport is asked and what it answers. A new one implements `Transport`."""

from dataclasses import dataclass

from game.duel.protocol.message import Kind, Message
from game.sharing import poller
from game.sharing.envelope import Fault
from game.sharing.problems import Problem


@dataclass(frozen=True, slots=True)
class Request:
    """The state to bring about. Carrying it out twice does no harm."""

    sent: tuple[Message, ...] = ()  # everything said under the present id
    partner: str | None = None  # None asks for a look at who is there
    expected: int = 0  # the number of the partner's next message
    bound: bool = False  # the handshake can no longer be withdrawn
    look: bool = False  # look at who is there, although there is a partner
    last: bool = False  # nothing more will be said
    tidy: tuple[tuple[str, int], ...] = ()  # ids to clear away, each with its count of messages
    archive: bool = False  # keep what is cleared away


@dataclass(frozen=True, slots=True)
class Visitor:
    """Someone whose handshake is not finished."""

    hello: Message
    second: Message | None = None

    @property
    def knocks_at(self) -> str | None:
        return self.second.partner if self.second and self.second.kind is Kind.KNOCK else None


@dataclass(frozen=True, slots=True)
class LinkState:
    """How the connection of a duel by link stands."""

    ticket: str = ""  # The host can be reached by this.
    guest: str = ""  # The host has admitted this public key.
    refusal: str = ""  # This sentence says why there will be no connection.
    is_connected: bool = False
    delivered: int = 0  # The peer is known to have saved this many of our messages.


@dataclass(frozen=True, slots=True)
class Response:
    request: Request  # the one that was carried out
    visitors: tuple[Visitor, ...] | None = None  # None until everyone has been looked at
    inbox: tuple[Message, ...] = ()  # from the partner, from `request.expected` on
    fault: Fault | None = None  # the message after those in the inbox
    ignored: tuple[Fault, ...] = ()  # a few visitors' files that cannot be read
    partner_gone: bool = False
    # If this id has said things that the request lacks: all that it, and its partner, have said.
    transcript: tuple[tuple[Message, ...], tuple[Message, ...]] | None = None
    problem: Problem | None = None
    pipes: bool = False  # it came through pipes, which no series outlasts
    link: LinkState | None = None


Transport = poller.Transport[Request, Response]
