"""How far the rungs climb the Tower, and whether stalling pays.

    python build/run.py measure.arcade runs [--runs N] [--rungs R ...] [--seconds S]
    python build/run.py measure.arcade stalling [--runs N]
    python build/run.py measure.arcade proofs

A stand-in is charged five seconds a ball. Tetra thinks for `--seconds` a move, in either seat.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import median

from game.ai.brain import Stop
from game.ai.ladder import LADDER, Opponent
from game.ai.search import races
from game.ai.search.position import Position
from game.arcade.rules.floors import FLOORS
from game.arcade.rules.tower import Run
from game.coach.rules.effort import Effort
from game.engine import Board
from game.engine.actions import Action, Seat, Tally, Verb
from game.engine.match import Match

SECONDS_A_BALL = 5.0

Chooser = Callable[[Match], int]


def program(opponent: Opponent, rng: Random, seconds: float) -> Chooser:
    brain, limit = opponent.brain(), seconds if opponent.timed else None
    return lambda match: brain.choose(match.board, rng, Stop(), limit)


def staller(prompt: Chooser, balls: int) -> Chooser:
    """With a win in 3 in hand, it makes up to so many other threes first, if the win stays."""

    def choose(match: Match) -> int:
        nonlocal balls
        board, effort, peg = match.board, Effort(Stop(), None, 1), prompt(match)
        for other in board.legal_pegs if balls and _is_still_won(board, effort) else ():
            after = board.drop(other)
            is_three = after.threats(board.turn) & ~board.threats(board.turn)
            replies = map(after.drop, after.legal_pegs)
            if (
                other != peg
                and is_three
                and not after.is_over
                and all(_is_still_won(it, effort) for it in replies)
            ):
                balls -= 1
                return other
        return peg

    return choose


def _is_still_won(board: Board, effort: Effort) -> bool:
    return not board.is_over and races.wins_within(effort.engine(), Position.of(board), 3)


def play(match: Match, players: tuple[Chooser, Chooser]) -> Match:
    while not match.is_over:
        seat = match.turn
        match = match.apply(
            Action(Verb.DROP, seat, "", SECONDS_A_BALL * (1 - seat), players[seat](match))
        )
    return match


def runs(args: argparse.Namespace) -> None:
    print("rung  runs  floor  score  cleared  own balls  ended on")
    for rung in args.rungs:
        rng, dealt, ends, balls = Random(rung), Counter[int](), [], []
        player = program(LADDER[rung - 1], rng, args.seconds)
        for _run in range(args.runs):
            run, own = Run(""), 0
            while not run.is_over:
                start = Match.replay(run.next_setup(Seat("P"), "", dealt[run.floor.number], rng))
                dealt[run.floor.number] += 1
                match = play(start, (player, program(run.floor.opponent, rng, args.seconds)))
                run, own = run.after(match), own + sum(not it.seat for it in match.actions)
            ends.append(run)
            balls.append(own)
        floors = [run.floor.number for run in ends]
        spread = " ".join(f"{floor}:{count}" for floor, count in sorted(Counter(floors).items()))
        score, cleared = median(run.score for run in ends), sum(run.is_cleared for run in ends)
        figures = f"{median(floors):5} {score:6.0f} {cleared:8} {median(balls):10}"
        print(f"{rung:4} {args.runs:5}  {figures}  {spread}", flush=True)


def stalling(args: argparse.Namespace) -> None:
    """Rung 9 plays the same games of the first five floors twice."""
    for balls in (1, 3, 64):
        differences = []
        for game in range(args.runs):
            run, totals, lengths = Run("", Tally((game % 5, 0))), [], []
            for stalls in (0, balls):
                rng = Random(game)
                start = Match.replay(run.next_setup(Seat("P"), "", game, rng))
                player = staller(program(LADDER[8], rng, args.seconds), stalls)
                match = play(start, (player, program(run.floor.opponent, rng, args.seconds)))
                totals.append(run.after(match).score)
                lengths.append(len(match.moves))
            if lengths[1] > lengths[0]:
                differences.append(totals[1] - totals[0])
        gained = sum(it >= 0 for it in differences)
        print(
            f"up to {balls} balls: stalled in {len(differences)} games, no worse off in {gained}, "
            f"median {median(differences):+.0f}, best {max(differences):+}"
        )


def proofs(args: argparse.Namespace) -> None:
    for floor in (it for it in FLOORS if it.win_in):
        engine = Effort(Stop()).engine()
        positions = [Position.of(Board.after(pegs)) for pegs in floor.openings]
        proven = sum(
            races.fastest_win(engine, it, floor.win_in) == floor.win_in for it in positions
        )
        print(f"floor {floor.number}: {proven} of {len(positions)} win in exactly {floor.win_in}")


def main() -> None:
    parts = {"runs": runs, "stalling": stalling, "proofs": proofs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--rungs", type=int, nargs="+", default=range(1, len(LADDER) + 1))
    parser.add_argument("--seconds", type=float, default=0.05)
    args = parser.parse_args()
    parts[args.part](args)


if __name__ == "__main__":
    main()
