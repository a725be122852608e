"""The Tower's runs among the saved games. A journal's key names its run, its turn and its floor."""

import re
from collections import Counter
from pathlib import Path

from game.engine.match import Match
from game.store.games import GameStore
from game.store.journal import key_of

_KEY = re.compile(r"tower-([0-9a-f]+)-([0-9]+)-([0-9]+)")


def run_id_of(key: str) -> str | None:
    return found[1] if (found := _KEY.fullmatch(key)) else None


class Climbs:
    """As they were when this was made. Only the names of the files are read for that."""

    def __init__(self, games: GameStore) -> None:
        self._games = games
        self.paths: dict[str, list[Path]] = {}  # by run, the latest run first; its games in order
        self.dealt: Counter[int] = Counter()  # games begun, by floor
        turns = {}
        for path in games.paths():
            if found := _KEY.fullmatch(key_of(path)):
                self.paths.setdefault(found[1], []).append(path)
                self.dealt[int(found[3])] += 1
                turns[path] = int(found[2])
        for paths in self.paths.values():
            paths.sort(key=turns.__getitem__)

    def games(self, run_id: str) -> list[Match]:
        """Those that can be read."""
        return list(filter(None, map(self._games.read, self.paths.get(run_id, ()))))
