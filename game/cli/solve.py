"""`fourfall solve`: the exact result of a position, and a best move."""

import argparse
import json

from game.ai.brain import Stop
from game.ai.search import Solution, solve
from game.ai.search.memory import tables_for_proof
from game.ai.search.threads import MAX_THREADS, usable_threads
from game.cli.arguments import add_json_option, seconds, whole_number
from game.cli.positions import add_position_arguments, asked_board, note_help
from game.engine import Board, peg_name
from game.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    parser.add_argument(
        "--time",
        type=seconds,
        default=60.0,
        metavar="S",
        help=_("give up after so many seconds (default: 60)"),
    )
    parser.add_argument(
        "--threads",
        type=whole_number(1, MAX_THREADS),
        default=usable_threads(),
        metavar="N",
        help=_("how many threads to use (default: one for each processor, up to 8)"),
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    board = asked_board(args)
    note_help(args.folder, board)
    tables = tables_for_proof(board.ball_count, args.time * args.threads)
    solution = solve(board, Stop(), args.time, args.threads, tables)
    if args.json:
        best = None if solution.peg is None else peg_name(solution.peg)
        record = {"result": solution.result, "best": best, "nodes": solution.nodes}
        print(
            json.dumps(record | {"to_move": board.turn.name.lower(), "seconds": solution.seconds})
        )
    else:
        print(_verdict(board, solution))
        if solution.peg is not None:
            print(_("A best move is {peg}.").format(peg=peg_name(solution.peg)))
    return 0


def _verdict(board: Board, solution: Solution) -> str:
    if solution.result == "unknown":
        return _("The result is unknown: the time ran out. Allow more with --time.")
    if solution.result == "draw":
        return _("The game ended in a draw.") if board.is_over else _("Best play leads to a draw.")
    if board.is_over:
        return _("The first player has won.") if board.turn else _("The second player has won.")
    if solution.result == "win":
        if board.turn:
            return _("The second player is to move and wins.")
        return _("The first player is to move and wins.")
    if board.turn:
        return _("The second player is to move and loses.")
    return _("The first player is to move and loses.")
