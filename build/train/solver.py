"""Remake assets/engine/solver.bin: the playing network, taught to pick the smallest proof.

    python build/run.py train.solver

Every round's samples are kept in the work folder, so a stopped run goes on.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from bundle import SCRATCH
from tqdm import tqdm

from game.ai.search.position import Position
from game.engine import Board
from game.engine.geometry import cells_of
from game.resources import asset

from .model import BATCH, SAMPLE, Sample, Samples, Trainer, export, imported, save
from .proof_costs import ProofCosts
from .selfplay import SelfPlay

ROUNDS = (80_000, 370_000)  # samples; each round's proofs use the network of the one before
EPOCHS, RATE = 3, 0.002
ROOT_BALLS = range(28, 43)


def proof_samples(playing: bytes, solving: bytes, rng: Random) -> Iterator[Sample]:
    """From the open positions of self-play, half of them after two more random balls."""
    games, proofs = SelfPlay(playing, 1000, rng), ProofCosts(solving, rng)
    while True:
        for first, second, chance, _policy in games.game():
            position = Position.of(Board(first, second))
            if position.balls in ROOT_BALLS and 0.01 < chance < 0.99:
                for _ in range(rng.choice((0, 2))):
                    if position.safe_moves:
                        position = position.play(rng.choice(list(cells_of(position.safe_moves))))
                yield from proofs.samples(position)


def weighted(samples: Samples) -> Samples:
    """Early positions are few, and a poor move there costs most, so they are repeated."""
    balls = np.bitwise_count(samples["first"] | samples["second"]).astype(int)
    return np.repeat(samples, np.maximum(0, (56 - balls) // 4 - 1) + (balls < 56))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=SCRATCH / "train")
    parser.add_argument("--out", type=Path, default=asset("engine/solver.bin"))
    parser.add_argument("--rounds", type=int, nargs="+", default=ROUNDS, metavar="SAMPLES")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    playing = solving = asset("engine/network.bin").read_bytes()
    trainer, rounds = Trainer(args.work), []
    for number, count in enumerate(args.rounds):
        path = args.work / f"proofs{number}.npy"
        if not path.exists():
            found = islice(proof_samples(playing, solving, Random(number)), count)
            save(path, np.fromiter(tqdm(found, f"round {number}", count, disable=None), SAMPLE))
        rounds.append(np.load(path))
        samples, model = weighted(np.concatenate(rounds)), imported(playing)
        steps = max(1, EPOCHS * len(samples) // BATCH)
        trainer.fit(model, samples, steps, RATE, np.random.default_rng(number))
        solving = export(model)
    args.out.write_bytes(solving)


if __name__ == "__main__":
    main()
