"""What a player can ask for, and why it may not happen."""

from enum import StrEnum, auto

from msgspec import Struct, structs

from game.engine.conditions import ConditionalLine

MAX_ALTERNATIVES = 4
MAX_CONDITION_LENGTH = 200
MAX_MILLIS = 999_999_999
UNTIMED_MILLIS = 60_000  # for a move without TIME; none at all would earn the best tempo score


class Value(Struct, frozen=True, omit_defaults=True):
    """The base of everything that a round holds."""


class Move(Value, frozen=True, tag="move"):
    game: str
    ball: int
    peg: int
    lines: tuple[ConditionalLine, ...] = ()
    after: tuple[int | None, ...] = ()  # the balls it is built on, from the first; None is any
    millis: int = UNTIMED_MILLIS


class Resign(Value, frozen=True, tag="resign"):
    game: str


class Join(Value, frozen=True, tag="join"):
    id: str
    name: str
    program: str = ""  # an opponent's id; empty for a person


class Win(Value, frozen=True, tag="win"):
    """A game for the club's lists. Its author dropped the last ball."""

    rung: int
    millis: int
    moves: tuple[int, ...]


class BadFile(Value, frozen=True, tag="file"):
    """Stands for the orders of a file that cannot be used as it is."""

    digest: str


class Reason(StrEnum):
    # A whole file is set aside.
    NO_END = auto()
    NO_HEAD = auto()
    IN_WORDS = auto()
    NOT_TEXT = auto()
    UNREADABLE = auto()
    TOO_LARGE = auto()
    NEWER = auto()
    CHECKSUM = auto()
    # One order is set aside.
    KEYWORD = auto()
    STRAY_LINE = auto()
    NO_ORDER = auto()
    NO_PLAYER = auto()
    NO_GAME = auto()
    NO_BALL = auto()
    NO_PEG = auto()
    NO_NAME = auto()
    BAD_FIELD = auto()
    BAD_LINES = auto()
    LONG_CONDITION = auto()
    NOT_YOUR_GAME = auto()
    NOT_YOUR_BALL = auto()
    PEG_FULL = auto()
    NO_WIN = auto()
    TOO_MANY = auto()
    CONTESTED = auto()
    QUESTION = auto()
    # An order's fate.
    BALL_STANDS = auto()
    LAPSED = auto()
    GAME_OVER = auto()
    MET = auto()
    NOT_MET = auto()
    ACCEPTED = auto()
    CORRECTED = auto()
    REJECTED = auto()


class TextLine(Value, frozen=True, array_like=True):
    number: int
    text: str


class Order(Value, frozen=True):
    file: str
    line: int  # of what was asked for or, if it is set aside, of the fault
    text: tuple[TextLine, ...]  # as written, with its PLAYER line, so that it can be corrected
    player: str = ""  # a key or a member's id
    deed: Move | Resign | Join | Win | BadFile | None = None  # None if it cannot be read
    when: str | None = None  # a condition in words; an empty one is met
    hold: Reason | None = None  # why it needs the master

    @property
    def quote(self) -> str:
        return next((line.text for line in self.text if line.number == self.line), "")

    def held(self, reason: Reason | None, keyword: str = "") -> "Order":
        """Set aside. With `keyword`, the fault is in the line that begins with that."""
        lines = (it.number for it in self.text if keyword and it.text.upper().startswith(keyword))
        return structs.replace(self, hold=reason, line=next(lines, self.line))
