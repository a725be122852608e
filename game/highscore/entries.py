"""The game that an entry was won with."""

from collections.abc import Sequence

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
    names = [seat.name for seat in match.setup.seats]
    names[match.winner] = entry.name
    return with_names(match, names)


def with_names(match: Match, names: Sequence[str]) -> Match:
    amber, blue = (replace(match.setup.seats[seat], name=names[seat]) for seat in (0, 1))
    return replace(match, setup=replace(match.setup, seats=(amber, blue)))
