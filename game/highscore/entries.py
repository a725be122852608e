"""From a won game to its entry, and back."""

from dataclasses import replace

from game.engine.match import Match
from game.engine.score import rung_beaten, score
from game.errors import InputError
from game.highscore.lists import Entry
from game.i18n import _
from game.storage.records import dump_match, load_match


def entry_for(entry_id: str, match: Match) -> Entry | None:
    """The entry that this game earns, under the winner's name."""
    points, seat = score(match), match.winner
    if points is None or seat is None:
        return None
    return Entry(
        id=entry_id,
        name=match.setup.seats[seat].name,
        score=points.total,
        at=match.actions[-1].at if match.actions else match.setup.at,
        seconds=match.thinking[seat],
        rung=rung_beaten(match),
        game=dump_match(match),
    )


def game_of(entry: Entry) -> Match | None:
    """None if the entry has no game, or one that cannot be replayed."""
    try:
        return load_match(entry.game)
    except InputError:
        return None


def signed_game(entry: Entry) -> Match | None:
    """For showing: its winner has the name under which the entry was signed."""
    match = game_of(entry)
    if match is None or match.winner is None:
        return match
    amber, blue = (
        replace(seat, name=entry.name) if index == match.winner else seat
        for index, seat in enumerate(match.setup.seats)
    )
    return replace(match, setup=replace(match.setup, seats=(amber, blue)))


def fault_in(entry: Entry) -> str | None:
    """Why the entry's game does not bear it out; None if it does."""
    try:
        earned = entry_for(entry.id, load_match(entry.game))
    except InputError as error:
        return str(error)
    if earned is None:
        return _("its game is not a human's win")
    if earned.score != entry.score:
        return _("its game scores {score}").format(score=earned.score)
    if (earned.seconds, earned.rung) != (entry.seconds, entry.rung):
        message = _("its game took {seconds} s on rung {rung}")
        return message.format(seconds=earned.seconds, rung=earned.rung)
    return None
