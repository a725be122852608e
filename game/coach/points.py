"""How one position of a game stands, given how the position after it stands."""

from contextlib import suppress
from typing import NamedTuple

from game.ai.search.brains import solvable_from
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.ai.search.solving import settle, solve
from game.ai.search.values import MAX_DEPTH, PLY, chance
from game.engine import Board, Side
from game.engine.geometry import ALL_CELLS, PEG_A1

_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_DOUBT = 0.01  # an estimate stays this far from certainty
_LOPSIDED = 0.1  # a chance this near the end may be provable however early it is
_SCOUTING_DEPTH = 8 * PLY
_CHOOSING = 0.04  # of a trial, for picking the move to try


class Point(NamedTuple):
    chance: float  # the first player's expected score; 0, 0.5 or 1 if it is proven
    proven: bool
    best: int | None  # a peg; None when the game is over

    def chance_of(self, side: Side) -> float:
        return 1 - self.chance if side else self.chance

    def is_lost_for(self, side: Side) -> bool:
        return self.proven and self.chance_of(side) == 0


class Sequel(NamedTuple):
    """The move that was played, and the point it led to."""

    peg: int
    point: Point


def final_point(board: Board) -> Point:
    return Point(0.5 if board.winner is None else float(board.winner is Side.FIRST), True, None)


def judge(board: Board, sequel: Sequel | None, proving: Budget, seconds: float) -> Point:
    """Proven if that is possible within `proving`, else estimated in so many more seconds.

    Only the moves that were not played are searched. What is known of the played one goes further
    than a search from here would, and so a point is better than the next only by another move.
    """
    side, position = board.turn, Position.of(board)
    others = ALL_CELLS ^ (PEG_A1 << sequel.peg if sequel else 0)
    if sequel and (sequel.point.is_lost_for(side.other) or not position.playable & others):
        return sequel.point._replace(best=sequel.peg)
    root = Root(position, among=others)
    root.deepen(searcher(proving.share(0.1)), _SCOUTING_DEPTH)
    score = max(chance(root.value), sequel.point.chance_of(side) if sequel else 0)
    if not root.is_decided and worth_proving(board, score, proving) and proving.seconds_left > 0:
        with suppress(OutOfBudgetError):
            result, cell = settle(position, searcher(proving), hopeful=score > 0.5)
            return _point(side, _SCORES[result], True, (root.cell if cell is None else cell) % 16)

    root.deepen(searcher(Budget(proving.stop, seconds)), MAX_DEPTH)
    if root.is_decided and root.value > 0:
        return _point(side, 1, True, root.cell % 16)
    if sequel and root.is_decided:  # every other move loses
        return sequel.point._replace(best=sequel.peg)
    if root.is_decided:
        return _point(side, 0, True, root.cell % 16)
    if sequel and sequel.point.chance_of(side) >= chance(root.value):
        return _point(side, sequel.point.chance_of(side), False, sequel.peg)
    return _point(side, chance(root.value), False, root.cell % 16)


def try_to_hold(board: Board, lost: Sequel, proving: Budget, trial: float) -> Point:
    """The best other move that the solver cannot refute in `trial` seconds, or a proven loss.

    A proof of the whole position that gives out leaves nothing. This one, move by move, leaves the
    moves that are not worth advising.
    """
    side, position = board.turn, Position.of(board)
    others = position.playable & ~(PEG_A1 << lost.peg)
    while others:
        root = Root(position, among=others)
        root.deepen(searcher(Budget(proving.stop, _CHOOSING * trial)))
        if root.is_decided and root.value < 0:
            break
        peg, score = root.cell % 16, chance(root.value)
        reply = solve(board.drop(peg), proving.stop, min(trial, proving.seconds_left)).result
        if reply == "loss":
            return _point(side, 1, True, peg)
        if reply != "win":  # after a draw, another move may still win
            return _point(side, 0.5 if reply == "draw" else score, False, peg)
        others ^= 1 << root.cell
    return lost.point._replace(best=lost.peg)


def _point(side: Side, score: float, proven: bool, peg: int) -> Point:
    score = score if proven else min(1 - _DOUBT, max(_DOUBT, score))
    return Point(1 - score if side else score, proven, peg)


def worth_proving(board: Board, score: float, proving: Budget) -> bool:
    lopsided = min(score, 1 - score) < _LOPSIDED
    return lopsided or board.ball_count >= solvable_from(proving.seconds_left) - 4
