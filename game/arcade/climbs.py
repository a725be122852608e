"""The Tower's runs among the saved games. A journal's key names its run, its turn and its floor."""

import re
from collections import Counter

from game.engine.match import Match
from game.play.journals import SavedGames

_KEY = re.compile(r"tower-([0-9a-f]+)-([0-9]+)-([0-9]+)")


def run_id_of(key: str) -> str | None:
    return found[1] if (found := _KEY.fullmatch(key)) else None


class Climbs:
    """The runs that are saved at this moment. Listing them reads only the games' keys."""

    def __init__(self, games: SavedGames) -> None:
        self._games = games
        self.keys: dict[str, list[str]] = {}  # by run, the latest run first; its games in order
        self.dealt: Counter[int] = Counter()  # games begun, by floor
        for key in games.newest(None, "key GLOB 'tower-*'"):
            if found := _KEY.fullmatch(key):
                self.keys.setdefault(found[1], []).append(key)
                self.dealt[int(found[3])] += 1
        for keys in self.keys.values():
            keys.sort(key=lambda key: int(key.split("-")[2]))

    def games(self, run_id: str) -> list[Match]:
        return list(filter(None, map(self._games.read, self.keys.get(run_id, ()))))
