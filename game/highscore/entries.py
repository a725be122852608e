"""The game that an entry was won with."""

from msgspec.structs import replace

from game.engine.match import Match
from game.errors import InputError
from game.files.journal import load_match
from game.highscore.lists import Entry


def game_of(entry: Entry) -> Match | None:
    """None if the entry has no game, or one that cannot be replayed."""
    try:
        return load_match(entry.game)
    except InputError:
        return None


def as_signed(match: Match, entry: Entry) -> Match:
    """The entry's game for showing: its winner has the name under which it was signed."""
    if match.winner is None:
        return match
    seats = list(match.setup.seats)
    seats[match.winner] = replace(seats[match.winner], name=entry.name)
    return match.with_seats(seats)
