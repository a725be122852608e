"""Games of the search against itself, as positions with a winning chance and a best move."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from game.ai.search import _core
from game.ai.search.book import book_values
from game.ai.search.memory import MEGABYTE, fresh_tables, no_experience
from game.ai.search.position import Position
from game.ai.search.values import DECIDED, MAX_DEPTH, PLY, WIN, chance
from game.ai.search.weights import in_memory, solver_weights
from game.engine import Board
from game.engine.geometry import PEGS, cells_of

from .model import Sample

HINDSIGHT = 0.8  # how much of a position's target comes from the rest of its game
BOOK_SHARE = 0.3  # of the games begin with one of the book's level lines
# The solver is asked about positions of at least so many balls, for at most so many nodes.
PROOF_BALLS, PROOF_NODES = 33, 12_000
LEVEL = 400  # a position whose value is nearer to 0 is searched twice as long


class Verdict(NamedTuple):
    value: int
    cell: int
    proven: float | None  # the exact score of the side to move, if it is known


class SelfPlay:
    """With `proving`, late positions are solved, and some games start from the book."""

    def __init__(self, weights: bytes, nodes: int, rng: Random, *, proving: bool = False) -> None:
        self._proving = proving
        self._isa = _core.instruction_sets()[0]
        self._experience = no_experience()
        memory = *fresh_tables(MEGABYTE // 4, MEGABYTE // 4), self._experience
        self._task = (in_memory(weights), *memory, b"\0", 16 * nodes, math.inf)
        self._proof_task = (solver_weights(), *memory, b"\0", PROOF_NODES, math.inf)
        self._nodes = nodes
        self._rng = rng

    def game(self) -> Iterator[Sample]:
        later = None  # the target of the next position, for the side that moved into it
        for position, verdict, was_played in reversed(list(self._play())):
            target = chance(verdict.value)
            if verdict.proven is not None:
                target = verdict.proven
            elif later is not None and was_played:
                target += HINDSIGHT * (later - target)
            later = 1 - target
            if position.safe_moves.bit_count() > 1:  # no search evaluates the others
                yield *position.sides, target, [int(peg == verdict.cell % 16) for peg in PEGS]

    def _play(self) -> Iterator[tuple[Position, Verdict, bool]]:
        position, opening = Position(), self._rng.choice((1, 2, 3, 4, 4, 4, 5, 6, 8, 12))
        if self._proving and self._rng.random() < BOOK_SHARE:
            position, opening = self._book_line(), 0
        while moves := position.safe_moves:
            value, best, _proven = verdict = self._judge(position)
            if value >= WIN - position.balls - 7:
                yield position, verdict, True
                return  # forcing moves find the rest without the network
            # A search meets mostly positions after a poor move, so the games must have some too.
            slips = 1 if position.balls < opening else 0.3 if value < -600 else 0.05
            if value > 600:
                slips = max(slips, 0.2)
            cell = self._rng.choice(list(cells_of(moves))) if self._rng.random() < slips else best
            yield position, verdict, cell == best
            position = position.play(cell)

    def _book_line(self) -> Position:
        board = Board()
        for _ in range(self._rng.randint(4, 12)):
            if values := book_values(board):
                odds = [math.exp((value - max(values.values())) / 40) for value in values.values()]
                board = board.drop(self._rng.choices(list(values), odds)[0])
        position = Position.of(board)
        return Position() if position.winning_moves else position

    def _judge(self, position: Position) -> Verdict:
        value, cell = self._think(position)
        if abs(value) >= DECIDED:
            return Verdict(value, cell, float(value > 0))
        if self._proving and position.balls >= PROOF_BALLS and abs(value) < 2 * LEVEL:
            if value > 0:  # where the search's move wins, it stays the policy's target
                holds, _, _, finished = self._prove(position.play(cell), False)
                if finished and not holds:
                    return Verdict(value, cell, 1.0)
            holds, holding, _, finished = self._prove(position, False)
            if finished and not holds:
                return Verdict(value, cell, 0.0)
            if finished:
                wins, winning, _, finished = self._prove(position, True)
                if finished:
                    return Verdict(value, winning if wins else holding, 1.0 if wins else 0.5)
        return Verdict(value, cell, None)

    def _prove(self, position: Position, must_win: bool) -> tuple[int, int, int, bool]:
        return _core.prove(self._isa, self._proof_task, *position.sides, must_win)

    def _think(self, position: Position) -> tuple[int, int]:
        self._experience[:] = no_experience()
        sides, spent, found = position.sides, 0, (0, next(cells_of(position.safe_moves)))
        for depth in range(PLY, MAX_DEPTH, PLY):
            value, cell, nodes, finished = _core.search(
                self._isa, self._task, *sides, depth, -WIN, WIN
            )
            if finished:
                found = value, cell
            spent += nodes
            if (
                (1 if abs(found[0]) < LEVEL else 2) * spent > self._nodes
                or abs(value) >= DECIDED
                or depth > PLY * (64 - position.balls)
            ):
                break
        return found
