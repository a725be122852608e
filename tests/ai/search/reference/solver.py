"""Exact answers by trying every move.

The core's solver also reasons about zugzwang and about lines that no longer matter. This one does
not, which makes it a fair check on that reasoning.
"""

import mmap

from game.ai.search.budget import Budget
from game.ai.search.lines import position_key, scramble
from game.ai.search.position import Position
from game.engine.geometry import cells_of
from tests.ai.search.reference.counting import count_node
from tests.ai.search.reference.network import shipped_network
from tests.ai.search.reference.tactics import attacks_of, forcing_win

_FORCING_LENGTH = 3
_RANK_UNTIL = 54  # balls; with more, the network costs more than it saves


class Solver:
    def __init__(self, budget: Budget, memory: mmap.mmap) -> None:
        self._budget = budget
        self._words = memoryview(memory).cast("Q")  # a key with the answer in its lowest bit
        self._network = shipped_network()

    def prove(self, position: Position, must_win: bool) -> int | None:
        count_node(self._budget)
        moves, attacks = position.safe_moves, attacks_of(position)
        if win := forcing_win(position, attacks.forcing & moves, _FORCING_LENGTH):
            return win[1]
        cells = list(cells_of(moves))
        if len(cells) > 1 and position.balls < _RANK_UNTIL:
            units = self._network.first_layer(position)
            cells = [cell for _, cell in self._network.rank_moves(position, units, moves, attacks)]
        return next((c for c in cells if not self._achieves(position.play(c), not must_win)), None)

    def _achieves(self, position: Position, must_win: bool) -> bool:
        if position.balls == 64:
            return not must_win
        key = scramble(position_key(position) + must_win)
        if (known := self._probe(key)) is not None:
            return known
        return self._store(key, self.prove(position, must_win) is not None)

    def wins_within(self, position: Position, moves_left: int) -> bool:
        moves = position.safe_moves
        if moves_left < 2 or not moves:
            return False
        count_node(self._budget)
        key = scramble(position_key(position) + moves_left)
        if (known := self._probe(key)) is not None:
            return known
        if forcing_win(position, attacks_of(position).forcing & moves, moves_left - 1):
            return True
        losing = (self._loses_within(position.play(c), moves_left - 1) for c in cells_of(moves))
        return self._store(key, any(losing))

    def _loses_within(self, position: Position, moves_left: int) -> bool:
        replies = (position.play(cell) for cell in cells_of(position.safe_moves))
        return position.balls < 64 and all(self.wins_within(after, moves_left) for after in replies)

    def _probe(self, key: int) -> bool | None:
        word = self._words[key % len(self._words)]
        return bool(word & 1) if word >> 1 == key >> 1 else None

    def _store(self, key: int, answer: bool) -> bool:
        self._words[key % len(self._words)] = key & ~1 | answer
        return answer
