"""`fourfall backup`: write the database to one file."""

import argparse
from pathlib import Path

from game.cli.saves import open_saves
from game.i18n import _
from game.play.moving import back_up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("the file to write"))


def run(args: argparse.Namespace) -> int:
    print(back_up(open_saves(args.folder), args.file))
    return 0
