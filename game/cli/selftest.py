"""`fourfall selftest`: play through the real screens, without a display."""

import argparse
import os
import re
import tempfile
from pathlib import Path

from game.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shots", type=Path, metavar="DIR", help=_("save each screen as PNG"))
    parser.add_argument(
        "--size", type=_size, default=(1280, 720), metavar="WxH", help=_("the size of the window")
    )


def _size(word: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-7]?\d{3})x([1-4]?\d{3})", word)
    if not found or int(found[1]) < 720 or int(found[2]) < 540:
        raise argparse.ArgumentTypeError(_("give a size from 720x540 to 7680x4320"))
    return int(found[1]), int(found[2])


def run(args: argparse.Namespace) -> int:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from game.ui.tour import take_tour
    from game.ui.tour.driver import Driver

    seen = []

    def shoot(driver: Driver, name: str) -> None:
        seen.append(name)
        if args.shots:
            args.shots.mkdir(parents=True, exist_ok=True)
            driver.save_picture(args.shots / f"{name}.png")

    with tempfile.TemporaryDirectory(prefix="fourfall-", ignore_cleanup_errors=True) as scratch:
        take_tour(Path(scratch), args.size, shoot)
    print(_("Self-test passed: {count} screens.").format(count=len(seen)))
    return 0
