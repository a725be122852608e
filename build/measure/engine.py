"""The measurements of the search that `fourfall arena` and `fourfall bench` do not make.

    python build/run.py measure.engine solved [--against COMMAND]
    python build/run.py measure.engine hard FILE [--against COMMAND] [--limit S] [--threads N]
    python build/run.py measure.engine match | first --against COMMAND [--games N] [--movetime MS]
    python build/run.py measure.engine opening [--nodes N ...] [--games N]
    python build/run.py measure.engine proofs [--games N] [--limit S]
    python build/run.py measure.engine open | clock

`open` solves tests/data/open.txt, and `clock` checks that the champion keeps to its time.
COMMAND starts another engine, such as "old/bin/fourfall engine". FILE has a game's moves a line.
On a busy Linux machine, --cpu-time makes both programs of a match go by their processor time.
"""

import argparse
import math
import resource
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import NamedTuple

from bundle import SCRATCH
from tqdm import tqdm, trange
from train import playouts

from game.ai.arena import Standing, play_match, play_out, random_opening
from game.ai.brain import Stop
from game.ai.external import External
from game.ai.search import champion, solve
from game.ai.search.book import book_move, book_moves
from game.ai.search.brains import Budgeted
from game.ai.search.budget import Budget
from game.ai.search.memory import shared_tables
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.ai.worker import Job
from game.engine import Board, Side, parse_moves
from measure import APART, DATA

FOURFALL = [sys.executable, "-m", "game", "engine"]


def other_engine(args: argparse.Namespace) -> list[str]:
    return [*APART, *shlex.split(args.against)]


def programs(args: argparse.Namespace) -> dict[str, list[str]]:
    """The commands that start this version and, if there is one, the other."""
    prefix = []
    if args.cpu_time:
        SCRATCH.mkdir(exist_ok=True)
        source, library = Path(__file__).with_name("cpu_clock.c"), SCRATCH / "cpu_clock.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
        prefix = ["env", f"LD_PRELOAD={library}"]
    theirs = {"theirs": prefix + other_engine(args)} if args.against else {}
    return {"ours": prefix + FOURFALL} | theirs


def forget() -> None:
    """Empties the tables, so that no search profits from the one before."""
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
                sys.exit(f"{shlex.join(command)} says {answer[1]}, not {result}, after {moves}")
    return times


def solved(args: argparse.Namespace) -> None:
    rows = [line.split("\t") for line in (DATA / "solved.tsv").read_text().splitlines()[1:]]
    ours = solve_rows(FOURFALL, rows)
    theirs = solve_rows(other_engine(args), rows) if args.against else None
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
    """Times moves in early positions outside the book, where no move is obvious."""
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


class Attempt(NamedTuple):
    result: str
    nodes: int
    seconds: float
    cpu_seconds: float

    def __str__(self) -> str:
        work = (
            f"{self.nodes / 1e6:6.1f} M nodes {self.seconds:6.1f} s {self.cpu_seconds:6.1f} CPU s"
        )
        return f"{self.result:7} {work}"


