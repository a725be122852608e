"""Checks the arcade's lists against the games and the answers of their runs."""

from collections.abc import Iterator

from game.arcade.climbs import Climbs
from game.arcade.rules import rush, tower
from game.arcade.store import Arcade, Contest
from game.highscore.lists import Entry
from game.store.games import GameStore


def checked_entries(arcade: Arcade, games: GameStore) -> Iterator[tuple[Entry, bool, str | None]]:
    """Each entry, whether all of its run is still there, and what is wrong with it."""
    climbs, rushes = Climbs(games), {it.id: it for it in arcade.rushes}
    for entry in arcade.ranking(Contest.TOWER):
        played = climbs.games(entry.id)
        is_whole = bool(played) and len(played) > played[-1].setup.tally.games
        is_whole = is_whole and tower.Run.of(entry.id, played).is_over
        yield entry, is_whole, tower.fault_in(played, entry.score) if is_whole else None
    for entry in arcade.ranking(Contest.RUSH):
        found = rushes.get(entry.id)
        yield entry, found is not None, rush.fault_in(found, entry.score) if found else None
