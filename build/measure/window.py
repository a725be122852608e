"""How fast and how lean the real window is, beside another release, in turn within one run.

    python build/run.py measure.window OTHER_PYTHON

OTHER_PYTHON is that of a venv with the other release installed. Needs Linux, Xvfb and xdotool, and
a quiet machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median

from check.xwindow import Command, Display, compare_starts, virtual_display

from game.ai.arena import play_out
from game.ai.ladder import find_opponent
from game.engine import peg_name

_STARTS, _ROUNDS = 21, 3
_IDLE_SECONDS = 8


def _fourfall(python: str, *words: str) -> Command:
    """Each Python has a data folder of its own, in the working directory."""
    return [python, "-m", "game", "--data-dir", python.replace(os.sep, "_"), *words]


def long_game() -> list[str]:
    player, rng = find_opponent("hard").brain(), Random(1)
    games = (play_out((player, player), (), rng) for _game in range(10))
    return list(map(peg_name, max(games, key=len)[:50]))


def frame_after_a_move(display: Display, python: str, data: Path, moves: Sequence[str]) -> float:
    command = [python, str(Path(__file__).with_name("frame_probe.py")), str(data), *moves]
    return float(subprocess.check_output(command, env=os.environ | {"DISPLAY": display.name}))


def _idle(display: Display, command: Command) -> float:
    """Per cent of a core."""
    with display.showing(command) as process:

        def busy() -> float:
            tasks = Path("/proc", str(process.pid)).glob("task/*/schedstat")
            return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

        time.sleep(3)
        before = busy()
        time.sleep(_IDLE_SECONDS)
        return 100 * (busy() - before) / _IDLE_SECONDS


def _compare(what: str, pythons: Sequence[str], measure: Callable[[str], float]) -> None:
    rounds = [list(map(measure, pythons)) for _round in range(_ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"{what}: {ours:.2f} against {theirs:.2f}, ratio {ours / theirs:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, metavar="OTHER_PYTHON")
    other = parser.parse_args().other
    pythons, moves = (sys.executable, str(other.absolute())), long_game()
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as scratch, virtual_display() as display:
        os.chdir(scratch)
        starts = [[display.time_start(_fourfall(it)) for it in pythons] for _ in range(_STARTS)]
        print("title screen:", compare_starts(starts, 0, 1), flush=True)
        _compare(
            "ms for the frame after a move",
            pythons,
            lambda it: (
                1000 * frame_after_a_move(display, it, Path(tempfile.mkdtemp(dir=".")), moves)
            ),
        )
        play = ("play", "--against", "hard", "--first", "me")
        _compare(
            "% of a core, waiting for a move",
            pythons,
            lambda it: _idle(display, _fourfall(it, *play)),
        )
        _compare("% of a core, on the title", pythons, lambda it: _idle(display, _fourfall(it)))
        _compare(
            "% of a core, waiting for a duel",
            pythons,
            lambda it: _idle(display, _fourfall(it, "duel", scratch)),
        )


if __name__ == "__main__":
    main()
