"""How soon a move shows on the other side of a duel.

    python build/run.py measure.duel [--moves N]

Two copies of the play layer use a local folder, pipes or a link, and sleep between ticks as an idle
window does. The link runs in a network namespace with relays off, and is left out without one.
A move's delay runs from the drop on one side to the frame in which the other side's table has it.
"""

import argparse
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from check.namespaces import can_make_machines, is_isolated, two_machines

from game.duel.connecting import JoinOptions
from game.duel.mode import Duel
from game.duel.protocol.link import find_link
from game.duel.transports.fifos import HAS_PIPES
from game.duel.transports.network import has_network
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from game.ui.loop import IDLE_FRAME

# When each ball, by game and number, was dropped or first seen.
Times = dict[tuple[str, int], float]


class Side:
    def __init__(self, root: Path, name: str, way: str, link: str = "") -> None:
        self.session = Session(Saves(DataFolder(root / name)), Random())
        self.session.saves.folder.saver.save_in_background()  # The window does that too.
        place = root / "shared" if way != "link" else find_link(link) if link else None
        self.duel = Duel(self.session, JoinOptions(place, name, pipes=way == "pipes", relay="off"))
        self.session.start(self.duel)
        self.dropped: Times = {}
        self.seen: Times = {}

    def frame(self) -> None:
        self.session.wait(IDLE_FRAME)
        self.session.tick(IDLE_FRAME)
        if table := self.duel.table:
            ball = (table.match.setup.game_id, len(table.match.moves))
            self.seen.setdefault(ball, time.perf_counter())

    def wait(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            self.frame()

    def play(self, moves: int) -> None:
        rng = Random()
        while len(self.dropped) < moves:
            self.frame()
            self.duel.play_again()
            table = self.duel.table
            if table and table.can_drop:
                # Otherwise the moves fall into step with the other side's polling.
                time.sleep(rng.uniform(0, 0.07))
                ball = (table.match.setup.game_id, len(table.match.moves) + 1)
                self.dropped[ball] = time.perf_counter()
                table.drop(rng.choice(table.match.board.legal_pegs))


def answer(root: Path, way: str, link: str, result: Connection) -> None:
    """The second copy. It plays until the first one has had enough."""
    side = Side(root, "second", way, link)
    while not result.poll():
        side.frame()
        side.duel.play_again()
        if (table := side.duel.table) and table.can_drop:
            table.drop(side.session.rng.choice(table.match.board.legal_pegs))
    result.send(side.seen)
    side.session.close()


def measure(root: Path, way: str, moves: int) -> list[float]:
    """Returns the delays in milliseconds, the shortest first."""
    side = Side(root, "first", way)
    side.wait(0.5)
    while way == "link" and not side.duel.link:
        side.frame()
    near, far = multiprocessing.Pipe()
    args = root, way, side.duel.link, far
    other = multiprocessing.get_context("spawn").Process(target=answer, args=args, daemon=True)
    other.start()
    while not side.duel.table:
        side.frame()
    side.wait(1)  # for the other side to finish pairing
    side.play(moves)
    side.wait(0.5)
    near.send(None)
    seen: Times = near.recv()
    other.join()
    side.session.close()
    return sorted(1000 * (seen[ball] - at) for ball, at in side.dropped.items())


_TITLE = """
import sys, time
from pathlib import Path
from random import Random
from game import features
features.FOLDERS = tuple(it for it in features.FOLDERS if it != sys.argv[2])
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from game.ui.app import App
from game.ui.platform.window import Window
session = Session(Saves(DataFolder(Path(sys.argv[1]))), Random(1))
App(session, Window((1280, 720), exact=True), muted=True).step([], 0.0)
print(time.process_time())
"""


def title_ratio(rounds: int = 15) -> float:
    """The CPU time up to the title's first frame, against that of a game without duels."""

    def start(left_out: str) -> float:
        with tempfile.TemporaryDirectory() as data:
            command = [sys.executable, "-c", _TITLE, data, left_out]
            env = os.environ | {"SDL_VIDEODRIVER": "dummy"}
            return float(subprocess.check_output(command, env=env).split()[-1])

    return statistics.median(start("") / start("duel") for _round in range(rounds))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the delay of a duel.")
    parser.add_argument("--moves", type=int, default=200)
    args = parser.parse_args()
    is_inside = has_network() and is_isolated()
    if has_network() and not is_inside and can_make_machines():
        with two_machines() as (machine, _other):
            subprocess.run([*machine.prefix, *sys.orig_argv], check=True)
        return
    medians = {}
    for way in ["folder", *["pipes"] * HAS_PIPES, *["link"] * is_inside]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
            delays = measure(Path(root), way, args.moves)
        medians[way] = statistics.median(delays)
        print(
            f"{way:6}  delay in ms: median {medians[way]:.0f}, "
            f"95% {delays[int(0.95 * len(delays))]:.0f}, most {delays[-1]:.0f}; "
            f"median against the folder's {medians[way] / medians['folder']:.2f}",
            flush=True,
        )
    print(f"title screen, against a game without duels: {title_ratio():.2f}")


if __name__ == "__main__":
    main()
