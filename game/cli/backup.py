"""`fourfall backup`: write the database to one file."""

import argparse
from pathlib import Path

from game.cli.saves import open_saves
from game.errors import InputError
from game.i18n import _
from game.play.moving import back_up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("the file to write"))


def run(args: argparse.Namespace) -> int:
    saves = open_saves(args.folder)
    if not args.folder.path.exists():
        raise InputError(_("nothing is saved in {folder}").format(folder=args.folder.path))
    print(back_up(saves, args.file))
    return 0
