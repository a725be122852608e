"""`fourfall analyse`: every legal move of a position with its worth, best first."""

import argparse
import json
from pathlib import Path

from game.ai.brain import Stop
from game.cli.arguments import add_game_option, add_json_option, seconds
from game.cli.positions import add_position_arguments, asked_board, note_help
from game.coach import wording
from game.coach.rules.analysis import Analysis, Worth
from game.engine import Board, InputError, format_moves, peg_name
from game.i18n import _, columns, padded
from game.play.game_files import load_game_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    parser.add_argument(
        "--file", type=Path, help=_("take the end of the main line of this game or study")
    )
    add_game_option(parser)
    parser.add_argument(
        "--time",
        type=seconds,
        default=10.0,
        metavar="S",
        help=_("search for at most so many seconds (default: 10)"),
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    board = asked_board(args) if args.file is None else _board_in_file(args)
    note_help(args.folder, board)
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
            cell = padded(label, max(map(columns, labels)))
            print(f"{peg_name(worth.peg)}  {cell}  {format_moves(worth.line)}")
    return 0


def _board_in_file(args: argparse.Namespace) -> Board:
    if args.moves or args.position is not None:
        raise InputError(_("give either --file, or moves and a position"))
    loaded = load_game_file(args.file, args.game)
    for note in loaded.notes:
        args.folder.tell(note)
    return loaded.tree.board_at(loaded.tree.main_line)


def _record(worth: Worth) -> dict[str, object]:
    return {
        "peg": peg_name(worth.peg),
        "result": worth.result,
        "in": worth.win_in,
        "chance": round(worth.chance, 3),
        "line": [peg_name(peg) for peg in worth.line],
        "book": worth.in_book,
    }
