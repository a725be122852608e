"""Games from outside: a journal, or a typed or pasted list of moves."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.engine.actions import TYPED, Action, Seat, Setup, Verb
from game.engine.match import Match
from game.engine.notation import parse_games
from game.errors import InputError
from game.files import lines
from game.files.journal import load_match
from game.files.text import decode, read_limited, reading
from game.i18n import _
from game.store.games import MAX_JOURNAL_SIZE

_MAX_NOTES = 20
# A brace may also begin a comment. Byte-order marks and UTF-16's zeros may stand in between.
_JOURNAL = re.compile(rb'[\xef\xbb\xbf\xff\xfe\0\s]*\{[\0\s]*("|$)')


class LoadedGame(NamedTuple):
    match: Match
    notes: list[str]  # for the player: what was left out, or may have been meant otherwise
    lines: list[list[int]]  # the main line, then the variations, each from the first ball
    games: int = 1  # how many the file holds


def load_game_file(path: Path, number: int = 1) -> LoadedGame:
    """A saved game, or the game of this number in a list of moves."""
    with reading(path):
        return load_game_bytes(read_limited(path, MAX_JOURNAL_SIZE), number)


def load_game_bytes(data: bytes, number: int = 1) -> LoadedGame:
    if not _JOURNAL.match(data):
        return load_game_text(decode(data), number)
    _check_number(number, 1)
    match = load_match(lines.parse(data))
    return LoadedGame(match, [], [list(match.moves)])


def load_game_text(text: str, number: int = 1) -> LoadedGame:
    games = parse_games(text)
    _check_number(number, len(games))
    played, notes = games[number - 1]
    if (more := len(notes) - _MAX_NOTES) > 1:
        notes = [*notes[:_MAX_NOTES], _("… and {count} more such notes.").format(count=more)]
    if len(games) > 1:
        message = _("The list holds {count} games. This is game {number}.")
        notes = [message.format(count=len(games), number=number), *notes]
    return LoadedGame(game_from_moves(played[0]), notes, played, len(games))


def _check_number(number: int, games: int) -> None:
    if not 1 <= number <= games:
        message = _("there is no game {number}; the last is game {count}")
        raise InputError(message.format(number=number, count=games))


def game_from_moves(moves: Sequence[int]) -> Match:
    seats = (Seat(_("Amber")), Seat(_("Blue")))
    drops = (Action(Verb.DROP, ball % 2, "", peg=peg) for ball, peg in enumerate(moves))
    return Match.replay(Setup("typed", "", seats, 0, mode=TYPED), drops)
