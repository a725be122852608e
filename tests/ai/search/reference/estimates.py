"""The search's table, bit for bit as core/estimates.h keeps it."""

import mmap
from typing import NamedTuple

from game.ai.search.values import MAX_DEPTH, WIN

AT_LEAST, AT_MOST = 1, 2  # an exact value is both


class Estimate(NamedTuple):
    depth: int
    value: int
    bound: int
    cell: int


class Estimates:
    def __init__(self, memory: mmap.mmap) -> None:
        self._words = memoryview(memory).cast("Q")

    def probe(self, key: int) -> Estimate | None:
        word = self._words[key % len(self._words)]
        bound = word >> 6 & 3
        if not bound or word >> 34 != key >> 34:
            return None
        return Estimate(word >> 24 & MAX_DEPTH, (word >> 8 & 0xFFFF) - WIN, bound, word & 63)

    def store(self, key: int, entry: Estimate) -> None:
        word = key >> 34 << 34 | entry.depth << 24 | entry.value + WIN << 8
        self._words[key % len(self._words)] = word | entry.bound << 6 | entry.cell
