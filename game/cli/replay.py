"""`fourfall replay`: check and print a saved game or a typed list of moves."""

import argparse
import json
from pathlib import Path

from game.cli import front
from game.cli.arguments import add_game_option, add_json_option
from game.cli.games import summary
from game.i18n import _
from game.play.game_files import load_game_file
from game.terminal import printing
from game.wording import games as wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=_("a saved game or a list of moves")
    )
    add_game_option(parser)
    add_json_option(parser)
    parser.add_argument("--watch", action="store_true", help=_("open it in the window"))
    front.add_window_options(parser)


def run(args: argparse.Namespace) -> int:
    loaded = load_game_file(args.file, args.game)
    match = loaded.match
    for note in loaded.notes:
        args.folder.tell(note)
    if args.json:
        print(json.dumps(summary(match), ensure_ascii=False))
    elif not args.watch:
        parts = (printing.move_list(match), printing.board(match), printing.result(match))
        print(wording.pairing(match), *filter(None, parts), sep="\n\n")
    return front.in_window(args, watch=match) if args.watch else 0
