"""How a duel stands, for a front end to put into words.

A duel is always in one state, which follows from the messages alone. Any state can also lead
to one of the three closed ones: ENDED, PEER_LEFT and PEER_ABORTED.

    state              what comes next           leads to
    WAITING            somebody's greeting       PAIRING
    PAIRING            the handshake             OWN_TURN or PEER_TURN; WAITING if it fails
    OWN_TURN           this side's move          PEER_TURN or BETWEEN_GAMES
    PEER_TURN          the peer's move           OWN_TURN or BETWEEN_GAMES
    BETWEEN_GAMES      either side's offer       REMATCH_OFFERED or REMATCH_REQUESTED
    REMATCH_OFFERED    the peer's acceptance     OWN_TURN or PEER_TURN
    REMATCH_REQUESTED  this side's acceptance    OWN_TURN or PEER_TURN
"""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from game.duel.protocol.endpoint import Endpoint
from game.duel.protocol.message import Kind, Message
from game.duel.protocol.transport import LinkState
from game.engine.conditions import ConditionalLine
from game.sharing.envelope import Fault
from game.sharing.problems import Problem


class State(Enum):
    WAITING = auto()
    PAIRING = auto()
    OWN_TURN = auto()
    PEER_TURN = auto()
    BETWEEN_GAMES = auto()
    REMATCH_OFFERED = auto()
    REMATCH_REQUESTED = auto()
    ENDED = auto()
    PEER_LEFT = auto()
    PEER_ABORTED = auto()

    @property
    def is_closed(self) -> bool:
        return self in (State.ENDED, State.PEER_LEFT, State.PEER_ABORTED)

    @property
    def waits_for_peer(self) -> bool:
        return self in (State.WAITING, State.PAIRING, State.PEER_TURN, State.REMATCH_OFFERED)


class Silence(Enum):
    """How long this side has been waiting for the peer."""

    SHORT = auto()
    SLOW_HANDSHAKE = auto()
    TIMED_OUT = auto()
    TOLERATED = auto()  # It has timed out, and the player chose to wait on.


class Participant(NamedTuple):
    """One side of the duel. The peer has no name until it is found."""

    name: str = ""
    is_away: bool = False
    text: str = ""  # These are its latest words, until it makes a move without any.
    lines: tuple[ConditionalLine, ...] = ()  # These conditional lines are still open.


class Trouble(NamedTuple):
    problem: Problem | None = None  # The transport cannot be used.
    ignored: tuple[Fault, ...] = ()  # Some waiting players' files cannot be read.
    suspect: Fault | None = None  # It becomes the `fault` unless it is soon replaced.
    fault: Fault | None = None
    is_saving_slow: bool = False  # The exchanges wait for the data folder, not the shared one.


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    state: State
    since: datetime  # The present wait began then.
    silence: Silence
    own: Participant
    peer: Participant
    invited: str  # A standing invitation is with this player, until the two are paired.
    waiting: tuple[Message, ...]  # These are the greetings of the others in the folder.
    trouble: Trouble
    link: LinkState | None  # Only a duel by link has one.
    has_undelivered: bool  # The link has yet to carry a move, or the end of the game.
    needs_decision: bool  # After a new fault or a time-out, the player waits on or ends the duel.


def state_of(endpoint: Endpoint) -> State:
    talk, series, seat = endpoint.talk, endpoint.series, endpoint.seat
    if talk and series and talk.partner_has_closed:
        # Closing the window ends a game over pipes with AWAY and then ABORT.
        before, last = (message.kind for message in talk.heard[-2:])
        has_aborted = last is Kind.ABORT and before is not Kind.AWAY
        return State.PEER_ABORTED if has_aborted else State.PEER_LEFT
    if endpoint.is_closed:
        return State.ENDED
    if series is None:
        return State.PAIRING if talk and talk.partner else State.WAITING
    if not series.match.is_over:
        return State.OWN_TURN if series.match.turn == seat else State.PEER_TURN
    if seat in series.offers:
        return State.REMATCH_OFFERED
    is_requested = series.offers and endpoint.can_say_more
    return State.REMATCH_REQUESTED if is_requested else State.BETWEEN_GAMES


def participant(endpoint: Endpoint, messages: list[Message]) -> Participant:
    """Describe the side that has sent these messages."""
    series = endpoint.series
    if series is None:
        return Participant(messages[0].name if messages else "")
    spoken = (it for it in reversed(messages) if it.text or it.kind is Kind.MOVE)
    return Participant(
        messages[0].name,
        messages[-1].kind is Kind.AWAY,
        next((it.text if it.game == len(series.games) else "" for it in spoken), ""),
        series.open_lines(series.ids.index(messages[0].sender)),
    )
