"""How one position of a game stands, given how the position after it stands."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.solving import Result, settle
from game.ai.search.values import chance
from game.coach.rules.effort import Effort, is_spent
from game.engine import Board, Side
from game.engine.geometry import ALL_CELLS, PEG_A1

SCORES: dict[Result, float] = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_DOUBT = 0.01  # an estimate stays this far from certainty
_LOPSIDED = 0.1  # a chance this near 0 or 1 may be provable however early it is
_SOLVABLE_FROM = 19  # balls
_EARLY_PROOF = 250_000  # nodes
_SCOUTING = 8000  # nodes for a first look, which often decides
_CHOOSING = 30_000  # nodes for picking the next move to try


class Evaluation(NamedTuple):
    chance: float  # the first player's expected score; 0, 0.5 or 1 if it is proven
    proven: bool
    best: int | None  # a peg; None when the game is over
    holds: bool = False  # `best` is proven to draw, though another move may win

    def chance_of(self, side: Side) -> float:
        return 1 - self.chance if side else self.chance

    def result_for(self, side: Side) -> Result:
        results = (result for result, score in SCORES.items() if score == self.chance_of(side))
        return next(results) if self.proven else "unknown"

    def is_lost_for(self, side: Side) -> bool:
        return self.result_for(side) == "loss"


class Played(NamedTuple):
    """The move that was made, and how the game stood after it."""

    peg: int
    after: Evaluation

    def as_best(self) -> Evaluation:
        return Evaluation(self.after.chance, self.after.proven, self.peg)


def final_evaluation(board: Board) -> Evaluation:
    return Evaluation(
        0.5 if board.winner is None else float(board.winner is Side.FIRST), True, None
    )


def best_rival(
    board: Board, played: Played | None, effort: Effort, proving: Budget, nodes: float
) -> Evaluation | None:
    """The best move that was not played; None if no such move can matter.

    It is the result of the whole position if that can be proven within `proving`. Else it is
    estimated with so many more nodes.
    """
    side, position = board.turn, Position.of(board)
    others = ALL_CELLS ^ (PEG_A1 << played.peg if played else 0)
    if played and (played.after.is_lost_for(side.other) or not position.playable & others):
        return None
    root = Root(position, among=others)
    root.deepen(effort.engine(min(_SCOUTING, nodes)))
    if not root.is_decided:
        score = max(chance(root.value), played.after.chance_of(side) if played else 0)
        if not is_spent(proving) and worth_proving(board, score):
            with suppress(OutOfBudgetError):
                result, cell = _settle(position, effort, proving, hopeful=score > 0.5)
                return _for(side, SCORES[result], True, root.cell if cell is None else cell)
        root.deepen(effort.engine(nodes))
    if not root.is_decided:
        return _for(side, chance(root.value), False, root.cell)
    if root.value > 0:
        return _for(side, 1, True, root.cell)
    return None if played else _for(side, 0, True, root.cell)


def better_of(side: Side, rival: Evaluation | None, played: Played) -> Evaluation:
    """How a position stands. The game itself tells more of the played move than a search would."""
    if rival is None or played.after.is_lost_for(side.other):
        return played.as_best()
    if not rival.proven and played.after.chance_of(side) >= rival.chance_of(side):
        return _for(side, played.after.chance_of(side), False, played.peg)
    return rival


def try_to_hold(
    board: Board, without: Collection[int], effort: Effort, proving: Budget
) -> Evaluation | None:
    """The best move but these pegs that the solver cannot refute; None if they all lose.

    A proof of the whole position that runs out of nodes tells nothing. This one goes move by move,
    so it at least rules out the moves that it has refuted.
    """
    side, position = board.turn, Position.of(board)
    others = position.safe_moves | position.winning_moves
    others &= ~sum(PEG_A1 << peg for peg in without)
    while others:
        root = Root(position, among=others)
        root.deepen(effort.engine(min(_CHOOSING, 1000 + proving.nodes_left // 10)))
        if root.is_decided:
            return _for(side, 1, True, root.cell) if root.value > 0 else None
        try:
            reply, _cell = _settle(position.play(root.cell), effort, proving, root.value < 0)
        except OutOfBudgetError:
            return _for(side, chance(root.value), False, root.cell)
        if reply == "loss":
            return _for(side, 1, True, root.cell)
        if reply == "draw":
            return _for(side, 0.5, False, root.cell)._replace(holds=True)
        others ^= 1 << root.cell
    return None


def hidden_chance(board: Board, effort: Effort, nodes: float) -> float:
    """Estimates the loser's chance in a position that the side to move is proven to win."""
    root = Root(Position.of(board))
    root.deepen(effort.engine(nodes))
    return 0 if root.is_decided else 1 - chance(root.value)


def estimated(score: float) -> float:
    return min(1 - _DOUBT, max(_DOUBT, score))


def worth_proving(board: Board, score: float) -> bool:
    return min(score, 1 - score) < _LOPSIDED or board.ball_count >= _SOLVABLE_FROM


def _settle(
    position: Position, effort: Effort, proving: Budget, hopeful: bool
) -> tuple[Result, int | None]:
    """Early in a game a proof comes quickly or not at all, so it gets only part of the budget."""
    is_early = position.balls < _SOLVABLE_FROM
    nodes = min(proving.nodes_left, _EARLY_PROOF) if is_early else proving.nodes_left
    part = Budget(proving.stop, proving.seconds_left, nodes)
    try:
        return settle(position, effort.engine_on(part), hopeful)
    finally:
        proving.nodes += part.nodes


def _for(side: Side, score: float, proven: bool, cell: int) -> Evaluation:
    score = score if proven else estimated(score)
    return Evaluation(1 - score if side else score, proven, cell % 16)
