"""`fourfall analyse`: every legal move of a position with its worth, best first."""

import argparse
import json
from contextlib import closing

from game.ai.brain import Stop
from game.ai.search import core_name
from game.cli.arguments import add_json_option, seconds
from game.coach.analysis import Analysis, Worth
from game.engine import Board, format_moves, parse_moves, peg_name
from game.engine.match import Match
from game.engine.positions import parse_position
from game.i18n import _
from game.play.fair_play import help_on
from game.play.saves import Saves
from game.storage.folder import DataFolder
from game.wording import coach as wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    parser.add_argument(
        "--time",
        type=seconds,
        default=10.0,
        metavar="S",
        help=_("search for at most so many seconds (default: 10)"),
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    board = asked_board(args)
    note_help(args.folder, board, may_refuse=True)
    warn_without_core(args.folder)
    analysis = Analysis(board)
    analysis.run(Stop(), args.time)
    if args.json:
        moves = [_record(worth) for worth in analysis.moves]
        print(json.dumps({"to_move": board.turn.name.lower(), "moves": moves}))
    elif board.is_over:
        print(_("The game is over."))
    else:
        print(
            _("The second player is to move.") if board.turn else _("The first player is to move.")
        )
        labels = [wording.worth(worth) for worth in analysis.moves]
        for worth, label in zip(analysis.moves, labels, strict=True):
            padded = label.ljust(max(map(len, labels)))
            print(f"{peg_name(worth.peg)}  {padded}  {format_moves(worth.line)}")
    return 0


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


def note_help(folder: DataFolder, subject: Board | Match, *, may_refuse: bool = False) -> None:
    """An open game at this position becomes assisted, if it allows help.

    `solve` and `review` answer even if it does not, as scripts for release 1.0 expect.
    """
    with closing(Saves(folder)) as saves:
        asked = help_on(saves, subject)
        if asked.refusal and not may_refuse:
            folder.tell(asked.refusal)
            return
        asked.accept()
    if asked.games:
        folder.tell(_("An open game stands at this position. It now counts as played with help."))


def warn_without_core(folder: DataFolder) -> None:
    if not core_name():
        folder.tell(wording.without_core())


def _record(worth: Worth) -> dict[str, object]:
    return {
        "peg": peg_name(worth.peg),
        "result": worth.result,
        "in": worth.win_in,
        "chance": round(worth.chance, 3),
        "line": [peg_name(peg) for peg in worth.line],
        "book": worth.in_book,
    }
