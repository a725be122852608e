"""The base of every screen and dialog, and the replies that lead from one to another."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from msgspec import Struct

from game.ui.context import Context
from game.ui.kit.frame import Act, Node, Outcome, Reply, Viewport
from game.ui.platform.commands import Command


class Cover(Enum):
    """What a screen does to the one below it."""

    HIDES = auto()
    DIMS = auto()  # a dialog: a running game is paused under it
    SHOWS = auto()  # a menu: the game goes on in full view


class Screen(ABC):
    cover = Cover.HIDES
    shows_game = False  # the running game's clock runs only while such a screen is in view
    tune = ""  # in assets/tunes; it plays on under a dialog
    home = ""  # the control that has the focus while the pointer is over no other

    def __init__(self, context: Context) -> None:
        self.context = context
        self.focus = self.home  # a control's id
        self.viewport = Viewport()
        self.in_view = True  # False under a dialog

    @abstractmethod
    def view(self) -> Node:
        """All that is on the screen and all that can be done there. Called for every frame."""

    def update(self, dt: float) -> Reply:
        """Time has passed. Under a dialog or a menu too, but there a reply is ignored."""
        return None

    def still_seconds(self) -> float:
        """How long it will stay as it is without input or news, if it knows. The loop may rest."""
        return 0.0

    def handle(self, command: Command) -> Reply:
        """The first say on a command, before the controls have theirs."""
        return None

    def translate(self, command: Command) -> Command:
        """What the controls get in place of a command."""
        return command

    def back(self) -> Reply:
        return Go.BACK

    def enter(self) -> None:  # noqa: B027 (most screens need nothing here)
        """The screen has come to the top, for the first time or again."""

    def close(self) -> None:  # noqa: B027
        """The screen has left the stack."""


class Push(Outcome, Struct):
    screen: Screen


class Replace(Outcome, Struct):
    screen: Screen


class PopThen(Outcome, Struct):
    """Close this dialog or menu, then do what was chosen in it."""

    action: Act


class FromTitle(Outcome, Struct):
    """Leave the game, and open what this entry of the title menu opens."""

    entry: str


class Go(Outcome, Enum):
    BACK = auto()
    TITLE = auto()
    GAME = auto()  # to the screen of the running mode
    QUIT = auto()
