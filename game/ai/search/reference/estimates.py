"""The search's table, bit for bit as core/estimates.h keeps it."""

import mmap
from typing import NamedTuple

from game.ai.search.position import Position
from game.ai.search.values import MAX_DEPTH, WIN

AT_LEAST, AT_MOST = 1, 2  # an exact value is both

_WORD = (1 << 64) - 1


class Estimate(NamedTuple):
    depth: int
    value: int
    bound: int
    cell: int


def scramble(word: int) -> int:
    """Spreads every bit of a 64-bit word over all the others."""
    word &= _WORD
    word = (word ^ word >> 32) * 0x9E3779B97F4A7C15 & _WORD
    word = (word ^ word >> 29) * 0xBF58476D1CE4E5B9 & _WORD
    return word ^ word >> 32


def position_key(position: Position) -> int:
    return scramble(scramble(position.mine) + position.yours)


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
