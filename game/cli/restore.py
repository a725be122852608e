"""`fourfall restore`: merge a backup or another data folder into this one."""

import argparse
from pathlib import Path

from game.cli.saves import open_saves
from game.i18n import _
from game.play.moving import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = _("a backup, a fourfall.db, or a data folder of any release")
    parser.add_argument("source", type=Path, metavar="SOURCE", help=about)


def run(args: argparse.Namespace) -> int:
    report = restore(open_saves(args.folder), args.source)
    args.folder.check_saved()
    print(report)
    return 0
