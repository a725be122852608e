"""The network in floating point: its training step, and its export as integers."""

import ctypes
import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from game.ai.search import weights as layout
from game.ai.search.memory import zeroed
from game.ai.search.weights import FULLY_ON, HEAD_FIELDS, INPUTS, NARROW, WIDTH

Floats = NDArray[np.float32]
Samples = NDArray[np.void]

# Both sides' balls, the mover's winning chance, and for each peg its share of the policy's target.
Sample = tuple[int, int, float, list[int]]
SAMPLE = np.dtype([("first", "u8"), ("second", "u8"), ("chance", "f8"), ("policy", "u1", 16)])
NO_CHANCE = -1.0  # the sample teaches only the policy
BATCH = 4096
SIZE = INPUTS * WIDTH + 2 * sum(count for _name, _type, count in HEAD_FIELDS)

# What a weight of 1 is as an integer.
ROW_SCALE = FULLY_ON << layout.SUM_SHIFT
SCALES = {
    "narrow": 1 << layout.NARROW_SHIFT,
    "narrow_bias": FULLY_ON << layout.NARROW_SHIFT,
    "policy": (64 << layout.POLICY_SHIFT) / FULLY_ON,
    "policy_bias": 64 << layout.POLICY_SHIFT,
    "value": (256 << layout.VALUE_SHIFT) / FULLY_ON,
    "value_bias": 256 << layout.VALUE_SHIFT,
}


def parts(model: Floats) -> list[tuple[str, str, Floats]]:
    """Name, integer type and a view of each array, in the order of the file."""
    found, start = [], 0
    for name, code, count in (("rows", "h", INPUTS * WIDTH), *HEAD_FIELDS, *HEAD_FIELDS):
        found.append((name, code, model[start : start + count]))
        start += count
    return found


def untrained(rng: np.random.Generator) -> Floats:
    model = np.zeros(SIZE, np.float32)
    spreads = {"rows": 0.02, "narrow": 0.08, "value": 0.3}
    for name, _code, values in parts(model):
        values[:] = (
            0.3 if name == "narrow_bias" else rng.normal(0, spreads.get(name, 0), len(values))
        )
    return model


def imported(data: bytes) -> Floats:
    """The reverse of `export`, so that training can go on from a shipped network."""
    model, offset = np.zeros(SIZE, np.float32), 0
    for name, code, values in parts(model):
        whole = np.frombuffer(data, f"<{code}", len(values), offset)
        offset += whole.nbytes
        if name == "narrow":
            whole = whole.reshape(WIDTH // 4, NARROW, 4).transpose(1, 0, 2).ravel()
        values[:] = whole / SCALES.get(name, ROW_SCALE)
    return model


def export(model: Floats) -> bytes:
    chunks = []
    for name, code, values in parts(model):
        whole = np.rint(values * SCALES.get(name, ROW_SCALE)).astype(f"<{code}")
        if name == "narrow":
            whole = whole.reshape(NARROW, WIDTH // 4, 4).transpose(1, 0, 2)
        chunks.append(whole.tobytes())
    return b"".join(chunks)


def save(path: Path, array: NDArray[Any]) -> None:
    partial = path.with_suffix(".partial.npy")
    np.save(partial, array)
    partial.replace(path)


class Trainer:
    """Drives gradient.c, which it compiles into `folder`."""

    def __init__(self, folder: Path) -> None:
        here, library = Path(__file__).parent, folder / "gradient.so"
        sources = [here / "gradient.c", here.parents[1] / "game/ai/search/core/geometry.c"]
        flags = ["-O3", "-march=native", "-mprefer-vector-width=512", "-ffast-math", "-fPIC"]
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, *flags, "-shared", *sources, "-o", library, "-lm"], check=True)
        self._kernel = ctypes.CDLL(str(library.resolve()))
        self._kernel.init_geometry()
        self._limit = np.zeros(SIZE, np.float32)  # so that each weight fits its integer
        for name, code, limit in parts(self._limit):
            limit[:] = 127 / SCALES[name] if code == "b" else 1 if name == "rows" else 16

    def gradient(self, model: Floats, batch: Samples, symmetries: NDArray[np.uint8]) -> Floats:
        """Of the loss, summed over the batch."""
        found, losses = np.zeros(SIZE, np.float32), np.zeros(2)
        arrays = model.ctypes, found.ctypes, batch.ctypes, symmetries.ctypes
        self._kernel.gradient(*arrays, len(batch), losses.ctypes)
        return found

    def fit(
        self, model: Floats, samples: Samples, steps: int, rate: float, rng: np.random.Generator
    ) -> tuple[float, float]:
        """Improve `model` in place. Returns the value's and the policy's loss near the end."""
        weights, grad, mean, square = np.frombuffer(zeroed(16 * SIZE), np.float32).reshape(4, SIZE)
        weights[:] = model
        state = [array.ctypes for array in (weights, grad, mean, square, self._limit)]
        losses, last_tenth = np.zeros(2), max(1, steps // 10)
        for step in trange(steps, desc="learning", leave=False, disable=None):
            if step == steps - last_tenth:
                losses[:] = 0
            batch = samples.take(rng.integers(len(samples), size=BATCH))
            symmetries = rng.integers(8, size=BATCH, dtype=np.uint8)
            self._kernel.gradient(*state[:2], batch.ctypes, symmetries.ctypes, BATCH, losses.ctypes)
            pace = rate * min(1, (step + 1) / 100) * (1 - step / steps)
            self._kernel.descend(*state, ctypes.c_float(pace))
        model[:] = weights
        value_loss, policy_loss = losses / (last_tenth * BATCH)
        return value_loss, policy_loss
