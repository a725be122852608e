"""Remake assets/engine/network.bin from self-play, with the solver's help at the end.

    python build/run.py train.network

Every generation's games and model are kept in the work folder, so a stopped run goes on.
"""

import argparse
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from bundle import SCRATCH
from tqdm import tqdm

from game.resources import asset

from .model import BATCH, SAMPLE, Floats, Samples, Trainer, export, save, untrained
from .selfplay import SelfPlay


class Generation(NamedTuple):
    games: int
    nodes: int  # a move
    window: int  # how many generations' games it learns from
    epochs: float
    rate: float
    proving: bool = False  # see SelfPlay


SCHEDULE = (
    *[Generation(3_000, 400, 2, 8, 0.003)] * 4,
    *[Generation(8_000, 600, 3, 6, 0.003)] * 4,
    *[Generation(20_000, 1000, 5, 4, 0.002)] * 2,
    *[Generation(30_000, 600, 8, 3, 0.002)] * 6,
    Generation(0, 0, 9, 8, 0.0015),
    Generation(430_000, 600, 1, 6, 0.0018),
    Generation(25_000, 600, 1, 3, 0.0004, proving=True),
)


def play(model: Floats, plan: Generation, number: int) -> Samples:
    player = SelfPlay(export(model), plan.nodes, Random(number), proving=plan.proving)
    games = tqdm(range(plan.games), f"generation {number}", leave=False, disable=None)
    return np.fromiter((sample for _ in games for sample in player.game()), SAMPLE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=SCRATCH / "train")
    parser.add_argument("--out", type=Path, default=asset("engine/network.bin"))
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    trainer, model = Trainer(args.work), untrained(np.random.default_rng(0))
    games = [args.work / f"games{number}.npy" for number in range(len(SCHEDULE))]
    for number, plan in enumerate(tqdm(SCHEDULE, "generations", disable=None)):
        checkpoint = args.work / f"model{number}.npy"
        if checkpoint.exists():
            model = np.load(checkpoint)
            continue
        if not games[number].exists():
            save(games[number], play(model, plan, number))
        samples = np.concatenate([np.load(path) for path in games[: number + 1][-plan.window :]])
        steps = int(plan.epochs * len(samples) / BATCH)
        losses = trainer.fit(model, samples, steps, plan.rate, np.random.default_rng(number))
        tqdm.write(f"{number}: {len(samples)} positions, losses {losses[0]:.4f} {losses[1]:.3f}")
        save(checkpoint, model)
    args.out.write_bytes(export(model))


if __name__ == "__main__":
    main()
