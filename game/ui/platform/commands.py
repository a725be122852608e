"""What the player means, whichever device said it."""

from enum import Enum, auto

from msgspec import Struct

from game.ui.paint.canvas import Point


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
    DELETE = auto()  # erases too, but to the right of a caret
    COPY = auto()
    PASTE = auto()
    UNDO = auto()
    REDO = auto()
    MENU = auto()
    HELP = auto()
    FULLSCREEN = auto()
    LARGER = auto()  # text
    SMALLER = auto()
    PAD_X = auto()
    PAD_Y = auto()
    VIEW = auto()  # of the cube
    TURN_UP = auto()
    TURN_DOWN = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()


STEPS = {Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}
TURNS = {
    Key.TURN_UP: (0, -1),
    Key.TURN_DOWN: (0, 1),
    Key.TURN_LEFT: (-1, 0),
    Key.TURN_RIGHT: (1, 0),
}


class Letter(Struct, frozen=True):
    """A key from a to z or 0 to 9, as a shortcut."""

    char: str
    alt: bool = False


class Text(Struct, frozen=True):
    """What was typed, in any script."""

    text: str
    composing: bool = False  # an input method is still working on it


class Hover(Struct, frozen=True):
    at: Point
    pressed_at: Point | None = None  # while the button is held: where the drag began


class Press(Struct, frozen=True):
    at: Point


class Click(Struct, frozen=True):
    """The button was released."""

    at: Point
    pressed_at: Point


class Scroll(Struct, frozen=True):
    rows: int  # positive is down


class Dropped(Struct, frozen=True):
    """A file or folder dragged onto the window."""

    path: str


Pointing = Hover | Press | Click
Command = Key | Letter | Text | Pointing | Scroll | Dropped
