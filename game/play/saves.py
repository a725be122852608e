"""All that is kept in the data folder, as one running copy sees it."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.ai.ladder import remembered_opponent
from game.engine.actions import Seat
from game.engine.match import Match
from game.engine.names import name_key
from game.files.journal import timestamp
from game.i18n import _
from game.players.events import Result
from game.players.profiles import GUEST, Players, Profile
from game.players.results import Results
from game.store.document import Document
from game.store.folder import DataFolder
from game.store.games import GameStore
from game.store.journal import key_of
from game.store.settings import SETTINGS, Settings

_RECENT_GAMES = 100  # Continue and fair play look no further back


class SavedGame(NamedTuple):
    path: Path
    match: Match

    @property
    def key(self) -> str:
        return key_of(self.path)


class Saves:
    def __init__(
        self, folder: DataFolder, now: Callable[[], str] = timestamp, *, recover: bool = True
    ) -> None:
        """Without `recover`, opening it mends and migrates nothing."""
        self.folder = folder
        self.now = now
        self.games = GameStore(folder)
        self.results = Results(folder, self.games)
        self._settings = Document(folder, SETTINGS)
        self.players = Players(folder, self.results, self._settings)
        self._second_guest = Profile()  # kept for this run only
        self._read: dict[Path, tuple[int, Match | None]] = {}  # with the size of each file then
        if recover:
            self.results.recover()

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def change_settings(self, **changes: Any) -> None:
        if replace(self.settings, **changes) != self.settings:
            self._settings.update(lambda settings: replace(settings, **changes))

    def player_name(self, seat: int) -> str:
        return self.settings.names[seat] or default_name(seat)

    def human(self, seat: int) -> Seat:
        """The person who last played in this seat."""
        return Seat(self.player_name(seat), guest=not self.settings.names[seat])

    def opponent(self, word: str | None, against: Seat) -> Seat:
        """A program's seat. A sparring partner takes the level of the person whom it plays."""
        opponent = remembered_opponent(word)
        if against.is_program:
            return opponent.seat()
        return opponent.against(self.results.record(against.name).rating.whole).seat()

    def profile(self, seat: int = 0, person: Seat | None = None) -> Profile:
        """Of the person in this seat: by default, whoever was chosen for it last."""
        person = person or self.human(seat)
        if person.guest and seat == 1:
            return self._second_guest
        return self.players.profile(GUEST if person.guest else person.name)

    def change_profile(self, seat: int = 0, person: Seat | None = None, **fields: Any) -> None:
        person = person or self.human(seat)
        if person.guest and seat == 1:
            self._second_guest = replace(self._second_guest, **fields)
        else:
            self.players.change(GUEST if person.guest else person.name, **fields)

    def is_game_of(self, name: str, game: SavedGame) -> bool:
        """`name` may be GUEST, who also has the games between programs."""
        names = [name]
        if name == GUEST:
            names = [seat.name for seat in game.match.setup.seats if seat.guest] + [default_name(0)]
            if not game.match.humans:
                return True
        return any(self.results.played_by(game.key, game.match, it) for it in names)

    def finish_lesson(self, lesson_id: str) -> None:
        self.players.finish_lesson(self.settings.names[0], lesson_id)

    def solve_puzzle(self, puzzle_id: str) -> None:
        self.players.solve_puzzle(self.settings.names[0], puzzle_id)

    def open_games(self) -> Iterator[SavedGame]:
        """Newest first, also those that a running copy holds."""
        games = self._recent_games(lambda result: result.points is None)
        return (game for game in games if not game.match.is_over)

    def latest_game(
        self, fits: Callable[[SavedGame], bool] = bool, name: str | None = None
    ) -> SavedGame | None:
        """The newest that fits and that no running copy holds. With a `name`, that player's."""

        def may_be_theirs(result: Result) -> bool:
            return not name or any(name_key(side.name) == name_key(name) for side in result.sides)

        for game in self._recent_games(may_be_theirs):
            is_theirs = name is None or self.is_game_of(name, game)
            if is_theirs and not self.games.is_held(game.key) and fits(game):
                return game
        return None

    def _recent_games(self, is_wanted: Callable[[Result], bool]) -> Iterator[SavedGame]:
        """A game's counted result can rule it out, which is much quicker than reading it."""
        counted = self.results.summary.recent
        recent = list(islice(self.games.paths(), _RECENT_GAMES))
        self._read = {path: self._read[path] for path in recent if path in self._read}
        for path in recent:
            result = counted.get(key_of(path))
            if (result is None or is_wanted(result)) and (match := self._match_in(path)):
                yield SavedGame(path, match)

    def _match_in(self, path: Path) -> Match | None:
        try:
            size = path.stat().st_size
        except OSError:
            return None
        if path not in self._read or self._read[path][0] != size:
            match = self.games.read(path)
            # Opening it sets a damaged file aside and tells the player.
            if match is None and (journal := self.games.open(path)):
                journal.close()
            self._read[path] = size, match
        return self._read[path][1]

    @property
    def is_saved(self) -> bool:
        return self.folder.is_saved

    def flush(self) -> None:
        """Try again to write what could not be written."""
        self.folder.retry_saves()

    def close(self) -> None:
        self.results.close()


def default_name(seat: int) -> str:
    return _("Player {number}").format(number=seat + 1)
