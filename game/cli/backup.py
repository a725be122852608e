"""`fourfall backup`: write everything to one file."""

import argparse
from pathlib import Path

from game.cli.saves import open_saves
from game.i18n import _
from game.play.moving import back_up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("the file to write"))


def run(args: argparse.Namespace) -> int:
    back_up(open_saves(args.folder), args.file)
    print(_("Everything is backed up in {file}").format(file=args.file))
    return 0
