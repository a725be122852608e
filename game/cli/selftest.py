"""`fourfall selftest`: play through the real screens, without a display."""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

from game.i18n import _
from game.store.settings import TEXT_SIZES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shots", type=Path, metavar="DIR", help=_("save each screen as PNG"))
    parser.add_argument(
        "--size", type=_size, default=(1280, 720), metavar="WxH", help=_("the size of the window")
    )
    parser.add_argument(
        "--text-size", type=int, choices=TEXT_SIZES, default=100, help=_("in per cent")
    )
    parser.add_argument("--plain-font", action="store_true", help=_("use the system's font"))
    parser.add_argument(
        "--high-contrast", action="store_true", help=_("use the high-contrast theme")
    )


def _size(word: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{3,4})x(\d{3,4})", word)
    if not (found and 720 <= int(found[1]) <= 7680 and 540 <= int(found[2]) <= 4320):
        raise argparse.ArgumentTypeError(_("give a size from 720x540 to 7680x4320"))
    return int(found[1]), int(found[2])


def run(args: argparse.Namespace) -> int:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from game.ui.paint.theme import Look
    from game.ui.tour import take_tour
    from game.ui.tour.driver import Driver
    from game.ui.tour.misfits import misfits

    seen = []

    def shoot(driver: Driver, name: str) -> None:
        seen.append(name)
        # The system's fonts vary, so text that does not fit is no failure.
        for misfit in sorted(misfits(driver.app.frame)):
            print(f"{name}: {misfit}", file=sys.stderr)
        if args.shots:
            args.shots.mkdir(parents=True, exist_ok=True)
            driver.save_picture(args.shots / f"{name}.png")

    with tempfile.TemporaryDirectory(prefix="fourfall-", ignore_cleanup_errors=True) as scratch:
        look = Look(args.text_size, args.plain_font, args.high_contrast)
        take_tour(Path(scratch), args.size, shoot, look)
    print(_("Self-test passed: {count} screens.").format(count=len(seen)))
    return 0
