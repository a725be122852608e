"""Checks an entry of the arcade: whether all of its run is there, and what is wrong with it."""

from game.arcade.climbs import Climbs
from game.arcade.rules import rush, tower
from game.arcade.saved import find_rush
from game.highscore.lists import Entry
from game.play.saves import Saves


def check_climb(saves: Saves, entry: Entry) -> tuple[bool, str | None]:
    played = Climbs(saves.games).games(entry.id)
    is_whole = bool(played) and len(played) > played[-1].setup.tally.games
    is_whole = is_whole and tower.Run.of(entry.id, played).is_over
    return is_whole, tower.fault_in(played, entry.score) if is_whole else None


def check_rush(saves: Saves, entry: Entry) -> tuple[bool, str | None]:
    found = find_rush(saves, entry.id)
    return found is not None, rush.fault_in(found, entry.score) if found else None
