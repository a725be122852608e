"""One running copy of the game: its saved data, and the game on the table."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol

from game.ai.ladder import known_opponent
from game.engine.actions import Seat, Setup, Tally
from game.engine.match import Match
from game.engine.names import clean_name
from game.i18n import _
from game.play.players import Human, Player, Program
from game.play.table import Table
from game.players.results import Placing, Results
from game.storage.document import Document
from game.storage.folder import DataFolder
from game.storage.games import GameStore, new_key
from game.storage.journal import Journal, key_of
from game.storage.records import timestamp
from game.storage.settings import SETTINGS, Mode, Settings

_REPLY_PACE = 0.55
_WATCHING_PACE = 1.1
_RETRY_SECONDS = 10.0


class Host(Protocol):
    """Something that lays its own tables, as a duel does."""

    @property
    def table(self) -> Table | None: ...

    @property
    def is_saved(self) -> bool: ...

    def flush(self) -> None: ...

    def sleep(self, seconds: float) -> bool: ...

    def tick(self, dt: float, attended: bool = True) -> None: ...

    def close(self) -> None: ...


class SavedGame(NamedTuple):
    path: Path
    match: Match


class Arcade:
    def __init__(
        self,
        folder: DataFolder,
        rng: Random,
        now: Callable[[], str] = timestamp,
        *,
        paced: bool = True,
    ) -> None:
        """Unless `paced`, programs move as soon as they can."""
        self.folder = folder
        self.rng = rng
        self.now = now
        self.paced = paced
        self.games = GameStore(folder)
        self.results = Results(folder, self.games)
        self.host: Host | None = None
        self._settings = Document(folder, SETTINGS)
        self._table: Table | None = None
        self._signed_names: dict[int, str] = {}
        self._since_retry = 0.0
        self.results.recover()

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def change_settings(self, **changes: Any) -> None:
        if replace(self.settings, **changes) != self.settings:
            self._settings.update(lambda settings: replace(settings, **changes))

    @property
    def table(self) -> Table | None:
        return self.host.table if self.host else self._table

    @property
    def is_saved(self) -> bool:
        journal = self.table and self.table.journal
        parts = (self._settings, self.results.scores, self.results.progress, self.host, journal)
        return not self.folder.overdue and all(part.is_saved for part in parts if part)

    def player_name(self, seat: int) -> str:
        return self.settings.names[seat] or default_name(seat)

    def seats_for(self, mode: Mode) -> tuple[Seat, Seat]:
        """The remembered names and opponents, seated for this mode."""
        humans = [Seat(self.player_name(seat)) for seat in (0, 1)]
        programs = [known_opponent(chosen).seat() for chosen in self.settings.opponents]
        return (
            programs[0] if mode is Mode.PROGRAM_PROGRAM else humans[0],
            humans[1] if mode is Mode.HUMAN_HUMAN else programs[1],
        )

    def new_game(
        self, seats: tuple[Seat, Seat], starter: int | None = None, opening: Sequence[int] = ()
    ) -> Table:
        """Start a series. Chance picks who begins unless `starter` says."""
        starter = self.rng.randrange(2) if starter is None else starter
        return self._begin(seats, starter, Tally(), tuple(opening))

    def play_on(self, match: Match, balls: int) -> Table:
        """An assisted game from this position of another. The series on the table goes on."""
        seats, starter = match.setup.seats, match.setup.starter
        if (
            not match.humans or match.setup.mode == "duel" or not match.setup.at
        ):  # not a game of our own
            seats, starter = self.seats_for(Mode.HUMAN_PROGRAM), balls % 2
        is_current = self._table and self._table.match == match and seats == match.setup.seats
        return self._begin(
            seats, starter, match.tally if is_current else Tally(), match.moves[:balls]
        )

    def play_again(self) -> Table:
        assert self._table
        match = self._table.match
        amber, blue = (
            known_opponent(seat.opponent).seat()
            if seat.is_program
            else Seat(self._signed_names.get(index, seat.name))
            for index, seat in enumerate(match.setup.seats)
        )
        return self._begin((amber, blue), match.next_starter, match.tally, ())

    def _begin(
        self, seats: tuple[Seat, Seat], starter: int, tally: Tally, opening: tuple[int, ...]
    ) -> Table:
        self.clear_table()
        key = new_key()
        setup = Setup(key, self.now(), seats, starter, tally, opening)
        return self._lay(self.games.create(setup, key))

    def latest_game(self, fits: Callable[[SavedGame], bool] = bool) -> SavedGame | None:
        """The newest game that fits, and that no running copy holds."""
        for path in islice(self.games.paths(), 20):
            if self.games.is_held(key_of(path)):
                continue
            if match := self.games.read(path):
                if fits(saved := SavedGame(path, match)):
                    return saved
            # Opening it sets a damaged file aside and tells the player.
            elif journal := self.games.open(path):
                journal.close()
        return None

    def resume(self, path: Path) -> Table | None:
        """Go on with a saved game that is not a duel's. None if another copy has it."""
        self.clear_table()
        journal = self.games.open(path)
        if journal is None:
            return None
        if not self.results.progress.value.counted(journal.key):
            self.results.count_result(journal.key, journal.match)
        return self._lay(journal)

    def _lay(self, journal: Journal) -> Table:
        amber, blue = map(self._player, journal.match.setup.seats)
        pace = _REPLY_PACE if journal.match.humans else _WATCHING_PACE
        self._table = Table(
            journal, (amber, blue), self.results, self.now, self.rng, pace if self.paced else 0.0
        )
        return self._table

    def _player(self, seat: Seat) -> Player:
        if not seat.is_program:
            return Human()
        return Program(known_opponent(seat.opponent).brain(), Random(self.rng.getrandbits(64)))

    def set_host(self, host: Host) -> None:
        self.clear_table()
        self.host = host

    def sign(self, name: str) -> Placing:
        """Enter the unsigned win. A player who had given no name keeps this one."""
        entry, table = self.results.unsigned, self.table
        if entry and table and (winner := table.match.winner) is not None:
            seat = (
                0 if table.match.setup.mode == "duel" else winner
            )  # whose name the player goes by
            name = clean_name(name)
            if name and name != entry.name == default_name(seat):
                self._signed_names[seat] = name
                names = list(self.settings.names)
                names[seat] = name
                self.change_settings(names=tuple(names))
        return self.results.sign(name)

    def tick(self, dt: float, attended: bool = True) -> None:
        if running := self.host or self._table:
            running.tick(dt, attended)
        self._since_retry += dt
        if self._since_retry >= _RETRY_SECONDS:
            self._since_retry = 0.0
            self._flush()

    def sleep(self, seconds: float) -> bool:
        """Between ticks. True if news from the other side of a duel has cut it short."""
        if self.host:
            return self.host.sleep(seconds)
        time.sleep(seconds)
        return False

    def clear_table(self) -> None:
        """Put the game away, saved. A duel is left, not ended."""
        if running := self.host or self._table:
            running.close()
        self.host = self._table = None
        self._signed_names = {}
        self.results.settle()

    def close(self) -> None:
        self.clear_table()
        self._flush()
        self.results.close()

    def _flush(self) -> None:
        self.results.flush()
        self.folder.retry_saves()
        self._settings.flush()
        if self.host:
            self.host.flush()
        if self.table:
            self.table.journal.flush()


def default_name(seat: int) -> str:
    return _("Player {number}").format(number=seat + 1)
