"""The network's file, assets/engine/network.bin. core/weights.h is the same layout in C."""

import mmap
from functools import cache

from game.ai.search.memory import zeroed
from game.resources import asset

WIDTH = 128  # units of the first layer
NARROW = 32  # units of the second, which only the value uses
STACKS, PATTERNS = 32, 10  # inputs per peg, and per side and line
THREAT_INPUTS = 16 * STACKS
LINE_INPUTS = THREAT_INPUTS + 2 * 64
INPUTS = LINE_INPUTS + 2 * 60 * PATTERNS
MOVE_OUTPUTS = 3 * 64

FULLY_ON = 127
SUM_SHIFT, NARROW_SHIFT, VALUE_SHIFT, POLICY_SHIFT = 2, 6, 10, 6

# The file holds INPUTS rows of WIDTH int16, then these for each side to move: name, type, count.
HEAD_FIELDS = (
    ("narrow", "b", NARROW * WIDTH),
    ("policy", "b", MOVE_OUTPUTS * WIDTH),
    ("narrow_bias", "i", NARROW),
    ("policy_bias", "i", MOVE_OUTPUTS),
    ("value", "i", NARROW),
    ("value_bias", "i", 16),
)


def in_memory(data: bytes) -> mmap.mmap:
    memory = zeroed(len(data))
    memory[:] = data
    return memory


@cache
def shipped_weights() -> mmap.mmap:
    return in_memory(asset("engine/network.bin").read_bytes())


@cache
def solver_weights() -> mmap.mmap:
    """A network of the same shape whose policy picks the move with the smallest proof."""
    return in_memory(asset("engine/solver.bin").read_bytes())
