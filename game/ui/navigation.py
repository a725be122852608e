"""What a scene answers when it wants the stack of scenes changed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.scene import Scene


@dataclass(frozen=True)
class Push:
    scene: Scene


@dataclass(frozen=True)
class Replace:
    scene: Scene


@dataclass(frozen=True)
class PopThen:
    """Close this dialog or menu, then do what was chosen in it."""

    action: Act


class Go(Enum):
    STAY = auto()  # the command was used, and nothing else should act on it
    BACK = auto()
    # These three spare scenes from importing the scenes that opened them.
    TITLE = auto()
    DUELS = auto()  # to the Duel screen, leaving the duel
    TABLE = auto()  # to the arcade's running game or duel
    QUIT = auto()


Reply = Push | Replace | PopThen | Go | None
Act = Callable[[], Reply]
