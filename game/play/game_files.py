"""Games from outside: a journal, or a typed or pasted list of moves."""

from collections.abc import Sequence
from pathlib import Path

from game.engine import parse_moves
from game.engine.actions import TYPED, Action, Seat, Setup, Verb
from game.engine.match import Match
from game.i18n import _
from game.storage import lines
from game.storage.games import MAX_JOURNAL_SIZE
from game.storage.records import load_match
from game.storage.text import decode, read_limited, reading

_LEADING_NOISE = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte-order marks, UTF-16's zeros, spaces


def read_game_file(path: Path) -> Match:
    """A saved game, or a typed list of moves."""
    with reading(path):
        return parse_game(read_limited(path, MAX_JOURNAL_SIZE))


def parse_game(data: bytes) -> Match:
    if data.lstrip(_LEADING_NOISE).startswith(b"{"):
        return load_match(lines.parse(data))
    text = decode(data)
    moves = parse_moves(text)
    if not moves:
        # With nothing after it, a first line is more likely a slip than a title.
        parse_moves(text, title=False)
    return game_from_moves(moves)


def game_from_moves(moves: Sequence[int]) -> Match:
    seats = (Seat(_("Amber")), Seat(_("Blue")))
    drops = (Action(Verb.DROP, ball % 2, "", peg=peg) for ball, peg in enumerate(moves))
    return Match.replay(Setup("typed", "", seats, 0, mode=TYPED), drops)
