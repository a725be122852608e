"""The measurements of docs/coach.md.

python build/run.py measure.coach speed
python build/run.py measure.coach reviews [--games N] [--seed N] [--pace X] [--solver PROGRAM]
python build/run.py measure.coach analysis [--rows FILE]
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from tqdm import tqdm, trange

from game.ai.arena import play_out
from game.ai.brain import Stop
from game.ai.ladder import LADDER
from game.ai.search.position import Position
from game.ai.worker import Job
from game.coach.rules.analysis import Analysis
from game.coach.rules.moves import Motif, Move, Pegs, describe_all
from game.coach.rules.review import Review
from game.engine import Board, Side, format_moves, parse_moves
from game.engine.geometry import cells_of, has_line
from measure import APART, DATA

SOLVED = DATA / "solved.tsv"
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win", "unknown": "unknown"}


def game_between_rungs(rng: Random) -> list[int]:
    players = [rng.choice(LADDER[:9]).brain() for _side in Side]
    return play_out(players, [], rng)


def fours(board: Board) -> list[int]:
    balls = 0 if board.is_over else board.balls(board.turn)
    return [cell % 16 for cell in cells_of(board.playable) if has_line(balls | 1 << cell)]


def is_slip(board: Board, peg: int) -> bool:
    if wins := fours(board):
        return peg not in wins
    return bool(fours(board.drop(peg))) and not all(map(fours, map(board.drop, board.legal_pegs)))


def caption_holds(move: Move) -> bool:
    """By playing moves alone, without the coach's idea of a threat."""
    after, pegs = move.after, [cell % 16 for cell in move.cells]
    loses_at_once = (bool(fours(after.drop(peg))) for peg in after.legal_pegs)
    match move.motif:
        case Motif.FOUR | Motif.LAST_BALL:
            return after.is_over and (after.winner is move.side) == (move.motif is Motif.FOUR)
        case Motif.DOUBLE_THREAT | Motif.STACKED_THREAT | Motif.ZUGZWANG:
            return all(loses_at_once) and not fours(after)
        case Motif.THREAT:
            return [peg != pegs[0] for peg in after.legal_pegs] == list(loses_at_once)
        case Motif.BLOCK:
            others = set(move.before.legal_pegs) - {move.peg}
            return all(move.peg in fours(move.before.drop(peg)) for peg in others)
        case Motif.NO_SAFE_MOVE:
            choices = map(move.before.drop, move.before.legal_pegs)
            return pegs[0] in fours(after) and all(map(fours, choices))
        case Motif.ALLOWS_FOUR | Motif.BLOCKS_ONE | Motif.BLOCKS_LOWER:
            return pegs[0] in fours(after)
    return not fours(after)


def line_holds(board: Board, pegs: Pegs, winner: Side | None) -> bool:
    moves = describe_all(board, pegs)
    end = moves[-1].after
    return end.is_over and end.winner is winner and all(map(caption_holds, moves))


def faults_of(review: Review) -> list[str]:
    """What the rules alone can find wrong with a review."""
    played = enumerate(zip(review.boards, review.moves, strict=False), 1)
    slips = [ball for ball, (board, peg) in played if is_slip(board, peg)]
    losers = [ball for ball in slips if review.boards[ball - 1].turn is review.loser]
    faults = []
    if slips != [mistake.ball for mistake in review.mistakes if mistake.is_slip]:
        faults.append("the slips")
    if losers[-1:] != ([review.slip.ball] if review.slip else []):
        faults.append("the last slip")
    for m in review.mistakes:
        is_punished = m.proven and m.kind not in ("missed_win", "win_let_go")
        if is_punished and not line_holds(m.board.drop(m.played), m.punishment, m.side.other):
            faults.append(f"the punishment of ball {m.ball}")
        winner = m.side if m.better_result == "win" else None
        if m.better_proven and not line_holds(m.board, m.better_pegs, winner):
            faults.append(f"the better line at ball {m.ball}")
        if m.better == m.played or (m.better_result == "loss" and not m.is_slip):
            faults.append(f"the advice at ball {m.ball}")
    return faults


def claims_of(review: Review) -> Iterator[tuple[str, Pegs, str]]:
    """What is claimed, after which moves, and the result for the side to move there."""
    for balls, evaluation in reversed(list(enumerate(review.evaluations))):
        if evaluation and evaluation.proven:
            yield "positions", review.moves[:balls], evaluation.result_for(Side(balls % 2))
    for m in review.mistakes:
        before = review.moves[: m.ball - 1]
        if m.better_result != "unknown":
            yield "better moves", (*before, m.better), OPPOSITE[m.better_result]
        for peg in m.board.legal_pegs if m.only_move else ():
            if peg != m.better:
                yield "moves beside an only move", (*before, peg), "win"
        for length in range(1, len(m.punishment), 2):
            yield "punishing moves", (*before, m.played, *m.punishment[:length]), "loss"


