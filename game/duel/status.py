"""How a duel stands, for a front end to put into words."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from game.duel.protocol.endpoint import Endpoint
from game.duel.protocol.message import Kind, Message
from game.engine.conditions import ConditionalLine
from game.errors import InputError
from game.sharing.envelope import Fault
from game.sharing.problems import Problem, ProblemKind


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    folder: Path
    pipes: bool
    log_path: Path
    is_resumed: bool
    name: str
    peer_name: str | None
    peer: Peer
    phase: Phase
    awaited: Awaited
    since: datetime  # when the wait for that began
    invited: str  # before pairing: whom a standing invitation is with
    # Before pairing: the others in the folder, each with whom they have invited, if anybody.
    waiting: tuple[tuple[str, str], ...]
    is_slow: bool  # a player was found, but the answer is taking long
    message: str  # what the peer sent with their latest move
    message_ball: int  # the number of that move's ball
    own_message: str
    can_rematch: bool
    peer_offers_rematch: bool
    # Conditional lines that are still open, each from its next condition on.
    own_lines: tuple[ConditionalLine, ...]
    peer_lines: tuple[ConditionalLine, ...]
    problem: Problem | None
    has_worked: bool  # the folder has taken a message of this duel
    ignored: tuple[Fault, ...]  # before pairing: some players' files that cannot be read
    suspect: Fault | None  # it becomes the `fault` unless it is soon replaced
    fault: Fault | None
    timed_out: bool
    has_timed_out: bool  # at some point of this wait, even if the player chose to wait on
    needs_decision: bool  # a new fault or a time-out: the player may wait on, or end the duel

    def check_folder(self) -> None:
        """Raises InputError for one that has never worked: a typo, not a mount that will return."""
        unusable = (ProblemKind.VANISHED, ProblemKind.UNWRITABLE)
        if self.problem and self.problem.kind in unusable and not self.has_worked:
            raise InputError(self.problem.reason)


def phase_of(endpoint: Endpoint) -> Phase:
    if endpoint.is_closed:
        return Phase.CLOSED
    if endpoint.series:
        return Phase.PLAYING
    return Phase.PAIRING if endpoint.talk and endpoint.talk.partner else Phase.WAITING


def awaited_by(endpoint: Endpoint) -> Awaited:
    series, seat = endpoint.series, endpoint.seat
    if endpoint.is_closed:
        return Awaited.NOTHING
    if series is None:
        return Awaited.HANDSHAKE if phase_of(endpoint) is Phase.PAIRING else Awaited.PLAYER
    if series.match.is_over:
        return Awaited.REMATCH if seat in series.offers else Awaited.NOTHING
    return Awaited.NOTHING if series.match.turn == seat else Awaited.MOVE


def latest_text(messages: list[Message], game: int) -> tuple[str, int]:
    """What came with the latest move of this game, and that move's ball."""
    moves = (it for it in reversed(messages) if it.kind is Kind.MOVE and it.game == game)
    return next(((move.text, move.balls) for move in moves), ("", 0))


def peer_of(endpoint: Endpoint) -> Peer:
    if endpoint.talk is None or endpoint.series is None:
        return Peer.PRESENT
    before, last = (message.kind for message in endpoint.talk.heard[-2:])
    if last is Kind.ABORT:
        # That is how a game over pipes ends when its window is closed.
        return Peer.LEFT if before is Kind.AWAY else Peer.ABORTED
    return {Kind.BYE: Peer.LEFT, Kind.AWAY: Peer.AWAY}.get(last, Peer.PRESENT)
