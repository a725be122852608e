"""What the player means, whichever device said it."""

from dataclasses import dataclass
from enum import Enum, auto

from game.ui.canvas import Point


class Device(Enum):
    MOUSE = auto()
    KEYBOARD = auto()
    PAD = auto()


class Key(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    SPACE = auto()  # confirms too, except while typing
    BACK = auto()
    NEXT = auto()  # control
    PREVIOUS = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    HOME = auto()
    END = auto()
    ERASE = auto()
    COPY = auto()
    PASTE = auto()
    MENU = auto()
    HELP = auto()
    FULLSCREEN = auto()
    PAD_X = auto()
    PAD_Y = auto()


STEPS = {Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}


@dataclass(frozen=True)
class Letter:
    """A key from a to z or 0 to 9, as a shortcut."""

    char: str
    alt: bool = False


@dataclass(frozen=True)
class Text:
    """What was typed, in any script."""

    text: str


@dataclass(frozen=True)
class Hover:
    at: Point
    dragging: bool = False


@dataclass(frozen=True)
class Click:
    at: Point


@dataclass(frozen=True)
class Scroll:
    rows: int  # positive is down


@dataclass(frozen=True)
class Dropped:
    """A file or folder dragged onto the window."""

    path: str


Command = Key | Letter | Text | Hover | Click | Scroll | Dropped
