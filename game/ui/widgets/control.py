"""Something on a screen that can be focused, clicked or pressed."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass

from pygame import Rect

from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.navigation import Reply


@dataclass(eq=False)
class Control(ABC):
    id: str
    rect: Rect
    _: KW_ONLY
    enabled: bool = True
    takes_focus: bool = True
    takes_text: bool = False
    shortcuts: tuple[Command, ...] = ()

    @abstractmethod
    def draw(self, canvas: Canvas, focused: bool) -> None: ...

    def activate(self) -> Reply:
        """It was clicked or confirmed."""
        return None

    def handle(self, command: Command) -> Reply:
        """The first say on a command while focused or pointed at. None passes it on."""
        return None
