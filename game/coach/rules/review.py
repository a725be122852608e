"""A game looked through from its end: winning chances, mistakes, and the one that decided it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import msgspec

from game.ai.brain import Stop
from game.ai.search.book import book_moves
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.solving import Result
from game.coach.rules.effort import Effort, is_spent
from game.coach.rules.evaluation import (
    Evaluation,
    Played,
    best_rival,
    better_of,
    final_evaluation,
    hidden_chance,
    try_to_hold,
    worth_proving,
)
from game.coach.rules.mistakes import CLEAR_DROP, Mistake, MistakeKind, loss_kind, slip_kind
from game.coach.rules.moves import Pegs
from game.coach.rules.proofs import guess_line, play_out
from game.engine import Board, InputError, Side
from game.engine.match import Match

# Nodes that are spent before the deciding ball is shown.
_PROVING_THE_LOSS = 1_000_000
_FIRST_ESTIMATE = 60_000  # a position
_FIRST_CHECK = 250_000  # a position next to a ball that is about to be blamed
_ONLY_MOVE = 400_000  # for refuting every move but the advised one
_OUTLOOK = 8000  # a ball of a line that is not proven
# Nodes that are spent afterwards.
_ESTIMATE = 150_000
_CHECK = 900_000
_MORE_PROOFS = 2_000_000
_TRIALS = 4_000_000  # for refuting the moves that would be advised

_MOST_CHECKS = 3  # balls, in each of the two rounds
_OUTLOOK_BALLS = 7
_MOST_HIDDEN = 0.15  # of a chance; see `drop`
_DECIDING_DROP = 0.1  # the least that can be blamed for a game that was given up while still open
_OPEN = 0.25  # the least chance in such a game
_EDITION = 2  # raise it when reviews get better, so that the kept ones are made again

_Subject = tuple[int, Pegs, Side | None, int]


@dataclass(frozen=True)
class _Kept:
    subject: _Subject
    evaluations: list[Evaluation]
    mistakes: list[Mistake]
    deciding: Mistake | None
    hidden: dict[int, float]


class Review:
    """`run` fills the attributes. Another thread may read them meanwhile."""

    def __init__(
        self, moves: Sequence[int], loser: Side | None = None, pace: float = 1.0, given: int = 0
    ) -> None:
        """`loser` is for a resigned game. `pace` multiplies all budgets.

        The first balls may be `given`, as in a set-up position. Nobody is blamed for those.
        """
        self.moves, self.given = tuple(moves), given
        self.boards = list(accumulate(moves, Board.drop, initial=Board()))
        winner = self.boards[-1].winner
        self.loser = loser if winner is None else winner.other
        self._pace = pace
        # By the number of balls on the board.
        self.evaluations: list[Evaluation | None] = [None] * len(self.boards)
        self._rivals: dict[int, Evaluation | None] = {}
        self._nodes: dict[int, float] = {}  # that the rival was found with
        self._hidden: dict[int, float] = {}  # see `drop`
        self.mistakes: list[Mistake] = []
        self.deciding: Mistake | None = None  # where the loser gave away most
        self.slip_known = False
        self.deciding_known = False  # a deeper look may yet blame another ball, until it is done
        self.progress = 0.0
        self.done = False

    @classmethod
    def of(cls, match: Match, pace: float = 1.0) -> "Review":
        loser = None if match.winner is None else match.side_of(1 - match.winner)
        return cls(match.moves, loser, pace, min(len(match.setup.opening), len(match.moves)))

    @property
    def slip(self) -> Mistake | None:
        """The loser's last mistake that could be seen on the board."""
        slips = (m for m in reversed(self.mistakes) if m.is_slip and m.side is self.loser)
        return next(slips, None)

    @property
    def signs(self) -> dict[int, str]:
        """The mistakes by ball, marked as in chess."""
        return {m.ball: "??" if m == self.deciding or m.is_slip else "?" for m in self.mistakes}

    @property
    def lost_from(self) -> int | None:
        """The loser's ball from which the game stays proven lost."""
        found = None
        for ball, it in reversed(list(enumerate(self.evaluations))):
            if self.loser is None or it is None or not it.is_lost_for(self.loser):
                break
            if self.boards[ball].turn is not self.loser and ball > self.given:
                found = ball
        return found

    @property
    def slid_away(self) -> bool:
        """Whether the game was lost in small steps, of which the deciding one is the largest."""
        deciding = self.deciding
        return deciding is not None and deciding.drop < CLEAR_DROP and not deciding.is_slip

    @property
    def left_the_book(self) -> int | None:
        """The first ball that the opening book would not have played."""
        played = enumerate(zip(self.boards, () if self.given else self.moves, strict=False), 1)
        return next((ball for ball, (board, peg) in played if peg not in book_moves(board)), None)

    def accuracy(self, side: Side) -> int:
        """Rates a side from 0 to 100. Forced moves do not count, and settled games hardly do."""
        earned = possible = 0.0
        for ball in range(side + 1, len(self.boards), 2):
            before, drop = self.evaluations[ball - 1], self.drop(ball)
            has_choice = Position.of(self.boards[ball - 1]).safe_moves.bit_count() > 1
            if before and ball > self.given and (drop or has_choice):
                weight = max(0.05, 4 * before.chance * (1 - before.chance), min(1, 4 * drop))
                earned, possible = earned + weight * math.exp(-6 * drop), possible + weight
        return round(100 * earned / possible) if possible else 100

    def drop(self, ball: int) -> float:
        """The chance that this ball gave away.

        Where the proofs end, an estimate meets a proven loss. A search leaves the loser some chance
        in a lost position too, and so perhaps in the one before. That much is not the ball's fault.
        """
        board, peg = self.boards[ball - 1], self.moves[ball - 1]
        before, after = self.evaluations[ball - 1 : ball + 1]
        if before is None or after is None or before.best == peg or ball <= self.given:
            return 0
        if not after.proven and peg in book_moves(board):
            return 0
        hidden = 0 if before.proven else min(_MOST_HIDDEN, self._hidden.get(ball, 0))
        drop = before.chance_of(board.turn) - after.chance_of(board.turn)
        return max(0, drop / 10, drop - hidden)

    def run(self, stop: Stop) -> None:
        """Reviews the game. If it is stopped, it returns early and is not `done`."""
        self._stop, self._effort = stop, Effort(stop)
        with suppress(OutOfBudgetError):
            self._publish()
            self.slip_known = True
            self._look_through(_FIRST_ESTIMATE, _PROVING_THE_LOSS, until=0.15)
            self._check_the_worst(_FIRST_CHECK, until=0.3)
            self._publish(self._worst())
            self.deciding_known = True
            self._look_through(_ESTIMATE, _MORE_PROOFS, until=0.5)
            self._try_the_advice()
            self.progress = 0.65
            self._check_the_worst(_CHECK, until=0.95)
            self._publish(self._worst(), everything=True)
            self.progress, self.done = 1.0, True
        del self._effort  # and its tables

    def estimate(self, stop: Stop) -> None:
        """Only evaluates every position, which is enough for the accuracy. Raises if stopped."""
        self._stop, self._effort = stop, Effort(stop, megabytes=4)
        self._look_through(_FIRST_ESTIMATE, _PROVING_THE_LOSS, until=1)
        del self._effort

    def dump(self) -> bytes:
        """Encodes a review that is done, for keeping."""
        evaluations = [evaluation for evaluation in self.evaluations if evaluation]
        return msgspec.json.encode(
            _Kept(self.subject, evaluations, self.mistakes, self.deciding, self._hidden)
        )

    def restore(self, data: bytes) -> bool:
        """Takes up a dump, if it is sound and of this very game. Returns whether it did."""
        try:
            kept = msgspec.json.decode(data, type=_Kept)
            for mistake in kept.mistakes:
                Board.after((*self.moves[: mistake.ball - 1], mistake.better))
                Board.after((*self.moves[: mistake.ball - 1], *mistake.better_line))
                if mistake.moves[0].after != self.boards[mistake.ball]:
                    return False
        except (msgspec.DecodeError, InputError, IndexError):
            return False
        if kept.subject != self.subject or len(kept.evaluations) != len(self.boards):
            return False
        if kept.deciding not in (None, *kept.mistakes):
            return False
        self.evaluations = [*kept.evaluations]
        self.mistakes, self.deciding, self._hidden = kept.mistakes, kept.deciding, kept.hidden
        self.slip_known = self.deciding_known = self.done = True
        self.progress = 1.0
        return True

    @property
    def subject(self) -> _Subject:
        """All that a review depends on."""
        return _EDITION, self.moves, self.loser, self.given

    def _budget(self, nodes: int) -> Budget:
        return self._effort.budget(nodes * self._pace)

    def _look_through(self, nodes: int, proving_nodes: int, until: float) -> None:
        """Evaluates every position, from the last. The progress rises `until` that value."""
        proving, step = self._budget(proving_nodes), (until - self.progress) / len(self.boards)
        for balls in reversed(range(len(self.boards))):
            self._evaluate(balls, nodes if balls >= self.given else _OUTLOOK, proving)
            self.progress += step
        self._find_hidden_chances()

    def _find_hidden_chances(self) -> None:
        for ball, (before, after) in enumerate(pairwise(self.evaluations), 1):
            board = self.boards[ball]
            is_edge = before and not before.proven and after and after.is_lost_for(board.turn.other)
            if is_edge and ball not in self._hidden:
                effort = Effort(self._stop, megabytes=1)  # its tables hold no hindsight
                self._hidden[ball] = hidden_chance(board, effort, _FIRST_ESTIMATE * self._pace)

    def _check_the_worst(self, nodes: int, until: float) -> None:
        """Searches deeper around the ball that cost most, until that is one that was checked."""
        step = (until - self.progress) / _MOST_CHECKS / 3
        for _check in range(_MOST_CHECKS):
            self._find_hidden_chances()
            if ball := self._worst():
                for balls in reversed(range(ball - 1, min(ball + 2, len(self.boards)))):
                    self._evaluate(balls, nodes, self._budget(0))
                    self.progress += step
        self._find_hidden_chances()

    def _try_the_advice(self) -> None:
        """Where a ball is proven to lose, the solver tries to refute the moves to be advised."""
        trials = self._budget(_TRIALS)
        for balls, peg in reversed(list(enumerate(self.moves))):
            board, (before, after) = self.boards[balls], self.evaluations[balls : balls + 2]
            assert before and after
            is_in_doubt = after.is_lost_for(board.turn) and not before.proven
            if is_in_doubt and worth_proving(board, before.chance) and not is_spent(trials):
                self._note(balls, try_to_hold(board, [peg], self._effort, trials), math.inf)

    def _worst(self) -> int | None:
        """The loser's ball that cost most; of equals, the last."""
        end = self.evaluations[-1]
        if self.loser is None or end is None:
            return None
        ball = max(range(self.loser + 1, len(self.boards), 2)[::-1], key=self.drop, default=None)
        least = _DECIDING_DROP if end.chance_of(self.loser) >= _OPEN else 0
        return ball if ball and self.drop(ball) > least else None

    def _evaluate(self, balls: int, nodes: int, proving: Budget) -> None:
        board, known = self.boards[balls], self.evaluations[balls]
        if board.is_over:
            self._note(balls, final_evaluation(board), math.inf)
        elif not (known and known.proven) and nodes > self._nodes.get(balls, 0):
            rival = best_rival(
                board, self._played(balls), self._effort, proving, nodes * self._pace
            )
            self._note(balls, rival, nodes)

    def _played(self, balls: int) -> Played | None:
        after = self.evaluations[balls + 1] if balls < len(self.moves) else None
        return after and Played(self.moves[balls], after)

    def _note(self, balls: int, rival: Evaluation | None, nodes: float) -> None:
        """Keeps what was found of a position, and passes it on to the earlier ones."""
        self._effort.check()
        self._rivals[balls], self._nodes[balls] = rival, nodes if rival else math.inf
        while balls in self._rivals:
            rival, played = self._rivals[balls], self._played(balls)
            side = self.boards[balls].turn
            self.evaluations[balls] = better_of(side, rival, played) if played else rival
            balls -= 1

    def _publish(self, deciding: int | None = None, *, everything: bool = False) -> None:
        """Shows the slips and the deciding ball; with `everything`, all notable mistakes."""
        mistakes = {}
        for ball, (board, peg) in enumerate(zip(self.boards, self.moves, strict=False), 1):
            is_notable = everything and self.drop(ball) >= CLEAR_DROP
            if ball == deciding or is_notable or (ball > self.given and slip_kind(board, peg)):
                mistakes[ball] = self._mistake(ball)
        self._effort.check()
        self.mistakes, self.deciding = list(mistakes.values()), mistakes.get(deciding or 0)

    def _mistake(self, ball: int) -> Mistake:
        board, played = self.boards[ball - 1], self.moves[ball - 1]
        (before, after), side = self.evaluations[ball - 1 : ball + 1], board.turn
        (better, result), kind = self._advice(ball), slip_kind(board, played)
        is_lost = after is not None and after.is_lost_for(side)
        punishment: Pegs = ()
        if kind is not MistakeKind.MISSED_WIN and (kind or is_lost):
            punishment = self._play_out(self.boards[ball], side.other)
            kind = kind or loss_kind(self.boards[ball], punishment)
        elif not kind:
            let_go = result == "win" and after and after.proven
            kind = MistakeKind.WIN_LET_GO if let_go else MistakeKind.ESTIMATED_DROP
        mistake = Mistake(board, kind, played, better, result, self.drop(ball), punishment)
        if is_lost and result != "loss":
            other = try_to_hold(board, [played, better], self._effort, self._budget(_ONLY_MOVE))
            mistake = replace(mistake, only_move=other is None)
        if after and not punishment and not mistake.is_slip and after.best is not None:
            outlook = self._outlook(self.boards[ball].drop(after.best), _OUTLOOK_BALLS - 1)
            mistake = replace(mistake, outlook=(after.best, *outlook))
        if mistake.better_proven:
            rest = self._play_out(board.drop(better), side if result == "win" else None)
            mistake = replace(mistake, better_pegs=(better, *rest))
        elif not mistake.is_slip:
            outlook = self._outlook(board.drop(better), _OUTLOOK_BALLS)
            mistake = replace(mistake, better_outlook=outlook)
        return replace(mistake, chance=before.chance_of(side) if before else 0)

    def _outlook(self, board: Board, balls: int) -> Pegs:
        return guess_line(board, balls, self._effort, _OUTLOOK * self._pace)

    def _advice(self, ball: int) -> tuple[int, Result]:
        board, before = self.boards[ball - 1], self.evaluations[ball - 1]
        root = Root(Position.of(board))
        if root.position.winning_moves:
            return root.cell % 16, "win"
        result = before.result_for(board.turn) if before else "unknown"
        if not before or before.best in (None, self.moves[ball - 1]) or result == "loss":
            root.deepen(self._effort.engine(_OUTLOOK // 8))
            return root.cell % 16, result
        assert before.best is not None
        return before.best, "draw" if before.holds else result

    def _play_out(self, board: Board, winner: Side | None) -> Pegs:
        """Plays a proven result out, along the game itself as far as that is best play."""
        known = {}
        for before, peg, after in zip(self.boards, self.moves, self.evaluations[1:], strict=False):
            if winner is not None and after and after.is_lost_for(winner.other):
                known[before] = peg
        return play_out(board, winner, self._effort, known=known)
