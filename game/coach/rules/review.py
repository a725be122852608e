"""A game looked through from its end: winning chances, mistakes, and the one that decided it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate

import msgspec

from game.ai.brain import Stop
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.solving import Result
from game.coach.rules.effort import Effort, is_spent
from game.coach.rules.evaluation import (
    Evaluation,
    Played,
    evaluate,
    final_evaluation,
    try_to_hold,
    worth_proving,
)
from game.coach.rules.mistakes import Mistake, MistakeKind, loss_kind, slip_kind
from game.coach.rules.moves import Pegs
from game.coach.rules.proofs import play_out
from game.engine import Board, InputError, Side
from game.engine.match import Match

__all__ = ["Evaluation", "Mistake", "MistakeKind", "Review"]

# Nodes. The first three are spent before the turning point is shown.
_PROVING_THE_LOSS = 1_800_000
_LAST_DOUBT = 200_000  # for the position at which that proof ends
_FIRST_ESTIMATE = 10_000  # a position
_TRIALS = 8_000_000  # for refuting the move that would be advised at the turning point
_OTHER_TRIAL = 600_000  # the same for each other mistake
_MORE_PROOFS = 4_000_000
_ESTIMATE = 60_000  # a position

_NOTABLE_DROP = 0.2
_DECIDING_DROP = 0.1  # the least that can be blamed for a game that was given up
_EDITION = 1  # raise it when reviews get better, so that the kept ones are made again


@dataclass(frozen=True)
class _Kept:
    subject: tuple[int, Pegs, Side | None]  # edition, moves, loser
    evaluations: list[Evaluation]
    mistakes: list[Mistake]
    deciding: Mistake | None


class Review:
    """`run` fills the attributes. Another thread may read them meanwhile."""

    def __init__(self, moves: Sequence[int], loser: Side | None = None, pace: float = 1.0) -> None:
        """`loser` is for a resigned game. `pace` multiplies all budgets."""
        self.moves = tuple(moves)
        self.boards = list(accumulate(moves, Board.drop, initial=Board()))
        winner = self.boards[-1].winner
        self.loser = loser if winner is None else winner.other
        self._pace = pace
        self.evaluations: list[Evaluation | None] = [None] * len(
            self.boards
        )  # by the number of balls
        self.mistakes: list[Mistake] = []
        self.deciding: Mistake | None = None  # the turning point of a game with a loser
        self.slip_known = self.deciding_known = False
        self.deciding_final = False  # until then it may give way to an earlier one
        self.progress = 0.0
        self.done = False

    @classmethod
    def of(cls, match: Match) -> "Review":
        return cls(match.moves, None if match.winner is None else match.side_of(1 - match.winner))

    @property
    def slip(self) -> Mistake | None:
        """The loser's last mistake that could be seen on the board."""
        slips = (m for m in reversed(self.mistakes) if m.is_slip and m.side is self.loser)
        return next(slips, None)

    @property
    def signs(self) -> dict[int, str]:
        """The mistakes by ball, marked as in chess."""
        return {m.ball: "??" if m == self.deciding or m.is_slip else "?" for m in self.mistakes}

    def run(self, stop: Stop) -> None:
        """Returns early, and not `done`, if it is stopped."""
        self._effort = Effort(stop)
        with suppress(OutOfBudgetError):
            self._publish(None)
            self.slip_known = True
            self._publish(self._find_deciding(len(self.moves), self._budget(_PROVING_THE_LOSS)))
            self.deciding_known = True
            self._sketch()
            self._try_the_deciding_advice()
            self.deciding_final = True
            self._look_again()
            self._publish(self.deciding, everything=True)
            self.progress, self.done = 1.0, True
        del self._effort  # and its tables

    def dump(self) -> bytes:
        """A review that is done, for keeping."""
        evaluations = [evaluation for evaluation in self.evaluations if evaluation]
        return msgspec.json.encode(_Kept(self._subject, evaluations, self.mistakes, self.deciding))

    def restore(self, data: bytes) -> bool:
        """Whether it was a sound dump of this very game. If so, the review is done."""
        try:
            kept = msgspec.json.decode(data, type=_Kept)
            for mistake in kept.mistakes:
                before = self.moves[: mistake.ball - 1]
                Board.after((*before, mistake.better, *mistake.better_pegs[1:]))
                if mistake.moves[0].after != self.boards[mistake.ball]:
                    return False
        except (msgspec.DecodeError, InputError, IndexError):
            return False
        if kept.subject != self._subject or len(kept.evaluations) != len(self.boards):
            return False
        if kept.deciding not in (None, *kept.mistakes):
            return False
        self.evaluations = [*kept.evaluations]
        self.mistakes, self.deciding = kept.mistakes, kept.deciding
        self.slip_known = self.deciding_known = self.deciding_final = self.done = True
        self.progress = 1.0
        return True

    @property
    def _subject(self) -> tuple[int, Pegs, Side | None]:
        return _EDITION, self.moves, self.loser

    def _budget(self, nodes: int) -> Budget:
        return self._effort.budget(nodes * self._pace)

    def _find_deciding(self, last: int, proving: Budget) -> Mistake | None:
        """The loser's move from which the game stays proven lost, else the largest drop."""
        for balls in reversed(range(last + 1)):
            evaluation = self._evaluate(balls, proving, _LAST_DOUBT)
            if self.loser is None or not evaluation.is_lost_for(self.loser):
                break
        if self.loser is None:
            return None
        if balls < len(self.moves) and (mistake := self._mistake(balls + 1)):
            return mistake
        self._sketch()
        own = range(self.loser + 1, len(self.boards), 2)
        worst = max(own, key=self._drop, default=None)
        return self._mistake(worst) if worst and self._drop(worst) >= _DECIDING_DROP else None

    def _sketch(self) -> None:
        """Quick estimates for the positions that have none."""
        for balls in reversed(range(len(self.boards))):
            if self.evaluations[balls] is None:
                self._evaluate(balls, self._budget(0), _FIRST_ESTIMATE)

    def _try_the_deciding_advice(self) -> None:
        """If every other move loses too, an earlier ball decided the game."""
        trials = self._budget(_TRIALS)
        while (mistake := self.deciding) and self._try_the_advice(mistake.ball, trials):
            before = self.evaluations[mistake.ball - 1]
            if before and not before.is_lost_for(mistake.side):
                self._publish(self._mistake(mistake.ball))
                return
            self._publish(self._find_deciding(mistake.ball - 2, self._budget(0)))

    def _try_the_advice(self, ball: int, trials: Budget) -> bool:
        """Whether this ball is proven to lose, and the search for a rescue was taken up again."""
        board, before, after = (
            self.boards[ball - 1],
            self.evaluations[ball - 1],
            self.evaluations[ball],
        )
        if not before or before.proven or not after or not after.is_lost_for(board.turn):
            return False
        if is_spent(trials) or not worth_proving(board, before.chance_of(board.turn)):
            return False
        evaluation = try_to_hold(board, Played(self.moves[ball - 1], after), self._effort, trials)
        self._effort.check()
        self.evaluations[ball - 1] = evaluation
        return True

    def _look_again(self) -> None:
        # The turning point may be on the screen already, so its two positions stay as they are.
        deciding = self.deciding
        shown = (deciding.ball - 1, deciding.ball) if deciding else ()
        doubtful = [
            balls
            for balls, evaluation in enumerate(self.evaluations)
            if not (evaluation and evaluation.proven) and balls not in shown
        ]
        # Where the proof of the loss ran out of nodes, earlier positions are harder still.
        proving = self._budget(_MORE_PROOFS if not deciding or deciding.better_proven else 0)
        for number, balls in enumerate(reversed(doubtful), 1):
            self._evaluate(balls, proving, _ESTIMATE)
            if balls < len(self.moves):
                self._try_the_advice(balls + 1, self._budget(_OTHER_TRIAL))
            self.progress = 0.3 + 0.65 * number / len(doubtful)

    def _evaluate(self, balls: int, proving: Budget, nodes: int) -> Evaluation:
        board = self.boards[balls]
        after = self.evaluations[balls + 1] if balls < len(self.moves) else None
        if board.is_over:
            evaluation = final_evaluation(board)
        else:
            played = after and Played(self.moves[balls], after)
            evaluation = evaluate(board, played, self._effort, proving, nodes * self._pace)
        self._effort.check()
        self.evaluations[balls] = evaluation
        self.progress = max(self.progress, 0.3 * (1 - balls / len(self.boards)))
        return evaluation

    def _publish(self, deciding: Mistake | None, *, everything: bool = False) -> None:
        """The slips and the turning point; with `everything`, the other notable mistakes too."""
        mistakes = []
        for ball, (board, peg) in enumerate(zip(self.boards, self.moves, strict=False), 1):
            if deciding and ball == deciding.ball:
                mistakes.append(deciding)
            elif (everything or slip_kind(board, peg)) and (mistake := self._mistake(ball)):
                is_telling = mistake.proven and not mistake.was_hopeless
                mistakes += [mistake] * (is_telling or mistake.drop >= _NOTABLE_DROP)
        self._effort.check()
        self.mistakes, self.deciding = mistakes, deciding

    def _drop(self, ball: int) -> float:
        side, before, after = (
            self.boards[ball - 1].turn,
            self.evaluations[ball - 1],
            self.evaluations[ball],
        )
        if before is None or after is None or before.best == self.moves[ball - 1]:
            return 0
        return max(0, before.chance_of(side) - after.chance_of(side))

    def _mistake(self, ball: int) -> Mistake | None:
        """What was wrong with this ball, however slightly."""
        board, played, drop = self.boards[ball - 1], self.moves[ball - 1], self._drop(ball)
        side, after, kind = board.turn, self.evaluations[ball], slip_kind(board, played)
        if not kind and not drop:
            return None
        better, result = self._advice(ball)
        punishment: Pegs = ()
        if kind is not MistakeKind.MISSED_WIN and (kind or (after and after.is_lost_for(side))):
            punishment = self._play_out(self.boards[ball], side.other)
            kind = kind or loss_kind(self.boards[ball], punishment)
        elif not kind:
            let_go = result == "win" and after and after.proven
            kind = MistakeKind.WIN_LET_GO if let_go else MistakeKind.ESTIMATED_DROP
        mistake = Mistake(board, kind, played, better, result, drop, punishment)
        if not mistake.better_proven:
            return mistake
        rest = self._play_out(board.drop(better), side if result == "win" else None)
        return replace(mistake, better_pegs=(better, *rest))

    def _advice(self, ball: int) -> tuple[int, Result]:
        board, before = self.boards[ball - 1], self.evaluations[ball - 1]
        root = Root(Position.of(board))
        if root.position.winning_moves:
            return root.cell % 16, "win"
        result = before.result_for(board.turn) if before else "unknown"
        if before is None or before.best is None or result == "loss":
            root.deepen(self._effort.engine(_FIRST_ESTIMATE // 10))
            return root.cell % 16, result
        return before.best, "draw" if before.holds else result

    def _play_out(self, board: Board, winner: Side | None) -> Pegs:
        """Along the game itself as far as that is best play, since the player knows it."""
        known = {}
        for before, peg, after in zip(self.boards, self.moves, self.evaluations[1:], strict=False):
            if winner is not None and after and after.is_lost_for(winner.other):
                known[before] = peg
        return play_out(board, winner, self._effort, known=known)
