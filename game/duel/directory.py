"""Where a duel's move files lie."""

from pathlib import Path

from game.duel.protocol.wire import MAX_SIZE
from game.sharing.directory import MOVES, Subfolder


class Directory(Subfolder):
    def __init__(self, shared: Path) -> None:
        super().__init__(shared, MOVES, MAX_SIZE)
