"""Checks the lists against the games."""

from game.ai.ladder import allowed_rungs
from game.engine.match import Match
from game.highscore.lists import Entry
from game.i18n import _
from game.store import games
from game.store.database import Database


def check_win(db: Database, entry: Entry) -> tuple[bool, str | None]:
    """Whether the entry has its game, and what is wrong with it."""
    row = games.find_game(db, entry.id)
    if row and row["setup"]:
        return True, fault_in(entry, games.match_of(row))
    if row and not row["is_own"]:
        return True, _("the game that came with it cannot be replayed")
    return False, None


def fault_in(entry: Entry, match: Match) -> str | None:
    """Why the game does not bear the entry out; None if it does."""
    for seat in match.setup.seats:
        if seat.is_program and seat.rung not in allowed_rungs(seat):
            return _("{name} does not play on rung {rung}").format(name=seat.name, rung=seat.rung)
    earned = games.win_of(entry.id, match)
    if earned is None:
        return _("its game is not a human's win")
    if earned.score != entry.score:
        return _("its game scores {score}").format(score=earned.score)
    if (earned.seconds, earned.rung) != (entry.seconds, entry.rung):
        message = _("its game took {seconds} s on rung {rung}")
        return message.format(seconds=earned.seconds, rung=earned.rung)
    return None
