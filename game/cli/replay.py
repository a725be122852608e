"""`fourfall replay`: check, print or convert a saved game or a typed list of moves."""

import argparse
import json
from pathlib import Path

from game.cli import front
from game.cli.arguments import add_game_option, add_json_option
from game.cli.games import summary
from game.errors import InputError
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
    parser.add_argument(
        "--to", type=Path, metavar="OUT", help=_("write the game to a .txt, .png or .gif file")
    )
    parser.add_argument("--watch", action="store_true", help=_("open it in the window"))
    front.add_window_options(parser)


def run(args: argparse.Namespace) -> int:
    loaded = load_game_file(args.file, args.game)
    for note in loaded.notes:
        args.folder.tell(note)
    if args.to:
        from game.ui.widgets.export import save_game  # here, because it loads pygame

        if args.to.exists() and args.to.samefile(args.file):
            raise InputError(_("OUT must be another file than FILE"))
        save_game(loaded.tree, args.to)
        if not (args.json or args.watch):
            return 0
    match = loaded.match
    if opening := len(match.moves) - len(loaded.tree.main_line):
        note = _("The list begins from a position. The order of the balls up to {ball} is made up.")
        args.folder.tell(note.format(ball=opening))
    if args.json:
        print(json.dumps(summary(match), ensure_ascii=False))
    elif not args.watch:
        parts = (printing.move_list(match), printing.board(match), printing.result(match))
        print(wording.pairing(match), *filter(None, parts), sep="\n\n")
    return front.in_window(args, watch=loaded) if args.watch else 0
