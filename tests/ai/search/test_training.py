"""The scripts of build/train. They need the `train` extra."""

import shutil
from importlib.util import find_spec
from itertools import islice
from random import Random

import pytest

from game.ai.brain import Stop
from game.ai.search import solve
from game.ai.search import weights as layout
from game.ai.search.position import Position
from game.engine import Board
from game.engine.geometry import cells_of
from game.engine.symmetry import SYMMETRIES, transform
from game.resources import asset
from tests.ai.search.helpers import quiet_boards
from tests.ai.search.reference.network import shipped_network
from tests.ai.search.reference.tactics import attacks_of

if not (shutil.which("cc") and find_spec("autograd")):
    pytest.skip("needs cc and the train extra", allow_module_level=True)

import autograd
import autograd.numpy as anp
import numpy as np
from train import model as training
from train.selfplay import SelfPlay
from train.solver import proof_samples

pytestmark = pytest.mark.slow

PLAYING = asset("engine/network.bin").read_bytes()
POLICY_SHARE = 0.25


@pytest.fixture(scope="module")
def trainer(tmp_path_factory):
    return training.Trainer(tmp_path_factory.mktemp("trainer"))


def loss(model, board, chance, shares):
    """What gradient.c differentiates, with the inputs of the Python search."""
    position, (rows, *fields) = Position.of(board), training.parts(model)
    head = {name: values for name, _, values in fields[6 * board.turn :][:6]}
    inputs = np.array(shipped_network().inputs(position))
    units = anp.clip(anp.sum(anp.reshape(rows[2], (-1, layout.WIDTH))[inputs], axis=0), 0, 1)

    attacks, cells = attacks_of(position), list(cells_of(position.safe_moves))
    kinds = [2 if attacks.forcing >> c & 1 else attacks.building >> c & 1 for c in cells]
    outputs = 64 * np.array(kinds) + np.array(cells)
    logits = (anp.reshape(head["policy"], (-1, layout.WIDTH)) @ units + head["policy_bias"])[
        outputs
    ]
    target = np.array([shares[cell % 16] for cell in cells]) / sum(shares)
    total = POLICY_SHARE * (anp.log(anp.sum(anp.exp(logits))) - anp.sum(target * logits))
    if chance == training.NO_CHANCE:
        return total
    narrow = anp.reshape(head["narrow"], (-1, layout.WIDTH)) @ units + head["narrow_bias"]
    odds = anp.sum(head["value"] * anp.clip(narrow, 0, 1)) + head["value_bias"][0]
    return total + anp.logaddexp(0, odds) - chance * odds


def test_the_gradient_is_that_of_automatic_differentiation(trainer):
    rng = Random(1)
    # With noise, so that no sum lies exactly on a corner of the clipping.
    noise = np.random.default_rng(1).normal(0, 0.002, training.SIZE)
    model = (training.imported(PLAYING) + noise).astype(np.float32)
    for board in quiet_boards(1, 8, range(4, 50)):
        safe = {cell % 16 for cell in cells_of(Position.of(board).safe_moves)}
        shares = [rng.randint(1, 255) * (peg in safe) for peg in range(16)]
        chance = rng.choice((rng.random(), rng.random(), training.NO_CHANCE))
        sample = np.array([(board.first, board.second, chance, shares)], training.SAMPLE)
        found = [trainer.gradient(model, sample, np.uint8([number])) for number in range(8)]
        # The kernel numbers the mirror images in its own way, but must have each of them.
        for symmetry in SYMMETRIES:
            moved = [shares[symmetry.index(peg)] for peg in range(16)]
            expected = autograd.grad(loss)(model, transform(board, symmetry), chance, moved)
            assert min(np.abs(g - expected).max() for g in found) < 1e-4 * np.abs(expected).max()


def test_a_shipped_network_can_be_trained_on():
    assert training.export(training.imported(PLAYING)) == PLAYING


def test_late_targets_of_proving_games_are_the_true_results():
    games, exact = SelfPlay(PLAYING, 100, Random(1), proving=True), 0
    for first, second, chance, _shares in (it for _game in range(40) for it in games.game()):
        if chance in (0, 0.5, 1) and (board := Board(first, second)).ball_count >= 36:
            assert solve(board, Stop()).result == ("loss", "draw", "win")[int(2 * chance)]
            exact += 1
    assert exact > 100


def test_proofs_give_samples_that_can_be_learned(trainer):
    found = list(islice(proof_samples(PLAYING, PLAYING, Random(1)), 200))
    for first, second, _chance, shares in found:
        board = Board(first, second)
        assert Position.of(board).safe_moves >> board.landing(shares.index(255)) & 1
    samples, model = np.fromiter(found, training.SAMPLE), training.imported(PLAYING)
    rng = np.random.default_rng(1)
    _, before = trainer.fit(model, samples, 1, 0, rng)
    _, after = trainer.fit(model, samples, 30, 0.01, rng)
    assert after < 0.9 * before
