"""Games from outside: a journal, or a typed or pasted list of moves, from any position."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.engine.actions import TYPED, Action, Seat, Setup, Verb
from game.engine.board import Board, Side
from game.engine.match import Match
from game.engine.move_lists import TERMINATIONS, read_games
from game.engine.names import clean_name
from game.engine.positions import moves_to
from game.engine.variations import RESULTS, Variations
from game.errors import InputError
from game.files import lines
from game.files.journal import MAX_JOURNAL_SIZE, load_match
from game.files.text import decode, decode_own, read_limited, reading
from game.i18n import _

_MAX_NOTES = 20
# A record's first field, or what a crash has left of it. A brace may also begin a comment.
_JOURNAL = re.compile(r'\s*\{\s*("\w*"\s*:\s*[\d"\[{]|("\w*"?:?)?\s*$)')


class LoadedGame(NamedTuple):
    tree: Variations
    notes: list[str]  # for the player: what was left out, or may have been meant otherwise
    games: int = 1  # how many the file holds
    saved: Match | None = None  # if the file is a journal

    @property
    def match(self) -> Match:
        """The main line as a game. Raises InputError if no moves lead to its start."""
        return self.saved or game_of_tree(self.tree)


def load_game_file(path: Path, number: int = 1) -> LoadedGame:
    """A saved game, or the game of this number in a list of moves."""
    with reading(path):
        return load_game_bytes(read_limited(path, MAX_JOURNAL_SIZE), number)


def load_game_bytes(data: bytes, number: int = 1) -> LoadedGame:
    if not _JOURNAL.match(decode_own(data)):
        return load_game_text(decode(data), number)
    if b'"moves"' in data and b'"format"' not in data:
        raise InputError(_("this JSON is no saved game; give only its list of moves"))
    _check_number(number, 1)
    match = load_match(lines.parse(data))
    return LoadedGame(tree_of_game(match), [], saved=match)


def load_game_text(text: str, number: int = 1) -> LoadedGame:
    games, left_out = read_games(text)
    _check_number(number, len(games))
    game = games[number - 1]
    tree, notes = game.tree(), [*left_out, *game.notes.values()]
    if not (tree.main_line or tree.start.occupied):
        raise InputError(_("there are no moves and no position in it"))
    if (end := tree.board_at(tree.main_line)).is_over:
        if (said := tree.tags.get("Result")) in {*RESULTS.values()} - {RESULTS[end.winner]}:
            notes.append(f'[Result "{said}"]: ' + _("the moves give another result"))
        tree.set_tag("Result", RESULTS[end.winner])
    if (more := len(notes) - _MAX_NOTES) > 1:
        notes = [*notes[:_MAX_NOTES], _("… and {count} more such notes.").format(count=more)]
    if len(games) > 1:
        message = _("The list holds {count} games. This is game {number}.")
        notes = [message.format(count=len(games), number=number), *notes]
    return LoadedGame(tree, notes, len(games))


def _check_number(number: int, games: int) -> None:
    if not 1 <= number <= games:
        message = _("there is no game {number}; the last is game {count}")
        raise InputError(message.format(number=number, count=games))


def game_from_moves(moves: Sequence[int]) -> Match:
    return game_of_tree(Variations(Board(), [moves]))


def tree_of_game(match: Match) -> Variations:
    """The game with its names, date and result as tags."""
    tree, setup = Variations(Board(), [match.moves]), match.setup
    for tag, side in (("First", Side.FIRST), ("Second", Side.SECOND)):
        tree.set_tag(tag, setup.seats[match.seat_of(side)].name)
    tree.set_tag("Starter", "blue" if setup.starter else "")
    tree.set_tag("Date", setup.at[:10])
    if match.is_decided:
        winner = None if match.winner is None else match.side_of(match.winner)
        tree.set_tag("Result", RESULTS[winner])
    for word, verb in TERMINATIONS.items():
        if match.ending and match.ending.verb is verb:
            tree.set_tag("Termination", word)
    return tree


def starter_of(tree: Variations) -> int:
    """The seat, and so the colour, of the side that began."""
    return int(tree.tags.get("Starter", "").lower() == "blue")


def names_of(tree: Variations) -> tuple[str, str]:
    """The players' names by seat. Where the tags give none, it is the colour's."""
    first, second = (
        clean_name(tree.tags.get(ours) or tree.tags.get(in_chess, "").strip("?"))
        for ours, in_chess in (("First", "White"), ("Second", "Black"))
    )
    amber, blue = (second, first) if starter_of(tree) else (first, second)
    return amber or _("Amber"), blue or _("Blue")


def game_of_tree(tree: Variations) -> Match:
    """The main line as a game. The balls of a set-up position are its `setup.opening`."""
    opening = moves_to(tree.start)
    if opening is None:
        raise InputError(_("No order of moves was found that leads to this position."))
    starter, (amber, blue) = starter_of(tree), names_of(tree)
    seats = (Seat(amber), Seat(blue))
    match = Match.replay(Setup("typed", "", seats, starter, opening=tuple(opening), mode=TYPED))
    for peg in tree.main_line:
        match = match.apply(Action(Verb.DROP, match.turn, "", peg=peg))
    ending = TERMINATIONS.get(tree.tags.get("Termination", "").lower())
    loser = {"1-0": Side.SECOND, "0-1": Side.FIRST}.get(tree.tags.get("Result", ""))
    if ending and not match.is_over and (ending is Verb.ABORT or loser is not None):
        return match.apply(Action(ending, match.seat_of(loser or Side.FIRST), ""))
    return match
