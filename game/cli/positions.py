"""What the commands that look at a position share: `analyse`, `review` and `solve`."""

import argparse

from game.engine import Board, parse_moves
from game.engine.match import Match
from game.engine.positions import parse_position
from game.i18n import _
from game.store.folder import DataFolder


def add_position_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("moves", nargs="*", metavar="MOVE", help=_("the pegs played so far"))
    parser.add_argument(
        "--position", metavar="P", help=_("start from this position, such as xo,,,/,,,/,,,/,,,x")
    )


def asked_board(args: argparse.Namespace) -> Board:
    board = Board() if args.position is None else parse_position(args.position)
    for peg in parse_moves(" ".join(args.moves), title=False, start=board):
        board = board.drop(peg)
    return board


def note_help(folder: DataFolder, subject: Board | Match) -> None:
    """An open game at this position becomes assisted. Raises InputError if it allows no help."""
    if not folder.path.exists():
        return
    from game.play.fair_play import help_on  # here, because it loads every mode
    from game.play.saves import Saves

    asked = help_on(Saves(folder), subject)
    asked.accept()
    if asked.games:
        folder.tell(_("An open game stands at this position. It now counts as played with help."))
