"""The hash tables. The system hands over their pages only when a search first touches them."""

import mmap
import os
import sys
from contextlib import suppress
from functools import cache
from typing import NamedTuple

MEGABYTE = 1 << 20


def zeroed(size: int) -> mmap.mmap:
    """Memory that is aligned for vector instructions."""
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    if sys.platform == "linux":
        # Tables are read all over, so with small pages most reads would miss the TLB.
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


class Tables(NamedTuple):
    estimates: mmap.mmap
    proofs: mmap.mmap


def fresh_tables(estimate_bytes: int, proof_bytes: int = 32) -> Tables:
    """Empty tables, for work that must come out the same every time. Sizes are powers of two."""
    return Tables(zeroed(estimate_bytes), zeroed(proof_bytes))


def no_experience() -> bytearray:
    """Room for what one thread learns about one move; see core/experience.h."""
    return bytearray(1 << 16)


@cache
def shared_tables() -> Tables:
    """The one large pair of the process. Any number of threads may use it at once."""
    return fresh_tables(16 * MEGABYTE, 64 * MEGABYTE)


def tables_for_proof(balls: int, thread_seconds: float) -> Tables:
    """Tables as large as one long proof can fill, but at most an eighth of the machine's memory.

    A larger table than that is slower, because even a short proof touches all its pages.
    """
    likely_bytes = 64 * MEGABYTE * 2.0 ** (25 - balls)
    fillable_bytes = 4 * MEGABYTE * thread_seconds
    size = int(max(64 * MEGABYTE, min(likely_bytes, fillable_bytes, _machine_memory() / 8)))
    return fresh_tables(16 * MEGABYTE, 1 << size.bit_length() - 1)


def _machine_memory() -> int:
    if sys.platform == "win32":
        return 4096 * MEGABYTE  # the least that Windows 11 runs in; Python cannot ask
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
