"""The start of the released Linux executable, against that of another release's.

    python build/run.py measure.frozen OLD_EXECUTABLE [--runs N]

Make both with bundle.freeze_linux. They start in turn under Xvfb, and the time runs from starting
the file until its picture is on the screen.
"""

import argparse
import tempfile
from pathlib import Path

from bundle import DIST
from check.xwindow import compare_starts, virtual_display


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how soon the executable shows a frame.")
    parser.add_argument("old", type=Path, metavar="OLD_EXECUTABLE")
    parser.add_argument("--runs", type=int, default=21)
    args = parser.parse_args()
    programs = {"new": DIST / "fourfall", "old": args.old.absolute()}
    for program in programs.values():
        print(f"{program}: {program.stat().st_size / 2**20:.1f} MiB")
    with tempfile.TemporaryDirectory() as scratch, virtual_display() as display:
        starts = [
            ([program], {"HOME": scratch, "FOURFALL_DATA_DIR": f"{scratch}/{name}"})
            for name, program in programs.items()
        ]
        rounds = [[display.time_start(*it) for it in starts] for _ in range(args.runs + 1)]
    print(compare_starts(rounds[1:], 0, 1))  # The first round fills the disk cache.


if __name__ == "__main__":
    main()
