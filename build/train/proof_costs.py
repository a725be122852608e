"""Positions from inside proofs, each with the moves whose proofs are smallest."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from game.ai.search import _core
from game.ai.search.memory import fresh_tables, no_experience
from game.ai.search.position import Position
from game.ai.search.weights import in_memory
from game.engine.geometry import cells_of

from .model import NO_CHANCE, Sample

MAX_NODES = 20_000  # a larger proof is given up
LABELLED = range(4, 1200)  # sizes of proof in which every move is tried, at some 20 times the cost
TOLERANCE = 2.5  # a move whose proof is so many times the smallest counts as failing
_TABLE_BYTES = 1 << 16


class Proof(NamedTuple):
    holds: bool | None  # None if it ran out of nodes
    cell: int
    nodes: int


class ProofCosts:
    def __init__(self, weights: bytes, rng: Random) -> None:
        self._isa = _core.instruction_sets()[0]
        self._weights, self._tables = in_memory(weights), fresh_tables(32, _TABLE_BYTES)
        self._empty = bytes(_TABLE_BYTES)
        self._rng = rng

    def samples(self, position: Position) -> Iterator[Sample]:
        """Walks down the proof that the side to move wins, or that it does not."""
        proof = self._prove(position, True)
        if proof.holds:
            yield from self._attack(position, True, proof)
        elif proof.holds is not None:
            yield from self._defend(position, self._rng.random() < 0.2)

    def _attack(self, position: Position, must_win: bool, proof: Proof) -> Iterator[Sample]:
        cell = proof.cell
        if proof.nodes in LABELLED and position.safe_moves.bit_count() > 1:
            costs = self._costs(position, must_win, proof)
            cell = min(costs, key=costs.__getitem__)
            policy = [0] * 16
            for other, cost in costs.items():
                policy[other % 16] = round(255 * ((costs[cell] + 1) / (cost + 1)) ** 2)
            yield *position.sides, NO_CHANCE, policy
        yield from self._defend(position.play(cell), not must_win)

    def _defend(self, position: Position, must_win: bool) -> Iterator[Sample]:
        """Follows one or two defences, the more likely the more work they make."""
        replies = (position.play(cell) for cell in cells_of(position.safe_moves))
        proofs = {after: self._prove(after, not must_win) for after in replies}
        hard = [after for after, proof in proofs.items() if proof.holds and proof.nodes > 3]
        if hard:
            for after in set(self._rng.choices(hard, [proofs[a].nodes for a in hard], k=2)):
                yield from self._attack(after, not must_win, proofs[after])

    def _costs(self, position: Position, must_win: bool, known: Proof) -> dict[int, int]:
        """The size of the proof after each move that succeeds."""
        costs, smallest = {known.cell: known.nodes}, known.nodes
        for cell in sorted(cells_of(position.safe_moves), key=lambda cell: cell != known.cell):
            reply = self._prove(position.play(cell), not must_win, int(TOLERANCE * smallest) + 4)
            if reply.holds is False:
                costs[cell], smallest = reply.nodes, min(smallest, reply.nodes)
        return costs

    def _prove(self, position: Position, must_win: bool, nodes: int = MAX_NODES) -> Proof:
        self._tables.proofs[:] = self._empty
        task = self._weights, *self._tables, no_experience(), b"\0", nodes, math.inf
        holds, cell, used, finished = _core.prove(self._isa, task, *position.sides, must_win)
        return Proof(bool(holds) if finished else None, cell, used)
