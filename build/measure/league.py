"""What a league's round costs, beside `fourfall scores`: python build/run.py measure.league

Each figure is the least CPU time of several whole processes, start-up included.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from game.league.client import move_in
from game.league.master import Master
from game.league.rules import order_file, rulings
from game.league.rules.evaluation import Evaluation
from game.league.rules.events import Received
from game.league.rules.orders import Join, Move, Order
from game.league.rules.state import Game, League, Rules
from game.store.folder import DataFolder

ORDERS = 100
RUNS = 5
LATE_BALLS = 36


def cpu_seconds(*words: object) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    command = [sys.executable, "-m", "game", *map(str, words)]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return used() - before


def next_move(game: Game, rng: Random) -> Move:
    """It avoids winning: open games have boards in the report, so they cost the most."""
    pegs = rng.sample(legal := game.board.legal_pegs, len(legal))
    return move_in(game, next((it for it in pegs if not game.board.drop(it).is_over), pegs[0]), 5.0)


class Bench:
    def __init__(self, root: Path, members: int) -> None:
        self._shared, self._data, self._rng = root / "club", root / "master", Random(members)
        self._master = Master(DataFolder(self._data), self._shared)
        self._master.found(Rules("Bench", 3, 8, delete=False))
        joins = order_file.write("", [Join(f"{n:08X}", f"Member {n}") for n in range(members)])
        (self._shared / "zuege" / "joins.txt").write_bytes(joins)
        self._master.run(lambda it: rulings.start_season(it, self._rng))

    def _open_games(self, league: League) -> list[Game]:
        return [game for game in league.season_games() if not game.is_over]

    def play_until_late(self) -> None:
        """One round for each ball, as if each order had come in a file of its own."""

        def every_game(round_: Evaluation) -> None:
            for game in self._open_games(round_.league):
                round_.emit(Received("order.txt", self._rng.randbytes(8).hex()))
                move = next_move(game, self._rng)
                round_.add(Order("order.txt", 3, (), game.players[game.turn], move))

        for _ball in range(LATE_BALLS):
            self._master.run(every_game)

    def rounds(self, typed: bool) -> Iterator[tuple[float, float]]:
        """Seconds for a round, and for `scores` just after it."""
        for _run in range(RUNS):
            games = self._rng.sample(self._open_games(self._master.official()), ORDERS)
            for number, game in enumerate(games):
                data = order_file.write(game.players[game.turn], [next_move(game, self._rng)])
                data = data[:-10] + b"\n" if typed else data  # without its checksum
                (self._shared / "zuege" / f"{number}.txt").write_bytes(data)
            took = cpu_seconds("league", "run", self._shared, "--data-dir", self._data)
            if any((self._shared / "zuege").iterdir()) or self._master.official().pending:
                raise SystemExit("an order was not carried out")
            yield took, cpu_seconds("scores", "--data-dir", self._data)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(f"members  season  {ORDERS} files  round/ms  scores/ms  ratio")
    for members in (64, 640):
        with tempfile.TemporaryDirectory() as root:
            bench = Bench(Path(root), members)
            for stage in ("early", "late"):
                if stage == "late":
                    bench.play_until_late()
                for kind in ("game's", "typed")[: 1 + (members == 64)]:
                    took, scores = map(min, zip(*bench.rounds(kind == "typed"), strict=True))
                    figures = f"{took * 1000:8.0f}  {scores * 1000:9.0f}  {took / scores:5.1f}"
                    print(f"{members:7}  {stage:6}  {kind:9}  {figures}", flush=True)


if __name__ == "__main__":
    main()
