"""What the process holds on to."""

import ctypes
import gc
import linecache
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
_SLACK = 100_000  # bytes
_A_GAME, _A_RECENT_GAME = 3000, 4000  # bytes: its result; and the whole of the last hundred
_SLACK_IN_ALL = 25  # megabytes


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
    """Of all Python objects, with the pixels of surfaces. The system's figure is far coarser."""
    gc.collect()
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
    return sys.getsizeof(it, 0)


def _megabytes():
    """As the system sees it, with what C code holds."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # glibc keeps what is freed
        trim(0)
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)


class Weight(NamedTuple):
    objects: Counter
    megabytes: int
    files: int
    threads: int

    def __str__(self):
        return (
            f"{self.objects.total() // 1000} kB of objects, {self.megabytes} MB in all, "
            f"{self.files} open files, {self.threads} threads"
        )

    def check_against(self, earlier, new_games):
        """Only what is known of the saved games may grow."""
        allowed = _SLACK + _A_GAME * new_games + _A_RECENT_GAME * min(new_games, 100)
        growth = self.objects.total() - earlier.objects.total()
        assert growth < allowed, f"objects grew: {(self.objects - earlier.objects).most_common(5)}"
        assert self.megabytes - earlier.megabytes < _SLACK_IN_ALL, f"memory grew to {self}"
        assert self.files <= earlier.files, f"files are left open: {self}"
        assert self.threads <= earlier.threads, f"threads are left running: {self}"


def weigh():
    _empty_the_caches()
    objects, files = _bytes_by_type(), list(Path("/proc/self/fd").iterdir())
    return Weight(objects, _megabytes(), len(files), threading.active_count())
