"""The measurements of docs/engine.md that `fourfall arena` and `fourfall bench` do not make.

python build/run.py measure.engine solved [--against PROGRAM]
python build/run.py measure.engine open | clock | review | coach
"""

import argparse
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import mean, median

from tqdm import tqdm, trange

from game.ai.arena import BuiltIn, play_out, random_opening
from game.ai.brain import Stop
from game.ai.ladder import LADDER
from game.ai.search import champion, master, races, solve
from game.ai.search.book import book_moves
from game.ai.search.budget import Budget
from game.ai.search.memory import shared_tables
from game.ai.search.position import Position
from game.ai.search.searcher import searcher
from game.ai.worker import Job
from game.coach.review import Mistake, Review
from game.engine import Board, Side, format_moves, parse_moves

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


def review(_args: argparse.Namespace) -> None:
    rng, deciding, whole = Random(1), list[float](), list[float]()
    while len(whole) < 5:
        moves = play_out([BuiltIn(master(), rng, timed=False)] * 2, random_opening(4, rng), 0)
        if not 50 <= len(moves) < 64:
            continue
        forget()
        began, looking = time.perf_counter(), Review(moves)
        job = Job(looking.run)
        while not looking.deciding_known:
            time.sleep(0.01)
        deciding.append(time.perf_counter() - began)
        while not job.done:
            time.sleep(0.01)
        whole.append(time.perf_counter() - began)
    for name, times in (("deciding mistake", deciding), ("whole graph", whole)):
        print(f"{name}: median {median(times):.2f} s, longest {max(times):.2f} s")


def solved_score(board: Board, side: Side, seconds: float) -> float | None:
    score = {"win": 1.0, "draw": 0.5, "loss": 0.0}.get(solve(board, Stop(), seconds).result)
    return score if score is None or board.turn is side else 1 - score


def holds_out_longer(board: Board, mistake: Mistake) -> bool:
    played, better = (Position.of(board.drop(peg)) for peg in (mistake.played, mistake.better))
    engine = searcher(Budget(Stop()))
    moves = races.fastest_win(engine, played, 5)
    return moves is not None and not races.wins_within(engine, better, moves)


def audit(looking: Review, seconds: float) -> Iterator[tuple[int, str, str]]:
    """Ball, claim and verdict, by a solver with more time. Contradictions are in capitals."""
    boards = list(accumulate(looking.moves, Board.drop, initial=Board()))
    for board, point in reversed(list(zip(boards, looking.points, strict=True))):
        if point and point.proven:
            score = solved_score(board, Side.FIRST, seconds)
            verdict = "unsolved" if score is None else "right" if score == point.chance else "WRONG"
            yield board.ball_count, "proven points", verdict
    for mistake in looking.mistakes:
        board = boards[mistake.ball - 1]
        better = solved_score(board.drop(mistake.better), board.turn, seconds)
        played = None if better is None else solved_score(boards[mistake.ball], board.turn, seconds)
        if better is None or played is None:
            verdict = "unsolved"
        elif better == played == 0 and holds_out_longer(board, mistake):
            verdict = "loses too, but later"
        else:
            verdict = "better" if better > played else "EQUAL" if better == played else "WORSE"
        yield mistake.ball, f"{'proven' if mistake.better_proven else 'estimated'} advice", verdict


def coach(args: argparse.Namespace) -> None:
    rng, tally = Random(args.seed), Counter[str]()
    for _ in trange(args.games, leave=False, disable=None):
        players = [BuiltIn(rng.choice(LADDER[:9]).brain(), rng, timed=False) for _ in Side]
        looking = Review(play_out(players, [], 0), pace=args.pace)
        looking.run(Stop())
        forget()
        for ball, claim, verdict in audit(looking, 4 * args.pace):
            tally[f"{claim}: {verdict}"] += 1
            if verdict.isupper():
                tqdm.write(f"{claim}: {verdict} at ball {ball} of {format_moves(looking.moves)}")
    for claim, count in sorted(tally.items()):
        print(f"{claim}: {count}")


def main() -> None:
    measurements = {"solved": solved, "open": open_positions, "clock": clock}
    measurements |= {"review": review, "coach": coach}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=measurements)
    parser.add_argument("--against", metavar="PROGRAM", help="solved: another engine to time")
    parser.add_argument("--games", type=int, default=200, help="coach: how many games")
    parser.add_argument("--seed", type=int, default=1, help="coach: which games")
    parser.add_argument("--pace", type=float, default=1.0, help="coach: scales all times")
    args = parser.parse_args()
    measurements[args.what](args)


if __name__ == "__main__":
    main()
