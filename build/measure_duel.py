"""How soon a move shows on the other side of a duel, and what waiting costs.

    python build/measure_duel.py [--moves N] [--idle S]

Two copies of the play layer, each ticked 60 times a second as in a window, use a local folder.
A move's delay runs from the drop on one side to the frame in which the other side's table has it.
"""

import argparse
import multiprocessing
import statistics
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from game.play.arcade import Arcade
from game.play.duel import HAS_PIPES, Duel
from game.storage.folder import DataFolder

FRAME = 1 / 60

# When each ball, by game and number, was dropped or first seen.
Times = dict[tuple[str, int], float]


class Side:
    def __init__(self, root: Path, name: str, pipes: bool) -> None:
        self.arcade = Arcade(DataFolder(root / name), Random())
        self.duel = Duel(self.arcade, root / "shared", name, pipes=pipes)
        self.arcade.set_host(self.duel)
        self.dropped: Times = {}
        self.seen: Times = {}

    def frame(self) -> None:
        time.sleep(FRAME)
        self.arcade.tick(FRAME)
        if table := self.duel.table:
            ball = (table.match.setup.game_id, len(table.match.moves))
            self.seen.setdefault(ball, time.perf_counter())

    def share_of_a_core(self, seconds: float) -> float:
        start, used = time.perf_counter(), time.process_time()
        while time.perf_counter() - start < seconds:
            self.frame()
        return (time.process_time() - used) / (time.perf_counter() - start)

    def play(self, moves: int) -> None:
        rng = Random()
        while len(self.dropped) < moves:
            self.frame()
            self.duel.rematch()
            table = self.duel.table
            if table and table.can_drop:
                # Otherwise the moves fall into step with the other side's polling.
                time.sleep(rng.uniform(0, 0.05))
                ball = (table.match.setup.game_id, len(table.match.moves) + 1)
                self.dropped[ball] = time.perf_counter()
                table.drop(rng.choice(table.match.board.legal_pegs))


def answer(root: Path, pipes: bool, idle: float, result: Connection) -> None:
    """The second copy. It lets the first one wait, then plays until that one has had enough."""
    side = Side(root, "second", pipes)
    while not side.duel.table:
        side.frame()
    side.share_of_a_core(idle + 1)
    while not result.poll():
        side.frame()
        side.duel.rematch()
        if (table := side.duel.table) and table.can_drop:
            table.drop(side.arcade.rng.choice(table.match.board.legal_pegs))
    result.send(side.seen)
    side.arcade.close()


def measure(root: Path, pipes: bool, moves: int, idle: float) -> str:
    side = Side(root, "first", pipes)
    side.share_of_a_core(0.5)
    alone = side.share_of_a_core(idle)
    near, far = multiprocessing.Pipe()
    other = multiprocessing.get_context("spawn").Process(
        target=answer, args=(root, pipes, idle, far)
    )
    other.start()
    side.play(1)
    side.dropped.clear()
    paired = side.share_of_a_core(idle)
    side.play(moves)
    side.share_of_a_core(0.5)
    near.send(None)
    seen: Times = near.recv()
    other.join()
    side.arcade.close()
    delays = sorted(1000 * (seen[ball] - at) for ball, at in side.dropped.items())
    return (
        f"{'pipes' if pipes else 'folder':6}  delay in ms: median {statistics.median(delays):.0f}, "
        f"95% {delays[int(0.95 * len(delays))]:.0f}, most {delays[-1]:.0f};  "
        f"of a core: {alone:.1%} waiting for a player, {paired:.1%} for a move"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the delay and the idle cost of a duel.")
    parser.add_argument("--moves", type=int, default=200)
    parser.add_argument("--idle", type=float, default=5.0, help="seconds of each kind of waiting")
    args = parser.parse_args()
    for pipes in (False, True) if HAS_PIPES else (False,):
        with tempfile.TemporaryDirectory() as root:
            print(measure(Path(root), pipes, args.moves, args.idle), flush=True)


if __name__ == "__main__":
    main()
