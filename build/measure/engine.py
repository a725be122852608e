"""The measurements of docs/engine.md that `fourfall arena` and `fourfall bench` do not make.

python build/run.py measure.engine solved [--against PROGRAM]
python build/run.py measure.engine open | clock
"""

import argparse
import resource
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import mean

from tqdm import tqdm

from game.ai.arena import random_opening
from game.ai.brain import Stop
from game.ai.search import champion, solve
from game.ai.search.book import book_moves
from game.ai.search.memory import shared_tables
from game.ai.worker import Job
from game.engine import Board, Side, parse_moves

DATA = Path(__file__).resolve().parents[2] / "tests" / "data"
FOURFALL = [sys.executable, "-m", "game", "engine"]


def forget() -> None:
    for table in shared_tables():
        table[:] = bytes(len(table))


def solve_rows(command: list[str], rows: list[list[str]]) -> dict[int, list[float]]:
    """Seconds per position by its number of balls, rounded down to even, as seen from outside."""
    times = defaultdict(list)
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        for balls, result, _solvers, moves in tqdm(rows, leave=False, disable=None):
            began = time.perf_counter()
            engine.stdin.write(f"position {moves}\nsolve\n")
            answer = engine.stdout.readline().split()
            times[int(balls) // 2 * 2].append(time.perf_counter() - began)
            if answer[1] != result:
                sys.exit(f"{command[-1]} says {answer[1]}, not {result}, after {moves}")
    return times


def solved(args: argparse.Namespace) -> None:
    rows = [line.split("\t") for line in (DATA / "solved.tsv").read_text().splitlines()[1:]]
    ours = solve_rows(FOURFALL, rows)
    theirs = solve_rows([args.against], rows) if args.against else None
    print(f"all {len(rows)} results are right")
    for balls, times in ours.items():
        line = f"{balls}-{balls + 1} balls: {len(times)} positions in {sum(times):.2f} s"
        if theirs:
            other = sum(theirs[balls])
            line += f", against {other:.2f} s: {other / sum(times):.1f} times as fast"
        print(line)


def open_positions(_args: argparse.Namespace) -> None:
    times = []
    lines = (DATA / "open.txt").read_text().splitlines()
    for line in tqdm(lines, leave=False, disable=None):
        forget()
        solution = solve(Board.after(parse_moves(line)), Stop(), 60)
        if solution.result != "unknown":
            times.append(solution.seconds)
    print(f"of {len(lines)}: {sum(t <= 2 for t in times)} solved in 2 s, {len(times)} in 60 s")


def clock(_args: argparse.Namespace) -> None:
    """Early positions outside the book, where there is always something to think about."""
    rng, brain = Random(1), champion()
    for seconds, moves in ((0.05, 100), (0.5, 10), (None, 3)):
        times: list[float] = []
        while len(times) < moves:
            board = Board.after(random_opening(5, rng))
            if not book_moves(board) and not board.threats(Side.FIRST):
                began = time.perf_counter()
                brain.choose(board, rng, Stop(), seconds)
                times.append(time.perf_counter() - began)
        print(f"allowed {seconds or 2} s: mean {mean(times):.4f} s, longest {max(times):.4f} s")
    job = Job(lambda stop: solve(Board(), stop))
    time.sleep(1)
    began = time.perf_counter()
    job.cancel()
    print(f"stopped after {1000 * (time.perf_counter() - began):.2f} ms")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def main() -> None:
    measurements = {"solved": solved, "open": open_positions, "clock": clock}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=measurements)
    parser.add_argument("--against", metavar="PROGRAM", help="solved: another engine to time")
    args = parser.parse_args()
    measurements[args.what](args)


if __name__ == "__main__":
    main()
