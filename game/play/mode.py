"""The ways to play. A mode lays tables, and decides where their moves go and what comes next."""

import time
from pkgutil import resolve_name
from typing import ClassVar, Protocol, Self

from game import features
from game.engine.match import Match
from game.play.host import Host
from game.play.journals import SavedGame
from game.play.saves import Saves
from game.play.table import Table


class Mode(Protocol):
    """A class that inherits from this gets the defaults, which suit a single table."""

    name: ClassVar[str]
    table: Table | None

    @classmethod
    def can_resume(cls, saves: Saves, game: SavedGame) -> bool:
        """Whether Continue may offer this saved game of the mode."""
        return False

    @classmethod
    def resume(cls, host: Host, game: SavedGame) -> Self | None:
        """None if it cannot go on after all, as when another copy has taken it up."""
        return None

    @classmethod
    def open_games(cls, saves: Saves) -> list[Match]:
        """For fair play: those without a recent journal. Their terms must allow no help."""
        return []

    @property
    def can_play_again(self) -> bool:
        return False

    def play_again(self) -> None:
        """Begin the next game, or offer it."""
        return

    def tick(self, dt: float, visible: bool = True) -> None:
        if self.table:
            self.table.tick(dt, visible)

    def wait(self, seconds: float) -> bool:
        """Between ticks. True if news from another machine has cut it short."""
        time.sleep(seconds)
        return False

    def close(self) -> None:
        """Put it away, saved. That ends no game which could go on."""
        if self.table:
            self.table.close()


def all_modes() -> list[type[Mode]]:
    return [resolve_name(entry.mode) for entry in features.modes().values()]


def mode_of(game: SavedGame) -> type[Mode] | None:
    entry = features.modes().get(game.match.setup.mode)
    mode: type[Mode] | None = resolve_name(entry.mode) if entry else None
    return mode
