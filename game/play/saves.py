"""All that is kept in the data folder, as one running copy sees it."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from game import features
from game.ai.ladder import remembered_opponent
from game.engine.actions import Seat
from game.files.journal import timestamp
from game.i18n import _
from game.patience import patience
from game.play.journals import SavedGame, SavedGames
from game.players.profiles import Players, Profile
from game.players.scores import Scores
from game.store import players
from game.store.folder import DataFolder
from game.store.players import GUEST, STAND_IN
from game.store.settings import Settings

_RECENT_GAMES = 100  # Continue and fair play look no further back
_CLOSING_SECONDS = patience(30.0)  # a slow disk must not cost the last moves


class Saves:
    def __init__(self, folder: DataFolder, now: Callable[[], str] = timestamp) -> None:
        self.folder = folder
        self.now = now
        self.games = SavedGames(folder)
        self.scores = Scores(folder)
        self.players = Players(folder)
        self._second_guest = Profile()  # kept for this run only

    @property
    def settings(self) -> Settings:
        return self.folder.settings.value

    def change_settings(self, **changes: Any) -> None:
        self.folder.settings.change(**changes)

    @property
    def player(self) -> str:
        """The name of whoever is playing; empty for a guest."""
        return self.players.chosen[0]

    def player_name(self, seat: int) -> str:
        return self.players.chosen[seat] or default_name(seat)

    def human(self, seat: int) -> Seat:
        """The person who last played in this seat."""
        return Seat(self.player_name(seat), guest=not self.players.chosen[seat])

    def opponent(self, word: str | None, against: Seat) -> Seat:
        """A program's seat. A sparring partner takes the level of the person whom it plays."""
        opponent = remembered_opponent(word)
        if against.is_program:
            return opponent.seat()
        return opponent.against(self.players.record(against.name).rating.whole).seat()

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

    def remove_player(self, name: str) -> None:
        """Their name goes, with their profile, record and entries. Their games stay."""
        name = self.players.known(name, or_away=True)
        with self.folder.together():
            self.forget(name)
            self.folder.change(lambda db: players.remove(db, name))

    def forget(self, name: str) -> None:
        """Have the features take a name out of whatever holds it as text."""
        for forget in features.hooks("forget"):
            forget(self, name)

    def open_games(self) -> Iterator[SavedGame]:
        """Newest first, also those that a running copy holds."""
        return self._read(self.games.newest(None, "is_open = 1", most=_RECENT_GAMES))

    def latest_game(
        self, fits: Callable[[SavedGame], bool] = bool, name: str | None = None
    ) -> SavedGame | None:
        """The newest that fits and that no running copy holds. With a `name`, that player's."""
        games = self._read(self.games.newest(name, most=_RECENT_GAMES))
        return next((it for it in games if not self.games.is_held(it.key) and fits(it)), None)

    def _read(self, keys: list[str]) -> Iterator[SavedGame]:
        return (SavedGame(key, match) for key in keys if (match := self.games.read(key)))

    @property
    def is_saved(self) -> bool:
        return self.folder.is_saved

    def close(self) -> None:
        self.folder.saver.finish_saves(_CLOSING_SECONDS)


def default_name(seat: int) -> str:
    return _(STAND_IN).format(number=seat + 1)
