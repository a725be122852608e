"""Whether Insights finds a weakness that was planted, and whether accuracy follows strength.

python build/run.py measure.insights [--runs N] [--games N]
"""

import argparse
from random import Random
from typing import NamedTuple

from tqdm import trange

from game.ai import tactics
from game.ai.arena import play_out
from game.ai.brain import Brain, Stop
from game.ai.humanlike import HumanLike
from game.ai.ladder import LADDER
from game.coach.rules.insights import PACE, Entry, Insights, report_on
from game.coach.rules.review import Review
from game.engine import Board, Line, LineKind, Side


class DiagonalBlind(HumanLike):
    def _chance(self, line: Line) -> float:
        return 0.1 if line.kind is LineKind.DIAGONAL else super()._chance(line)


class Heedless(NamedTuple):
    """Never looks at the cell above its ball."""

    brain: Brain

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        under = tactics.under_threat(board)
        if under and not (tactics.wins(board) or tactics.blocks(board)) and rng.random() < 0.25:
            return (under.bit_length() - 1) % 16
        return self.brain.choose(board, rng, stop, seconds)


# Each also overlooks other things now and then, as people do.
_CAREFUL = HumanLike(flat=0.93, rising=0.9, corner_to_corner=0.9, threat_above=0.97, plan=0.8)
STAND_INS: dict[str, tuple[Brain, tuple[str, ...]]] = {
    "blind to rising lines": (_CAREFUL._replace(rising=0.1), ("rising_row", "rising_column")),
    "blind to diagonals": (DiagonalBlind(*_CAREFUL), ("diagonal",)),
    "plays under threats": (Heedless(_CAREFUL), ("defence",)),
}


def insights_into(brain: Brain, games: int, seed: int, pace: float = PACE) -> Insights:
    """After so many games against rungs 2 to 7."""
    rng, entries = Random(seed), []
    for number in range(games):
        side, opponent = Side(number % 2), rng.choice(LADDER[1:7]).brain()
        review = Review(
            play_out([opponent, brain] if side else [brain, opponent], [], rng), pace=pace
        )
        review.estimate(Stop())
        score = 0.5 if review.loser is None else float(review.loser is not side)
        entries.append(Entry(side, score, report_on(review, side)))
    return Insights(entries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--games", type=int, default=20)
    args = parser.parse_args()
    for name, (brain, themes) in STAND_INS.items():
        runs = (insights_into(brain, args.games, seed) for seed in trange(args.runs, disable=None))
        worst = [run.weaknesses[0].theme for run in runs]
        print(
            f"{name}: named first in {sum(map(themes.__contains__, worst))} of {args.runs}", worst
        )
    for rung in (2, 4, 7, 9):
        accuracy = insights_into(LADDER[rung - 1].brain(), args.games, 0).accuracy
        print(f"rung {rung}: accuracy {accuracy}")


if __name__ == "__main__":
    main()
