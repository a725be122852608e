"""Finds what the data folder holds and the ledger lacks.

That is a game or two after a crash, and everything in a folder of the first release, which had
no ledger. So migration is only the largest recovery, and may be cut short like any other.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from game.engine.match import Match
from game.engine.names import clean_name
from game.errors import InputError
from game.highscore.file import HIGHSCORES, dump_lists
from game.highscore.lists import STORED_PLACES, Entry, Lists, player_key
from game.players.events import Carried, Event, Imported, Result, Standing
from game.players.history import History
from game.players.outcome import result_of
from game.players.records import with_results
from game.store.folder import DataFolder
from game.store.games import GameStore
from game.store.journal import key_of
from game.store.json_file import JsonFile
from game.store.progress import PROGRESS, Progress
from game.store.settings import SETTINGS, Settings


def games_ahead(
    games: GameStore, paths: Iterable[Path], known: Callable[[str], Result | None]
) -> Iterator[tuple[str, Match]]:
    """The games that have gone on beyond their `known` result. A running copy sees to its own."""
    for path in paths:
        key = key_of(path)
        counted = result.actions if (result := known(key)) else -1
        if result is None or games.count_actions(path) > counted:
            match = None if games.is_held(key) else games.read(path)
            if match and len(match.actions) > counted:
                yield key, match


def rescued_lists(folder: DataFolder) -> list[Path]:
    """Where the first release left the scores that highscores.json would not take."""
    return sorted((folder.path / "games").glob("scores-*.json"))


def missing_events(
    folder: DataFolder, games: GameStore, history: History, stored: Lists, is_migration: bool
) -> list[Event]:
    """`stored` is what highscores.json holds. It may be older than the ledger, or newer."""
    lists = stored.merged(*_read_lists(rescued_lists(folder)))
    won = {key for key, result in history.results.items() if result.win}
    known = set() if is_migration else won | history.ever_imported
    unknown = lists.edited(lambda entry: None if entry.id in known else entry)
    events: list[Event] = []
    if entries := unknown.entries():
        # These come first, which keeps the order of equal scores.
        events.append(Imported(dump_lists(unknown, entries), found=True))
    ahead = games_ahead(games, reversed(list(games.paths())), history.results.get)
    clues = _Clues(folder, lists, is_migration, is_first_release=not stored.stamp)
    results = clues.results(ahead, history)
    return [*events, *results, *clues.carried([*history.results.values(), *results])]


def _read_lists(paths: Iterable[Path]) -> Iterator[Lists]:
    for path in paths:
        with suppress(InputError, OSError):
            yield HIGHSCORES.read(path) or Lists()


class _Clues:
    """What a journal does not say: who signed it, and which side of a duel sat here."""

    def __init__(
        self, folder: DataFolder, lists: Lists, is_migration: bool, is_first_release: bool
    ) -> None:
        self._is_first_release = is_first_release  # in it, each win counted for whoever signed
        self._folder, self._lists = folder, lists
        self._listed = {entry.id: entry.name for entry in lists.entries()}
        self._best = {entry.player: entry.score for entry in lists.personal}
        self._progress = Progress()
        self._archives: list[Lists] = []
        if is_migration:
            self._progress = JsonFile(folder, PROGRESS).peek()[0] or Progress()
            self._archives = list(_read_lists(folder.path.glob("highscores.old-*.json")))
        self._archived = {it.id: it.name for old in self._archives for it in old.entries()}
        counted = {it.game: clean_name(it.name) for it in self._progress.recent}
        self._signed = counted | self._archived | self._listed

    def results(self, games: Iterable[tuple[str, Match]], history: History) -> list[Result]:
        results: dict[str, Result] = {}
        unseated: dict[str, Match] = {}
        for key, match in games:
            earlier = history.results.get(key)
            if match.setup.terms.remote and earlier is None:
                unseated[key] = match
            results[key] = result_of(key, match, earlier, () if key in unseated else None)
        if unseated:
            names = self._names_here([*history.results.values(), *results.values()], unseated)
            for key, match in unseated.items():
                results[key] = result_of(key, match, here=self._seats_here(key, match, names))
        return list(map(self._as_signed, results.values()))

    def _names_here(self, results: Iterable[Result], duels: dict[str, Match]) -> set[str]:
        settings = JsonFile(self._folder, SETTINGS).peek()[0] or Settings()
        names = [side.name for result in results for side in result.sides if side.is_here]
        for key, match in duels.items():
            if key in self._signed and match.winner is not None:
                names.append(match.setup.seats[match.winner].name)
        return set(map(player_key, (*names, *settings.names)))

    def _seats_here(self, key: str, match: Match, names: set[str]) -> list[int]:
        winner = match.winner
        if key in self._signed and winner is not None:
            return [winner]
        seats = [it for it in (0, 1) if player_key(match.setup.seats[it].name) in names]
        if len(seats) < 2:
            return seats
        # Both play here at times. A line made here would have been signed.
        return [1 - winner] if winner is not None and match.ending is None else []

    def _as_signed(self, result: Result) -> Result:
        if name := self._signed.get(result.game):
            result = result.signed(name, hand_over=self._is_first_release)
        entry = result.entry
        if entry and entry.id not in self._listed and not self._belongs_on_lists(entry):
            return structs.replace(result, win=None)
        return result

    def _belongs_on_lists(self, entry: Entry) -> bool:
        """Of a win that is not on them: it never got there, or it has dropped off."""
        if entry.id in self._archived or any(_has_no_room(it, entry) for it in self._archives):
            return False  # it is from before the lists were started anew
        # If it would be its name's best, it was signed with another name, which is not known.
        return not _has_no_room(self._lists, entry) or entry.score <= self._best.get(
            entry.player, -1
        )

    def carried(self, results: Iterable[Result]) -> Iterator[Carried]:
        """Makes each record what progress.json says, which knew every signature."""
        if not self._progress.standings:
            return
        names: dict[str, str] = {}
        gaps: dict[tuple[str, str], Standing] = defaultdict(Standing)
        for old in self._progress.standings:
            names[player_key(old.name)] = clean_name(old.name)
            standing = Standing(old.wins, old.draws, old.losses, old.unassisted_wins)
            gaps[player_key(old.name), old.opponent] = standing
        for record in with_results({}, results).values():
            player = player_key(record.name)
            names.setdefault(player, record.name)
            for opponent, standing in record.opponents.items():
                gaps[player, opponent] = gaps[player, opponent].plus(standing, -1)
        # If it has fewer games than the journals, it was behind, and only adds what they lack.
        is_behind = sum(gap.games for gap in gaps.values()) < 0
        for (player, opponent), gap in gaps.items():
            more = Standing(*(max(0, it) for it in structs.astuple(gap))) if is_behind else gap
            if player and more != Standing():
                yield Carried(names[player], opponent, more)


def _has_no_room(lists: Lists, entry: Entry) -> bool:
    return len(lists.eternal) == STORED_PLACES and entry.score <= lists.eternal[-1].score
