"""All that a member does in the league's folder. It may block, so a poller can run it."""

import time
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from game.errors import GameError
from game.i18n import _
from game.league.chain import Chain, Official
from game.league.folder import LeagueFolder
from game.league.rules import order_file
from game.league.rules.order_file import OrderFile
from game.sharing.problems import problem_from
from game.store.folder import DataFolder

PAUSE = 0.25  # seconds between looks, and more where looking takes long
_LOAD = 0.03  # the share of a core that looking may take


class Snapshot(NamedTuple):
    official: Official | None = None
    files: tuple[OrderFile, ...] = ()  # sound, and not evaluated yet
    error: GameError | None = None


class Courier:
    """Hands in the own order files that the folder lacks, and reads the rest."""

    def __init__(self, data: DataFolder, path: Path) -> None:
        self._folder = LeagueFolder(path)
        self._chain = Chain(data, self._folder)
        self._last = Snapshot()
        self._league_id = ""
        self.pause = self.least_pause = PAUSE

    def exchange(self, request: tuple[str, ...]) -> Snapshot:
        began = time.thread_time()
        try:
            self._last = self._look()
            self.hand_in(request)
            return self._last
        except OSError as error:
            return self._last._replace(error=GameError(problem_from(error).reason))
        except GameError as error:
            return self._last._replace(error=error)
        finally:
            self.pause = max(self.least_pause, min((time.thread_time() - began) / _LOAD, 3.0))

    def last_seen(self, league_id: str) -> Snapshot:
        """Give the league as it was last seen, without a look into the folder."""
        if not (league := self._chain.cached(league_id)).id:
            return Snapshot()
        self._league_id = league.id
        return Snapshot(Official(league))

    def _look(self) -> Snapshot:
        official = self._chain.catch_up()
        if self._league_id not in ("", official.league.id):
            raise GameError(_("the folder now holds another league"))
        self._league_id, before = official.league.id, self._last.official
        files = {file.name: file for file in self._folder.order_files()}
        if before and before.league is official.league:
            # A file may be seen to go before the round that has read it arrives.
            files = {file.name: file for file in self._last.files} | files
        evaluated = official.league.evaluated
        fresh = (it for _name, it in sorted(files.items()) if it.digest not in evaluated)
        return Snapshot(official, tuple(it for it in fresh if not it.fault))

    def hand_in(self, orders: tuple[str, ...]) -> None:
        assert self._last.official
        evaluated = self._last.official.league.evaluated
        for text in orders:
            file = own_file(text)
            if file.digest not in evaluated and not self._folder.holds(file):
                self._folder.hand_in(file, text.encode())

    def close(self) -> None:
        """Nothing is held open between exchanges."""


@lru_cache(maxsize=8192)
def own_file(text: str) -> OrderFile:
    """Read an order file of this copy's, under the name that it has in the folder."""
    read = partial(order_file.read_texts, data=text.encode(), texts=[text.split("\n")])
    return read(order_file.own_name(read("").digest))
