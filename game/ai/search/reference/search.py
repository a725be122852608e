"""Principal variation search, in which a move costs the more depth the less the policy likes it.

The core visits the same nodes in the same order, so a budget of nodes gives the same move in both.
"""

import mmap

from game.ai.search.budget import Budget
from game.ai.search.position import Position
from game.ai.search.reference.estimates import AT_LEAST, AT_MOST, Estimate, Estimates, position_key
from game.ai.search.reference.network import shipped_network
from game.ai.search.reference.tactics import attacks_of, forcing_win
from game.ai.search.values import DECIDED, PLY, WIN

FORCING_LENGTH = 3  # every node looks for a win by so many forcing moves
LATE_COST = 2  # the extra depth that any move but the first costs
RANK_PER_DEPTH = 6  # and one more for each so many points of rank below the best
PRUNE_BELOW = 12  # a move that overdraws the depth by more than this is left out
MARGIN = 30  # an estimate this far above beta needs no search,
MARGIN_PER_DEPTH = 5  # and further for a deeper one


class Search:
    def __init__(self, budget: Budget, memory: mmap.mmap) -> None:
        self._budget = budget
        self._table = Estimates(memory)
        self._network = shipped_network()

    def search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        self._budget.count_node()
        if position.balls == 64:
            return 0
        moves = position.safe_moves
        if not moves:
            return position.balls + 2 - WIN
        if moves.bit_count() == 1:  # costs no depth
            return -self.search(position.play(moves.bit_length() - 1), depth, -beta, -alpha)
        attacks = attacks_of(position)
        if win := forcing_win(position, attacks.forcing & moves, FORCING_LENGTH):
            return WIN - win[0]

        units = self._network.first_layer(position)
        if depth <= 0:
            return self._network.estimate(position, units)
        key = position_key(position)
        known = self._table.probe(key)
        if known and not moves >> known.cell & 1:
            known = None  # another position's, with the same check bits
        if known and _settles(known, depth, alpha, beta):
            return known.value
        if beta == alpha + 1 and beta > -DECIDED:
            value = self._network.estimate(position, units)
            if value - MARGIN - MARGIN_PER_DEPTH * depth >= beta:
                return (value + beta) >> 1

        ranked = self._network.rank_moves(position, units, moves, attacks)
        gaps = [(ranked[0][0] - rank, cell) for rank, cell in ranked]
        if known:
            gaps.sort(key=lambda move: move[1] != known.cell)
        best, cell = self._search_moves(position, gaps, depth, alpha, beta)
        bound = (AT_LEAST if best > alpha else 0) | (AT_MOST if best < beta else 0)
        self._table.store(key, Estimate(depth, best, bound, cell))
        return best

    def _search_moves(
        self, position: Position, gaps: list[tuple[int, int]], depth: int, alpha: int, beta: int
    ) -> tuple[int, int]:
        """The best value and its cell."""
        full = depth - PLY
        best_cell = gaps[0][1]
        best = -self.search(position.play(best_cell), full, -beta, -alpha)
        for gap, cell in gaps[1:]:
            alpha = max(alpha, best)
            reduced = full - LATE_COST - gap // RANK_PER_DEPTH
            # A loss counts as proven, so no move is left out while all before it lose.
            if alpha >= beta or (reduced < -PRUNE_BELOW and best > -DECIDED):
                break
            after = position.play(cell)
            value = -self.search(after, reduced, -alpha - 1, -alpha)
            if value > alpha and ((full > 0 and value < DECIDED) or value < beta):
                value = -self.search(after, full, -beta, -alpha)
            if value > alpha:
                best_cell = cell
            best = max(best, value)
        return best, best_cell


def _settles(known: Estimate, depth: int, alpha: int, beta: int) -> bool:
    deep = known.depth >= depth
    if known.bound & AT_LEAST and known.value >= beta and (deep or known.value >= DECIDED):
        return True
    return (
        bool(known.bound & AT_MOST) and known.value <= alpha and (deep or known.value <= -DECIDED)
    )
