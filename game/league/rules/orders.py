"""What a player can ask for, and why it may not happen."""

from enum import StrEnum, auto

from msgspec import Struct, structs

from game.engine.conditions import ConditionalLine

MAX_ALTERNATIVES = 4
MAX_CONDITION_LENGTH = 200
MAX_MILLIS = 999_999_999
UNTIMED_MILLIS = 60_000  # A move without TIME must not earn the best tempo score.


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


class Recall(Value, frozen=True, tag="recall"):
    """Takes its author's wins from outside the league off the club's lists."""


class BadFile(Value, frozen=True, tag="file"):
    """Stands for the orders of a file, or of one block in it, that cannot be used as they are."""

    digest: str


Deed = Move | Resign | Join | Win | Recall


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
    TAKEN_BACK = auto()  # This is only a notice, and stands in no round.
    MET = auto()
    NOT_MET = auto()
    ACCEPTED = auto()
    CORRECTED = auto()
    REJECTED = auto()
    # The rest came with round format 2. Typed orders that the master may accept as they are:
    QUOTED = auto()
    SEVERAL = auto()
    OUTSIDE = auto()
    BESIDE = auto()
    WRAPPED = auto()
    OTHER_NAME = auto()
    FAR_BALL = auto()
    RESIGNATION = auto()
    REPEATED = auto()
    NAMESAKE = auto()
    REMARK = auto()
    POSTSCRIPT = auto()


DOUBTS = frozenset(list(Reason)[list(Reason).index(Reason.QUOTED) :])


class TextLine(Value, frozen=True, array_like=True):
    number: int
    text: str


class Order(Value, frozen=True):
    file: str
    line: int  # of what was asked for or, if it is set aside, of the fault
    text: tuple[TextLine, ...]  # as written, with its PLAYER line, so that it can be corrected
    player: str = ""  # a key or a member's id
    deed: Deed | BadFile | None = None  # None if it cannot be read
    when: str | None = None  # a condition in words; an empty one is met
    hold: Reason | None = None  # why it needs the master
    typed: bool = False  # It has no checksum, and the master has not vouched for it.

    @property
    def quote(self) -> str:
        return next((line.text for line in self.text if line.number == self.line), "")

    def has(self, keyword: str) -> bool:
        return any(line.text.upper().split(" ")[0].rstrip(":") == keyword for line in self.text)

    def held(self, reason: Reason | None, keyword: str = "") -> "Order":
        """Set the order aside. With `keyword`, the fault is in the line that begins with that."""
        lines = (it.number for it in self.text if keyword and it.text.upper().startswith(keyword))
        return structs.replace(self, hold=reason, line=next(lines, self.line))