def reviews(args: argparse.Namespace) -> None:
    rng, tally, pipe = Random(args.seed), Counter[str](), subprocess.PIPE
    command = [*APART, args.solver] if args.solver else [sys.executable, "-m", "game", "engine"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as solver:
        assert solver.stdin and solver.stdout
        for _game in trange(args.games, leave=False, disable=None):
            review = Review(game_between_rungs(rng), pace=args.pace)
            review.run(Stop())
            faults = faults_of(review)
            tally["slips"] += sum(mistake.is_slip for mistake in review.mistakes)
            tally["lines"] += sum(bool(m.punishment) + bool(m.better_pegs) for m in review.mistakes)
            for what, moves, result in claims_of(review):
                board = Board.after(moves)
                if board.is_over:
                    continue
                solver.stdin.write(f"position {format_moves(moves)}\nsolve {args.milliseconds}\n")
                while (answer := solver.stdout.readline().split())[0] != "result":
                    pass
                verdict = {result: "confirmed", "unknown": "unsolved"}.get(answer[1], "WRONG")
                tally[f"{what}: {verdict}"] += 1
                faults += [f"{what} after {format_moves(moves)}"] * (verdict == "WRONG")
            tally["faults"] += len(faults)
            for fault in faults:
                tqdm.write(f"wrong: {fault}, in {format_moves(review.moves)}")
    for what, count in sorted(tally.items()):
        print(f"{what}: {count}")
    sys.exit(bool(tally["faults"]))


def wins_within(position: Position, moves: int) -> bool:
    """Every move is tried, but for those that allow a four at once."""
    if position.winning_moves or moves == 1:
        return bool(position.winning_moves)
    return any(loses_within(position.play(c), moves - 1) for c in cells_of(position.safe_moves))


def loses_within(position: Position, moves: int) -> bool:
    if position.winning_moves or not position.playable:
        return False
    return all(wins_within(position.play(c), moves) for c in cells_of(position.safe_moves))


def counted(after: Board, most: int) -> tuple[str, int] | None:
    """The result and length of the move that led to this board, if it is that short."""
    if after.winner is not None:
        return "win", 1
    for moves in range(1, most + 1):
        if moves > 1 and loses_within(Position.of(after), moves - 1):
            return "win", moves
        if wins_within(Position.of(after), moves):
            return "loss", moves
    return None


def analysis_faults(board: Board, result: str, most: int) -> list[str]:
    analysis = Analysis(board)
    analysis.run(Stop(), 60)
    faults = ["the result"] * (analysis.moves[0].result != result)
    for worth in analysis.moves:
        winner = {"win": board.turn, "loss": board.turn.other}.get(worth.result)
        if worth.result == "unknown" or not line_holds(board, worth.line, winner):
            faults.append(f"the line {format_moves(worth.line)}")
        if worth.win_in and worth.win_in != (len(worth.line) + 1) // 2:
            faults.append(f"the length of {format_moves(worth.line)}")
        short = (worth.result, worth.win_in) if worth.win_in and worth.win_in <= most else None
        if short != counted(board.drop(worth.peg), most):
            faults.append(f"the count of {format_moves(worth.line)}")
    return faults


def analysis(args: argparse.Namespace) -> None:
    rows = [line.split("\t") for line in args.rows.read_text().splitlines()[1:]]
    rows, wrong = [row for row in rows if int(row[0]) >= 32], 0
    for _balls, result, _solvers, moves in tqdm(rows, leave=False, disable=None):
        for fault in analysis_faults(Board.after(parse_moves(moves)), result, 4):
            wrong += 1
            tqdm.write(f"wrong: {fault}, after {moves}")
    print(f"{len(rows)} positions, {wrong} faults")
    sys.exit(bool(wrong))


def seconds_until(work: Callable[[Stop], None], *stages: Callable[[], object]) -> list[float]:
    """Of the processor, so that other work on the machine does not count."""
    began, job, times = time.process_time(), Job(work), []
    for is_reached in stages:
        while not is_reached():
            job.wait(0.005)
        times.append(time.process_time() - began)
    job.cancel()
    return times


def time_game(moves: list[int], rng: Random) -> list[float]:
    review, pegs = Review(moves), Analysis(Board.after(moves[: rng.randrange(len(moves))]))
    stages = ("slip_known", "deciding_known")
    times = seconds_until(review.run, *(partial(getattr, review, stage) for stage in stages))
    return times + seconds_until(pegs.run, lambda: pegs.moves)


def speed(args: argparse.Namespace) -> None:
    rng = Random(args.seed)
    rows = [time_game(game_between_rungs(rng), rng) for _game in trange(args.games, disable=None)]
    names = ("slip", "turning point", "a value for every peg")
    for name, times in zip(names, zip(*rows, strict=True), strict=True):
        print(f"{name}: median {median(times):.3f} s, longest {max(times):.3f} s")


def main() -> None:
    measurements = {"speed": speed, "reviews": reviews, "analysis": analysis}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=measurements)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pace", type=float, default=1.0, help="scales the reviews' budgets")
    parser.add_argument("--solver", metavar="PROGRAM", help="another engine, to check the proofs")
    parser.add_argument("--milliseconds", type=int, default=100, help="its time for each claim")
    parser.add_argument("--rows", type=Path, default=SOLVED, help="positions with their results")
    args = parser.parse_args()
    measurements[args.what](args)


if __name__ == "__main__":
    main()
