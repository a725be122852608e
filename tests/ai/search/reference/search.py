"""Principal variation search, in which a move costs the more depth the less it promises.

The core visits the same nodes in the same order, so a budget of nodes gives the same move in both.
The numbers were tuned together by self-play.
"""

import mmap
from typing import NamedTuple

from game.ai.search.budget import Budget
from game.ai.search.lines import position_key
from game.ai.search.position import Position
from game.ai.search.values import DECIDED, PLY, WIN
from tests.ai.search.reference.corrections import Corrections, within
from tests.ai.search.reference.counting import count_node
from tests.ai.search.reference.estimates import AT_LEAST, AT_MOST, Estimate, Estimates
from tests.ai.search.reference.history import History
from tests.ai.search.reference.network import shipped_network
from tests.ai.search.reference.tactics import attacks_of, forcing_win
from tests.ai.search.reference.zugzwang import Stakes

FORCING_LENGTH = 3  # every node looks for a win by so many forcing moves
FORCING_REBATE = 2  # a forcing move costs this much less depth
# In 1024ths of depth: what any move but the first costs extra,
LATE_COST = 2304
COST_PER_RANK = 215  # plus this for each point of rank below the best,
COST_PER_DEFICIT = 66  # and this for each point by which the estimate falls short of beta
PRINCIPAL_SHARE = 46  # how many 64ths of that count where the window is open
TABLE_SLACK = 2  # elsewhere a table entry may lack this much depth
MARGIN = 25  # an estimate this far above beta needs no search,
MARGIN_PER_PLY = 28  # and further for a deeper one
# In 1024ths: how much an estimate's distance from beta counts. Late estimates swing more.
TRUST, TRUST_PER_BALL = 1336, 13
ZUGZWANG_FROM = 30  # balls; with fewer, the solver's rules seldom apply
ZUGZWANG_VALUE = 1200  # of a win by those rules, whose length is unknown


class _Move(NamedTuple):
    cell: int
    full: int  # the depth that is left after it
    reduced: int  # for a first look, unless it is tried first


class Search:
    def __init__(self, budget: Budget, memory: mmap.mmap) -> None:
        self._budget = budget
        self._table = Estimates(memory)
        self._network = shipped_network()
        self._history = History()
        self._corrections = Corrections()

    def search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        self._history.begin_call()
        return self._search(position, depth, alpha, beta)

    def _after(self, position: Position, cell: int, depth: int, alpha: int, beta: int) -> int:
        self._history.note_move(position.balls, cell)
        return -self._search(position.play(cell), depth, -beta, -alpha)

    def _search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        count_node(self._budget)
        if position.balls == 64:
            return 0
        moves = position.safe_moves
        if not moves:
            return position.balls + 2 - WIN
        if moves.bit_count() == 1:  # costs no depth
            return self._after(position, moves.bit_length() - 1, depth, alpha, beta)
        attacks = attacks_of(position)
        if win := forcing_win(position, attacks.forcing & moves, FORCING_LENGTH):
            return WIN - win[0]
        moves, ceiling = _distinct_moves_and_ceiling(position, moves)
        if ceiling <= alpha:
            return ceiling

        units = self._network.first_layer(position)
        first_sight = self._network.estimate(position, units)
        value = min(ceiling, first_sight + self._corrections.of(position))
        if depth <= 0:
            return value
        key, principal = position_key(position), beta > alpha + 1
        known = self._table.probe(key)
        if known and not moves >> known.cell & 1:
            known = None  # another position's, with the same check bits
        if known and _settles(known, depth if principal else depth - TABLE_SLACK, alpha, beta):
            return known.value
        deficit = 0
        if not principal and beta > -DECIDED and alpha < DECIDED:
            lead = (value - beta) * (TRUST - TRUST_PER_BALL * position.balls) >> 10
            if lead >= MARGIN + MARGIN_PER_PLY * depth // PLY:
                return (value + beta) >> 1
            deficit = max(0, -lead)

        ranked = self._network.rank_moves(position, units, moves, attacks)
        ranked = [(rank + self._history.bonus(position.balls, cell), cell) for rank, cell in ranked]
        ranked.sort(reverse=True)
        plan = []
        for rank, cell in ranked:
            full = depth - PLY + FORCING_REBATE * (attacks.forcing >> cell & 1)
            reduced = full - _reduction(ranked[0][0] - rank, deficit, principal)
            plan.append(_Move(cell, full, reduced))
        if known:
            plan.sort(key=lambda move: move.cell != known.cell)
        best, cell = self._search_moves(position, plan, alpha, beta)
        best = min(best, ceiling)
        bound = (AT_LEAST if best > alpha else 0) | (AT_MOST if best < beta else 0)
        expected = first_sight + self._corrections.of(position)
        surprise = within(best, ZUGZWANG_VALUE) - within(expected, ZUGZWANG_VALUE)
        if bound & (AT_LEAST if surprise > 0 else AT_MOST):  # a bound tells only of its side
            self._corrections.learn(position, surprise, depth // PLY)
        self._table.store(key, Estimate(depth, best, bound, cell))
        return best

    def _search_moves(
        self, position: Position, plan: list[_Move], alpha: int, beta: int
    ) -> tuple[int, int]:
        """The best value and its cell."""
        best_cell = plan[0].cell
        best, tried = self._after(position, best_cell, plan[0].full, alpha, beta), [best_cell]
        for cell, full, reduced in plan[1:]:
            alpha = max(alpha, best)
            # A loss counts as proven, so no move is left out while all before it lose.
            if alpha >= beta or (reduced < 0 and best > -DECIDED):
                break
            tried.append(cell)
            value = self._after(position, cell, reduced, alpha, alpha + 1)
            if value > alpha and ((full > 0 and value < DECIDED) or value < beta):
                value = self._after(position, cell, full, alpha, beta)
            if value > alpha:
                best_cell = cell
            best = max(best, value)
        if best >= beta:
            self._history.note_success(position.balls, tried)
        return best, best_cell


def _distinct_moves_and_ceiling(position: Position, moves: int) -> tuple[int, int]:
    """The moves without needless passes, and the most that the position can be worth."""
    if position.balls < ZUGZWANG_FROM:
        return moves, WIN
    stakes = Stakes(position)
    return stakes.distinct_moves(moves) or moves, (WIN, 0, -ZUGZWANG_VALUE)[stakes.outlook()]


def _reduction(gap: int, deficit: int, principal: bool) -> int:
    cost = LATE_COST + gap * COST_PER_RANK + deficit * COST_PER_DEFICIT
    return ((cost >> 6) * PRINCIPAL_SHARE if principal else cost) >> 10


def _settles(known: Estimate, depth: int, alpha: int, beta: int) -> bool:
    deep = known.depth >= depth
    if known.bound & AT_LEAST and known.value >= beta and (deep or known.value >= DECIDED):
        return True
    return (
        bool(known.bound & AT_MOST) and known.value <= alpha and (deep or known.value <= -DECIDED)
    )
