"""Enters results in the high-score lists and the players' records."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.ai.ladder import LADDER
from game.engine.match import Match
from game.engine.names import clean_name
from game.highscore import rescue
from game.highscore.entries import entry_for, game_of
from game.highscore.file import HIGHSCORES
from game.highscore.lists import Entry, ListName, Lists, by_points, place_of
from game.storage.document import Document
from game.storage.folder import DataFolder
from game.storage.games import GameStore
from game.storage.progress import PROGRESS, Standing

Rankings = dict[ListName, Sequence[Entry]]


class Placing(NamedTuple):
    """The lists with one entry in them."""

    entry: Entry
    rankings: Rankings

    def place(self, name: ListName) -> int | None:
        return place_of(self.entry.id, self.rankings[name])


class Results:
    def __init__(self, folder: DataFolder, games: GameStore) -> None:
        self._folder, self._games = folder, games
        self.scores = Document(folder, HIGHSCORES)
        self.progress = Document(folder, PROGRESS)
        self.unsigned: Entry | None = None  # this copy's win that waits for a name
        self._today: list[Entry] = []

    def rankings(self) -> Rankings:
        return self._rankings(self.scores.value, self.unsigned)

    def preview(self, name: str = "") -> Placing:
        """Where the unsigned win would stand under this name."""
        assert self.unsigned
        entry = replace(self.unsigned, name=clean_name(name) or self.unsigned.name)
        return Placing(entry, self._rankings(self.scores.value.signing(entry), entry))

    def _rankings(self, lists: Lists, newest: Entry | None) -> Rankings:
        lists = lists.settled()
        return {
            ListName.ETERNAL: lists.eternal,
            ListName.PERSONAL: lists.personal,
            ListName.TODAY: by_points([*self._today, newest] if newest else self._today),
            ListName.FASTEST: lists.fastest,
        }

    def hold_win(self, key: str, match: Match) -> None:
        """Save a win as pending. Call it before the journal gets the winning ball.

        The entry carries the whole game, so `recover` can complete the journal after a crash
        in between. The other way round, the score would be lost.
        """
        if entry := entry_for(key, match):
            self.settle()
            self.unsigned = entry
            self.scores.update(lambda lists: lists.holding(entry))

    def sign(self, name: str = "") -> Placing:
        """Enter the unsigned win; under the player's own name if `name` holds nothing."""
        entry = self.preview(name).entry
        self.unsigned = None
        self._today.append(entry)
        self.scores.update(lambda lists: lists.signing(entry))
        counted = self.progress.value.counted(entry.id)
        if counted and counted.name != entry.name:
            self._count(entry.id, counted._replace(name=entry.name))
        return Placing(entry, self.rankings())

    def settle(self) -> None:
        if self.unsigned:
            self.sign()

    def count_result(self, key: str, match: Match) -> None:
        """Bring the human's record against a program in line with the state of this game."""
        if len(match.humans) != 1:
            return
        seat = match.humans[0]
        human, program = match.setup.seats[seat], match.setup.seats[1 - seat]
        won, drawn = match.winner == seat, match.winner is None
        counts = (won, drawn, not won and not drawn, won and not match.assisted)
        # A champion that scores as the rung below is beaten as that rung.
        opponent = next((o.id for o in LADDER if o.rung == program.rung), str(program.opponent))
        result = Standing(human.name, opponent, *map(int, counts))
        self._count(key, result if match.is_decided else None)

    def _count(self, key: str, result: Standing | None) -> None:
        if self.progress.value.counted(key) != result:
            self.progress.update(lambda progress: progress.with_result(key, result))

    def recover(self) -> None:
        """Enter the wins that an earlier copy could not save, or left unsigned in a crash."""
        rescue.enter_rescued(self._folder, self.scores)
        for entry in self.scores.value.pending:
            if not self._games.is_held(entry.id):
                self._recover(entry)

    def _recover(self, entry: Entry) -> None:
        if won := game_of(entry):
            path = self._games.find(entry.id)
            stored = path and self._games.read(path)
            if path and stored and not stored.is_over and (journal := self._games.open(path)):
                if won.actions[: len(stored.actions)] == stored.actions:
                    for action in won.actions[len(stored.actions) :]:
                        journal.add(action)
                journal.close()
            self.count_result(entry.id, won)
        self.scores.update(lambda lists: lists.signing(entry) if entry in lists.pending else lists)

    def start_new_lists(self) -> str | None:
        """The name under which the old lists were archived; None if that failed."""
        self.settle()
        archive = self.scores.start_anew(lambda lists: Lists(pending=lists.pending))
        if archive:
            self._today.clear()
        return archive.name if archive else None

    def flush(self) -> None:
        self.scores.flush()
        self.progress.flush()

    def close(self) -> None:
        if self._today and not self.scores.is_saved:
            rescue.save_for_next_start(self._folder, self._today)
