"""How a duel stands, for a front end to put into words."""

from enum import Enum, auto

from game.duel.protocol.endpoint import Endpoint
from game.duel.protocol.message import Kind


class Phase(Enum):
    WAITING = auto()
    PAIRING = auto()
    PLAYING = auto()  # also between the games of a series
    CLOSED = auto()


class Awaited(Enum):
    NOTHING = auto()  # it is up to this side
    PLAYER = auto()
    HANDSHAKE = auto()
    MOVE = auto()
    REMATCH = auto()  # the answer to this side's offer


class Peer(Enum):
    PRESENT = auto()  # as far as anyone can tell: silence is no news
    AWAY = auto()
    LEFT = auto()
    ABORTED = auto()


def phase_of(endpoint: Endpoint) -> Phase:
    if endpoint.is_closed:
        return Phase.CLOSED
    if endpoint.series:
        return Phase.PLAYING
    return Phase.PAIRING if endpoint.talk and endpoint.talk.partner else Phase.WAITING


def seat_of(endpoint: Endpoint) -> int | None:
    talk = endpoint.talk
    return talk.series.ids.index(talk.me) if talk and talk.series else None


def awaited_by(endpoint: Endpoint) -> Awaited:
    series, seat = endpoint.series, seat_of(endpoint)
    if endpoint.is_closed:
        return Awaited.NOTHING
    if series is None:
        return Awaited.HANDSHAKE if phase_of(endpoint) is Phase.PAIRING else Awaited.PLAYER
    if series.match.is_over:
        return Awaited.REMATCH if seat in series.offers else Awaited.NOTHING
    return Awaited.NOTHING if series.match.turn == seat else Awaited.MOVE


def peer_of(endpoint: Endpoint) -> Peer:
    if endpoint.talk is None or endpoint.series is None:
        return Peer.PRESENT
    before, last = (message.kind for message in endpoint.talk.heard[-2:])
    if last is Kind.ABORT:
        # That is how a game over pipes ends when its window is closed.
        return Peer.LEFT if before is Kind.AWAY else Peer.ABORTED
    return {Kind.BYE: Peer.LEFT, Kind.AWAY: Peer.AWAY}.get(last, Peer.PRESENT)