def attempt(command: list[str], moves: str, limit: float) -> Attempt:
    """Solves in a new process, so with empty tables. The limit is in CPU seconds."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    words = subprocess.run(
        command,
        input=f"position {moves}\nsolve\n",
        stdout=subprocess.PIPE,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (round(limit), round(limit))),
    ).stdout.split()
    after, seconds = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - began
    cpu_seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    result, nodes = (words[1], int(words[3])) if words else ("unknown", 0)
    return Attempt(result, nodes, seconds, cpu_seconds)


def hard(args: argparse.Namespace) -> None:
    """An unfinished position counts with the time that it was given."""
    engines = {"ours": [*FOURFALL, "--threads", str(args.threads)]}
    if args.against:
        engines["theirs"] = other_engine(args)
    rows = []
    for number, moves in enumerate(args.file.read_text().splitlines(), 1):
        rows.append([attempt(command, moves, args.limit) for command in engines.values()])
        print(f"{number:2}", *rows[-1], sep=" | ", flush=True)
        if len({found.result for found in rows[-1]} - {"unknown"}) > 1:
            sys.exit(f"the engines disagree after {moves}")
    for name, column in zip(engines, zip(*rows, strict=True), strict=True):
        results, *figures = zip(*column, strict=True)
        finished = f"{len(results) - results.count('unknown')} done"
        print(f"{name:6}", Attempt(finished, *map(sum, figures)))


def summary(points: list[float]) -> str:
    standing = Standing.of(points)
    low, high = standing.interval
    return f"{standing.score:.1%} ({low:.0%} to {high:.0%}): {standing}"


def match(args: argparse.Namespace) -> None:
    """The two champions play each random opening of four balls from both sides."""
    ours, theirs = (External(shlex.join(command)) for command in programs(args).values())
    with closing(ours), closing(theirs):
        seconds = args.movetime / 1000
        points = play_match(ours, theirs, args.games, 4, Random(1), (seconds, seconds))
        print(summary(list(tqdm(points, total=args.games, leave=False, disable=None))))


def first(args: argparse.Namespace) -> None:
    """The champion begins every game, on the empty cube."""
    ours, theirs = (External(shlex.join(command)) for command in programs(args).values())
    with closing(ours), closing(theirs):
        games = [
            tuple(play_out((ours, theirs), [], Random(), (args.movetime / 1000,) * 2))
            for _ in trange(args.games, leave=False, disable=None)
        ]
    points = {Side.FIRST: 1, None: 0.5, Side.SECOND: 0}
    scored = summary([points[Board.after(moves).winner] for moves in games])
    print(f"{scored}, {len(set(games))} different games")


def main_line_result(nodes: int, rng: Random) -> float:
    """The first player's points after the book's moves, then the search's, then perfect play."""
    board = Board()
    while (peg := book_move(board, rng)) is not None:
        board = board.drop(peg)
    return playouts.play_out(board, nodes, rng)


def opening(args: argparse.Namespace) -> None:
    for nodes in args.nodes:
        forget()
        rng, games = Random(nodes), trange(args.games, leave=False, disable=None)
        points = [main_line_result(nodes, rng) for _game in games]
        print(f"{nodes} nodes a move: the first player scores {summary(points)}", flush=True)


def level_game(balls: int, rng: Random) -> tuple[list[int], int]:
    """A game between equals in which a short search gives neither side over 70%, and its value."""
    player = Budgeted(nodes=2000, noise=16)
    while True:
        moves = random_opening(2, rng)
        while len(moves) < balls and not (board := Board.after(moves)).is_over:
            moves.append(player.choose(board, rng, Stop()))
        if not (board := Board.after(moves)).is_over:
            root = Root(Position.of(board))
            root.deepen(searcher(Budget(Stop(), nodes=20_000)))
            if abs(root.value) < 215 and not root.is_obvious:
                return moves, root.value


def proofs(args: argparse.Namespace) -> None:
    for balls in args.balls:
        rng, sizes = Random(balls), []
        for _ in trange(args.games, leave=False, disable=None):
            board = Board.after(level_game(balls, rng)[0])
            forget()
            found = solve(board, Stop(), args.limit)
            sizes.append(math.inf if found.result == "unknown" else found.nodes)
        spread = f"{min(sizes):,.0f} to {max(sizes):,.0f}"
        print(f"{balls} balls: median {median(sizes):,.0f} nodes, {spread}", flush=True)


def main() -> None:
    measurements: dict[str, Callable[[argparse.Namespace], None]]
    measurements = {"solved": solved, "hard": hard, "first": first, "proofs": proofs}
    measurements |= {"open": open_positions, "clock": clock, "match": match, "opening": opening}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=measurements)
    parser.add_argument("file", nargs="?", type=Path, default=DATA / "open.txt")
    parser.add_argument("--against", metavar="COMMAND")
    parser.add_argument("--cpu-time", action="store_true")
    parser.add_argument("--nodes", type=int, nargs="+", default=[1000, 8000, 64_000])
    parser.add_argument("--limit", type=float, default=120, help="seconds for a position")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--games", type=int, default=15)
    parser.add_argument("--movetime", type=int, default=100)
    parser.add_argument("--balls", type=int, nargs="+", default=[32, 28, 24, 20])
    args = parser.parse_args()
    if args.what in ("first", "match") and not args.against:
        parser.error(f"{args.what} needs --against")
    measurements[args.what](args)


if __name__ == "__main__":
    main()
