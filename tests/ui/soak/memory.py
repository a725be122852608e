"""What the process holds on to."""

import ctypes
import gc
import linecache
import mmap
import os
import re
import sys
import threading
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pygame

from game.ai.search.memory import shared_tables

_CACHE = type(cache(print))
_FEW = 200  # entries that a cache without a limit may have: one for each sprite, say
_SLACK = 500_000  # bytes
_A_GAME = 4000  # bytes: its rows in the database, which is held in memory


def _empty_the_caches():
    """They fill up for a long time, which would hide a leak. One without a limit may be a leak."""
    for it in gc.get_objects():
        if type(it) is _CACHE and str(getattr(it, "__module__", "")).startswith("game."):
            limit, entries = it.cache_info()[2:]
            assert limit is not None or entries < _FEW, f"{it.__name__} has cached {entries}"
            it.cache_clear()
    linecache.clearcache()
    re.purge()
    # Searches would take these pages bit by bit, which looks like a leak too.
    for table in shared_tables():
        for page in range(0, len(table), 4096):
            table[page] = table[page]


def _bytes_by_type():
    """Weigh all Python objects. The small ones do not come from malloc."""
    sizes, found = Counter(), gc.get_objects()
    known = set(map(id, found))
    for it in found:  # it grows by those that the collector does not track, such as strings
        sizes[type(it).__name__] += _size(it)
        for part in gc.get_referents(it):
            if id(part) not in known:
                known.add(id(part))
                found.append(part)
    return sizes


def _size(it):
    # isinstance would wake pygame's lazy modules, and with them NumPy.
    if issubclass(type(it), pygame.Surface):
        return 4 * it.width * it.height
    if type(it) is mmap.mmap and not it.closed:
        return len(it)
    return sys.getsizeof(it, 0)


class _MallocCounts(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _NAMES = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
    _fields_ = tuple((name, ctypes.c_size_t) for name in _NAMES.split())


def _malloc_bytes():
    """Return the bytes in use, which include SQLite's and SDL's, and the free bytes it keeps."""
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = _MallocCounts
    counts = mallinfo2()
    return counts.uordblks + counts.hblkhd, counts.fordblks


def _resident_bytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")


class Weight(NamedTuple):
    objects: Counter  # bytes, by type
    malloc: int
    kept_free: int
    resident: int
    files: int
    threads: int

    def __str__(self):
        return (
            f"in use {self.objects.total() / 1e6:.2f} MB of objects and "
            f"{self.malloc / 1e6:.2f} MB from malloc; "
            f"the process has {self.resident / 1e6:.0f} MB, "
            f"and malloc keeps {self.kept_free / 1e6:.0f} MB free; "
            f"{self.files} open files, {self.threads} threads"
        )

    def check_against(self, earlier, new_games):
        """Only the games in the database may add to what is in use.

        The size of the process is not bounded: it also counts the gaps that freed memory leaves.
        """
        allowed = _SLACK + _A_GAME * new_games
        growth = self.objects.total() - earlier.objects.total()
        assert growth < allowed, f"objects grew: {(self.objects - earlier.objects).most_common(5)}"
        growth = self.malloc - earlier.malloc
        assert growth < allowed, f"malloc's bytes in use grew by {growth}, past {allowed}"
        assert self.files <= earlier.files, f"files are left open: {self}"
        assert self.threads <= earlier.threads, f"threads are left running: {self}"


def weigh():
    _empty_the_caches()
    gc.collect()
    in_use, kept_free = _malloc_bytes()
    resident, files = _resident_bytes(), len(list(Path("/proc/self/fd").iterdir()))
    return Weight(_bytes_by_type(), in_use, kept_free, resident, files, threading.active_count())
