"""The names by which the old screens know the session and the saves."""

from collections.abc import Callable
from random import Random

from game.play.modes import Mode
from game.play.saves import Saves
from game.play.session import Session
from game.storage.folder import DataFolder
from game.storage.records import timestamp
from game.storage.settings import Settings


class Arcade(Session):
    def __init__(
        self,
        folder: DataFolder,
        rng: Random,
        now: Callable[[], str] = timestamp,
        *,
        paced: bool = True,
        seeded: bool = False,
    ) -> None:
        saves = Saves(folder, now)
        super().__init__(saves, rng, paced=paced, seeded=seeded)
        self.folder, self.games, self.results = folder, saves.games, saves.results
        self.change_settings, self.player_name = saves.change_settings, saves.player_name
        self.latest_game, self.clear_table, self.set_host = (
            saves.latest_game,
            self.leave,
            self.start,
        )

    @property
    def settings(self) -> Settings:
        return self.saves.settings

    @property
    def host(self) -> Mode | None:
        return self.mode if self.mode and self.mode.name == "duel" else None
