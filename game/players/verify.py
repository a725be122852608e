"""Checks the lists against the games."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.ladder import allowed_rungs
from game.errors import InputError
from game.files.journal import dump_match, load_match
from game.highscore.lists import Entry
from game.i18n import _
from game.players.books import Books
from game.players.outcome import result_of
from game.store.games import GameStore
from game.store.journal import key_of


def rows_with_games(books: Books, games: GameStore) -> Iterator[Entry]:
    """Each entry once, or once for each version of it if the lists disagree about it."""
    rows = dict.fromkeys(entry for entries in books.summary.lists.all for entry in entries)
    # highscores.json has only the games of the rows that a screen can show.
    lacks_games = any(not entry.game for entry in rows)
    paths = {key_of(path): path for path in games.paths()} if lacks_games else {}
    imported = books.history().entries() if lacks_games else {}
    for entry in rows:
        game = entry.game or imported.get(entry.id, entry).game
        if not game and entry.id in paths and (match := games.read(paths[entry.id])):
            game = dump_match(match)
        yield replace(entry, game=game)


def fault_in(entry: Entry) -> str | None:
    """Why the entry's game does not bear it out; None if it does."""
    try:
        match = load_match(entry.game)
    except InputError as error:
        return str(error)
    for seat in match.setup.seats:
        if seat.is_program and seat.rung not in allowed_rungs(seat):
            return _("{name} does not play on rung {rung}").format(name=seat.name, rung=seat.rung)
    earned = result_of(entry.id, match).win
    if earned is None:
        return _("its game is not a human's win")
    if earned.score != entry.score:
        return _("its game scores {score}").format(score=earned.score)
    if (earned.seconds, earned.rung) != (entry.seconds, entry.rung):
        message = _("its game took {seconds} s on rung {rung}")
        return message.format(seconds=earned.seconds, rung=earned.rung)
    return None
