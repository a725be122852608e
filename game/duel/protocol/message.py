"""What the two sides say to each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from game.engine.conditions import ConditionalLine

MAX_NUMBER = 999  # a file's extension has three digits
MAX_SEEN = 64
MAX_TEXT = 200  # characters


class Kind(StrEnum):
    HELLO = "HELLO"
    KNOCK = "KNOCK"
    ACCEPT = "ACCEPT"
    CONFIRM = "CONFIRM"
    MOVE = "MOVE"
    RESIGN = "RESIGN"
    REMATCH = "REMATCH"
    AWAY = "AWAY"
    BACK = "BACK"
    ABORT = "ABORT"
    BYE = "BYE"


HANDSHAKE = (Kind.KNOCK, Kind.ACCEPT, Kind.CONFIRM)
CLOSING = (Kind.ABORT, Kind.BYE)


@dataclass(frozen=True, slots=True)
class Message:
    sender: str  # eight upper-case hex digits, so that text order is number order
    game: int  # counts from 1; 0 before the first game
    number: int  # counts the sender's messages from 0
    at: str  # the sender's clock; only ever shown
    kind: Kind
    name: str = ""  # HELLO
    seen: tuple[str, ...] = ()  # HELLO: who was waiting already
    invited: str = ""  # HELLO: the name of the only player who may answer
    partner: str = ""  # KNOCK, ACCEPT, CONFIRM
    balls: int = 0  # MOVE: on the board with this one. RESIGN, ABORT: as the sender saw it
    peg: int = 0  # MOVE
    millis: int = 0  # MOVE: thinking time
    lines: tuple[ConditionalLine, ...] = ()  # MOVE
    text: str = ""  # MOVE, BACK: a few words for the other player
    signature: str = field(default="", compare=False)  # Over a link, its sender knows it by this.

    @property
    def file(self) -> str:
        return file_name(self.sender, self.number)


def file_name(sender: str, number: int) -> str:
    return f"{sender}.{number:03}"


def comes_next(message: Message, earlier: Sequence[Message]) -> bool:
    """Whether it follows these messages of one sender, or begins them."""
    is_theirs = message.sender == earlier[0].sender if earlier else message.kind is Kind.HELLO
    return is_theirs and message.number == len(earlier)
