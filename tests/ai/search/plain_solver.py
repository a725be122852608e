"""plain_solver.c, compiled for the test."""

import ctypes
import os
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from game.ai.search.position import Position
from game.engine import Board
from game.engine.geometry import LINES

Cells = ctypes.c_uint64


class PlainSolver:
    def __init__(self, folder):
        if os.name == "nt" or not shutil.which("cc"):
            pytest.skip("needs cc")
        source, library = Path(__file__).with_suffix(".c"), folder / "plain_solver.so"
        # The compiler itself must not run under a sanitizer.
        environment = os.environ | {"LD_PRELOAD": ""}
        command = ["cc", "-O3", "-shared", "-fPIC", source, "-o", library]
        subprocess.run(command, env=environment, check=True)
        self._c = ctypes.CDLL(str(library))
        self._c.succeeds.argtypes = Cells, Cells, ctypes.c_int, ctypes.c_int
        self._c.set_lines((Cells * 76)(*(line.mask for line in LINES)))

    def holds(self, position, must_win):
        return bool(self._c.succeeds(position.mine, position.yours, must_win, 64))

    def wins_within(self, position, moves):
        last = min(64, position.balls + 2 * moves - 1)
        return bool(self._c.succeeds(position.mine, position.yours, True, last))

    def positions(self, seed, count, ball_counts):
        """Random ones, some with many threats and some with few."""
        rng, state, sides = Random(seed), Cells(seed), (Cells * 2)()
        for _ in range(count):
            balls = rng.choice(ball_counts)
            self._c.random_position(ctypes.byref(state), balls, rng.choice((2, 3, 5)), sides)
            yield Position.of(Board(sides[balls & 1], sides[~balls & 1]))
