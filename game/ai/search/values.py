"""The units that searches work in. The core has the same numbers."""

import math

PLY = 8  # the depth that the most likely move costs; others cost more
MAX_DEPTH = 1023

# A value is for the side to move. An estimate is 256 times the log-odds of winning.
WIN = 10000  # less the number of the winning ball
DECIDED = WIN - 66  # values from here on are proven


def chance(value: int) -> float:
    """The expected score, from 0 to 1."""
    return 1 / (1 + math.exp(-value / 256))
