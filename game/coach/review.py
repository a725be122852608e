"""A game looked through from its end: winning chances, mistakes, and the one that decided it."""

from collections.abc import Sequence
from itertools import accumulate

from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.coach.mistakes import Mistake, MistakeKind, find_mistake
from game.coach.points import Point, Sequel, final_point, judge, try_to_hold, worth_proving
from game.engine import Board, Side
from game.engine.match import Match

__all__ = ["Mistake", "MistakeKind", "Point", "Review"]

# Seconds. The first three come before the deciding mistake is known.
_PROVING_THE_LOSS = 1.8
_LAST_DOUBT = 0.25  # for the position at which the proof gives out
_FIRST_ESTIMATES = 0.6
_TRIAL = 3.0  # for refuting one move that would be advised
_ALL_TRIALS = 8.0
_MORE_PROOFS = 3.0  # if the trials leave as much
_BETTER_ESTIMATES = 4.0

_NOTABLE_DROP = 0.2


class Review:
    """`run` fills the attributes. Another thread may read them meanwhile."""

    def __init__(self, moves: Sequence[int], loser: Side | None = None, pace: float = 1.0) -> None:
        """`loser` is for a resigned game. `pace` multiplies the time that the review takes."""
        self.moves = tuple(moves)
        self._boards = list(accumulate(moves, Board.drop, initial=Board()))
        winner = self._boards[-1].winner
        self.loser = loser if winner is None else winner.other
        self._pace = pace
        self.points: list[Point | None] = [None] * len(self._boards)  # by the number of balls
        self.mistakes: list[Mistake] = []
        self.deciding: Mistake | None = None  # only a game with a loser has one
        self.deciding_known = False
        self.deciding_final = False  # until then it may give way to an earlier one
        self.progress = 0.0
        self.done = False

    @classmethod
    def of(cls, match: Match) -> "Review":
        return cls(match.moves, None if match.winner is None else match.side_of(1 - match.winner))

    @property
    def signs(self) -> dict[int, str]:
        """The mistakes by ball, marked as in chess."""
        return {m.ball: "??" if m == self.deciding else "?" for m in self.mistakes}

    def run(self, stop: Stop) -> None:
        """Returns early, and not `done`, if it is stopped."""
        proving = Budget(stop, _PROVING_THE_LOSS * self._pace)
        self._announce(self._find_deciding(len(self.moves), proving), stop)
        trials = Budget(stop, _ALL_TRIALS * self._pace)
        self._try_the_deciding_advice(trials)
        if stop.is_set():
            return
        deciding, self.deciding_final = self.deciding, True
        # The deciding mistake may be on the screen already, so its two points stay as they are.
        settled = (deciding.ball - 1, deciding.ball) if deciding else ()
        doubtful = [
            balls
            for balls, point in enumerate(self.points)
            if not (point and point.proven) and balls not in settled
        ]
        # Where the proof of the loss has given out, earlier positions are harder still.
        provable = deciding is None or deciding.better_proven
        proving = Budget(stop, provable * min(_MORE_PROOFS * self._pace, trials.seconds_left))
        seconds = _BETTER_ESTIMATES * self._pace / max(30, len(doubtful))
        for number, balls in enumerate(reversed(doubtful), 1):
            self._judge(balls, proving.share(0.5), seconds)
            if balls < len(self.moves):
                self._try_the_advice(balls + 1, trials)
            if stop.is_set():
                return
            self.progress = 0.3 + 0.7 * number / len(doubtful)
        self.mistakes = [
            deciding if deciding and mistake.ball == deciding.ball else mistake
            for mistake in self._all_mistakes()
            if mistake.drop >= _NOTABLE_DROP
            or (mistake.proven and not mistake.was_hopeless)
            or mistake.ball in settled[1:]
        ]
        self.progress, self.done = 1.0, True

    def _announce(self, deciding: Mistake | None, stop: Stop) -> None:
        if not stop.is_set():
            self.deciding, self.mistakes = deciding, [deciding] if deciding else []
            self.deciding_known = True

    def _try_the_deciding_advice(self, trials: Budget) -> None:
        """If every other move loses too, an earlier ball decided the game."""
        stop = trials.stop
        while (mistake := self.deciding) and mistake.is_in_doubt:
            self._sketch(mistake.ball, stop)
            if not self._try_the_advice(mistake.ball, trials):
                return
            if confirmed := self._mistake(mistake.ball):
                self._announce(confirmed, stop)
                return
            self._announce(self._find_deciding(mistake.ball - 2, Budget(stop, 0)), stop)

    def _try_the_advice(self, ball: int, trials: Budget) -> bool:
        """Whether this ball is a mistake in doubt, and there was time to judge it again."""
        board, mistake = self._boards[ball - 1], self._mistake(ball)
        if not (mistake and mistake.is_in_doubt and (after := self.points[ball])):
            return False
        if trials.seconds_left <= 0 or not worth_proving(board, mistake.drop, trials):
            return False
        point = try_to_hold(board, Sequel(mistake.played, after), trials, _TRIAL * self._pace)
        if not trials.stop.is_set():
            self.points[ball - 1] = point
        return not trials.stop.is_set()

    def _find_deciding(self, last: int, proving: Budget) -> Mistake | None:
        """The loser's move from which the game stays proven lost, else the largest drop."""
        for balls in reversed(range(last + 1)):
            point = self._judge(balls, proving, _LAST_DOUBT * self._pace)
            if self.loser is None or not point.is_lost_for(self.loser):
                break
        if self.loser is None:
            return None
        if self._stays_lost(balls + 1) and (mistake := self._mistake(balls + 1)):
            return mistake
        self._sketch(balls, proving.stop)
        own = [m for m in self._all_mistakes() if self._boards[m.ball - 1].turn is self.loser]
        return max(own, key=lambda mistake: mistake.drop, default=None)

    def _sketch(self, balls: int, stop: Stop) -> None:
        """Quick estimates for the positions before this one that have none."""
        for earlier in reversed(range(balls)):
            if self.points[earlier] is None:
                self._judge(earlier, Budget(stop, 0), _FIRST_ESTIMATES * self._pace / balls)

    def _judge(self, balls: int, proving: Budget, seconds: float) -> Point:
        board = self._boards[balls]
        after = self.points[balls + 1] if balls < len(self.moves) else None
        if board.is_over:
            point = final_point(board)
        else:
            point = judge(board, after and Sequel(self.moves[balls], after), proving, seconds)
        if not proving.stop.is_set():
            self.points[balls] = point
            self.progress = max(self.progress, 0.3 * (1 - balls / len(self._boards)))
        return point

    def _stays_lost(self, balls: int) -> bool:
        """Whether the loser's game is proven lost with so many balls and ever after."""
        loser, rest = self.loser, self.points[balls:]
        return loser is not None and bool(rest) and all(p and p.is_lost_for(loser) for p in rest)

    def _mistake(self, ball: int) -> Mistake | None:
        before, after = self.points[ball - 1], self.points[ball]
        if before is None or after is None:
            return None
        boards = self._boards[ball - 1 :]
        return find_mistake(boards, self.moves[ball - 1], before, after, self._stays_lost(ball))

    def _all_mistakes(self) -> list[Mistake]:
        return [m for ball in range(1, len(self._boards)) if (m := self._mistake(ball))]
