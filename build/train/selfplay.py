"""Games of the engine against itself, as positions with a winning chance and a best move."""

import math
from collections.abc import Iterator
from random import Random

from game.ai.search import _core
from game.ai.search.memory import MEGABYTE, fresh_tables
from game.ai.search.position import Position
from game.ai.search.values import DECIDED, MAX_DEPTH, PLY, WIN, chance
from game.ai.search.weights import in_memory
from game.engine.geometry import PEGS, cells_of

from .model import Sample

HINDSIGHT = 0.7  # how much of a position's target comes from the rest of its game


class SelfPlay:
    def __init__(self, weights: bytes, nodes: int, rng: Random) -> None:
        self._isa = _core.instruction_sets()[0]
        self._task = (in_memory(weights), *fresh_tables(MEGABYTE // 4), b"\0", 8 * nodes, math.inf)
        self._nodes = nodes
        self._rng = rng

    def game(self) -> Iterator[Sample]:
        later = None  # the target of the next position, for the side that moved into it
        for position, value, cell, was_played in reversed(list(self._play())):
            target = chance(value)
            if later is not None and was_played and abs(value) < DECIDED:
                target += HINDSIGHT * (later - target)
            later = 1 - target
            if position.safe_moves.bit_count() > 1:  # no search evaluates the others
                yield *position.sides, target, [int(peg == cell % 16) for peg in PEGS]

    def _play(self) -> Iterator[tuple[Position, int, int, bool]]:
        position, opening = Position(), self._rng.choice((1, 2, 3, 4, 4, 4, 5, 6, 8, 12))
        while moves := position.safe_moves:
            value, best = self._think(position)
            if value >= WIN - position.balls - 7:
                yield position, value, best, True
                return  # forcing moves find the rest without the network
            # A search meets mostly positions after a poor move, so the games must have some too.
            slips = 1 if position.balls < opening else 0.3 if value < -600 else 0.05
            if value > 600:
                slips = max(slips, 0.15)
            cell = self._rng.choice(list(cells_of(moves))) if self._rng.random() < slips else best
            yield position, value, best, cell == best
            position = position.play(cell)

    def _think(self, position: Position) -> tuple[int, int]:
        sides, spent, found = position.sides, 0, (0, next(cells_of(position.safe_moves)))
        for depth in range(PLY, MAX_DEPTH, PLY):
            value, cell, nodes, finished = _core.search(
                self._isa, self._task, *sides, depth, -WIN, WIN
            )
            if finished:
                found = value, cell
            spent += nodes
            if (
                2 * spent > self._nodes
                or abs(value) >= DECIDED
                or depth > PLY * (64 - position.balls)
            ):
                break
        return found
