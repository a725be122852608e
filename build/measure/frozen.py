"""The first frame of the released Linux executable, against that of a frozen bare pygame window.

    python build/run.py bundle.freeze_linux
    python build/run.py measure.frozen [--runs N]

The bare window is frozen with the same Python and settings. The two start in turn under Xvfb, and
the time runs from starting the file until its picture is on the screen.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from bundle.workshop import Workshop
from check.xwindow import compare_starts, virtual_display
from freeze import run_pyinstaller


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how soon the executable shows a frame.")
    parser.add_argument("--runs", type=int, default=21)
    runs = parser.parse_args().runs
    shop = Workshop("linux-64")
    python, game = shop.prefix / "bin" / "python", shop.built / "fourfall"
    if not (python.exists() and game.exists()):
        sys.exit("Run `python build/run.py bundle.freeze_linux` first.")
    with tempfile.TemporaryDirectory() as scratch, virtual_display() as display:
        run_pyinstaller(Path(__file__).with_name("bare_window.spec"), Path(scratch), python)
        programs = [Path(scratch, "bare_window"), game]
        env = {"HOME": scratch, "FOURFALL_DATA_DIR": scratch}
        rounds = [[display.time_start([p], env) for p in programs] for _ in range(runs + 1)]
        del rounds[0]  # it fills the disk cache
        for program in programs:
            print(f"{program.name}: {program.stat().st_size / 2**20:.1f} MiB")
    print(compare_starts(rounds, 1, 0))


if __name__ == "__main__":
    main()
