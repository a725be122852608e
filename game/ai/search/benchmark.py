"""Fixed searches from empty tables. Their node counts are the same on every run and machine."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.ai.search.memory import MEGABYTE, fresh_tables
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import Searcher, core_name, searcher
from game.ai.search.solving import settle
from game.ai.search.values import PLY
from game.engine import Board, parse_moves

# The beginnings of long games of the champion against itself.
GAMES = (
    "b1 d4 a1 d1 a4 b1 b1 a4 d2 d2 d4 d2 d4 d4 b3 a3 b3 b3 a3 b4 a1 a1 a4 a1 a4 a2 c1 c4 c2 c2",
    "c2 c2 a4 d1 d4 a1 c2 b1 c1 c4 c4 b1 b1 a1 a1 d1 c1 c1 a4 b3 b4 d4 b3 b3 d4 b4 b1 b4 b4 d4",
    "d3 d3 a1 a4 d4 d1 c2 c2 c2 b2 b2 b2 a4 a4 a4 d3 d1 d1 a1 d4 b3 b3 c4 a3 a1 a1 a3 c4 c1 c3",
    "b3 b4 a4 d1 b3 b3 a1 d4 b4 a3 a3 b4 d4 d2 d3 d2 d2 a4 a3 b4 a1 c2 a2 a4 a4 a2 d4 d4 a2 a2",
)


class Part(NamedTuple):
    name: str
    nodes: int
    seconds: float


def run_benchmark() -> list[Part]:
    name = core_name()
    return [
        _measure(f"search ({name})", partial(_search, depth=6 * PLY)),
        _measure(f"deep search ({name})", partial(_search, depth=16 * PLY)),
        _measure(f"solver ({name})", _solve),
    ]


def _measure(name: str, work: Callable[[Searcher], None]) -> Part:
    budget, tables = Budget(Stop()), fresh_tables(4 * MEGABYTE, 4 * MEGABYTE)
    for table in tables:
        table[:] = bytes(len(table))  # so that fetching the pages is not timed
    core, began = searcher(budget, tables), time.perf_counter()
    work(core)
    return Part(name, budget.nodes, time.perf_counter() - began)


def _positions(*ball_counts: int) -> Iterator[Position]:
    for moves in map(parse_moves, GAMES):
        for balls in ball_counts:
            yield Position.of(Board.after(moves[:balls]))


def _search(core: Searcher, depth: int) -> None:
    for position in _positions(6, 21):
        Root(position).deepen(core, depth)


def _solve(core: Searcher) -> None:
    for position in _positions(30):
        settle(position, core, hopeful=True)
