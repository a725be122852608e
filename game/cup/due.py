"""Tells the title screen that a cup is waiting."""

from game.i18n import _
from game.play.saves import Saves


class OpenCup:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def count(self) -> int:
        return int(self._saves.folder.db.row("SELECT 1 FROM cups WHERE NOT is_over") is not None)

    def sentence(self, count: int) -> str:
        return _("An unfinished cup waits under Together.")

    def close(self) -> None:
        """Nothing runs in the background."""
