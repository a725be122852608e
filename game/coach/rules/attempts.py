"""Trying to solve a puzzle, or to find the move that one missed in a game."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Literal, NamedTuple

from game.ai.brain import Stop
from game.ai.search import races
from game.ai.search.budget import OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.solving import Result
from game.ai.worker import Job
from game.coach.rules.analysis import Analysis, Worth
from game.coach.rules.effort import Effort
from game.coach.rules.hints import Merit, Reason, reason_for
from game.coach.rules.mistakes import Mistake, slip_kind
from game.coach.rules.moves import DECISIVE, Motif, Move, Pegs, describe
from game.coach.rules.playback import Playback, frames_of
from game.coach.rules.puzzles import Course, Puzzle
from game.engine import Board

_JUDGING = 130_000  # nodes in the last round of a wrong try's analysis
_COMPARING = 32_000  # the same for each of the moves that an estimate compares it with
_AS_GOOD, _BETTER = 0.75, 0.4  # shares of what the advised move gains over the game's
_REPLY_SECONDS = 1.2

Goal = Result | Literal["only"]  # what the advised move achieves; "only" if all others lose


@dataclass(frozen=True)
class Task:
    board: Board
    course: Course
    win_in: int = 0  # if a win must be that fast
    goal: Goal = "draw"  # else what another move must achieve too
    wrong: Pegs = ()  # the move of the game, and its punishment

    @classmethod
    def of_puzzle(cls, puzzle: Puzzle) -> "Task":
        return cls(puzzle.board, puzzle.course, puzzle.win_in)

    @classmethod
    def of_mistake(cls, mistake: Mistake) -> "Task":
        wrong = (mistake.played, *mistake.punishment)
        return cls.instead_of(mistake.board, wrong, mistake.better, goal_of(mistake))

    @classmethod
    def instead_of(cls, board: Board, wrong: Pegs, better: int, goal: Goal) -> "Task":
        fours = tuple(peg for peg in board.legal_pegs if board.drop(peg).winner is not None)
        return cls(board, {(): fours or (better,)}, 1 if fours else 0, goal, wrong)

    def reason(self, board: Board, peg: int, moves_left: int) -> Reason:
        """What the rules show of a right move, or else what is proven of it."""
        reason = reason_for(board, peg, looks_ahead=False)
        if reason.move.motif in (Motif.FOUR, *DECISIVE):
            return reason
        if self.win_in:
            return Reason(Merit.FORCES_WIN, reason.move, moves_left)
        if reason.move.blocks or reason.merit in (Merit.ONLY_SAFE, Merit.PREVENTS):
            return reason
        proven = {"win": Merit.WINS, "draw": Merit.HOLDS if self.wrong else Merit.ONLY_DEFENCE}
        proven["only"] = Merit.ONLY_MOVE
        return Reason(proven[self.goal], reason.move) if self.goal in proven else reason


def goal_of(mistake: Mistake) -> Goal:
    return "only" if mistake.only_move and not mistake.better_proven else mistake.better_result


class Grade(Enum):
    RIGHT = auto()
    SLOWER = auto()  # wins, but not as fast as asked
    LOSES = auto()
    DRAWS = auto()  # where there was a win
    DEFENDED = auto()  # the reply stops a win as fast as asked; no more is known
    UNPROVEN = auto()  # not known to be as good as the coach's move
    LOSES_SLOWLY = auto()  # the review has proven it, but the proof is too long to show
    NEARLY = auto()  # by estimate better than the game's move, but not as good as the coach's
    AS_WEAK = auto()  # by estimate hardly better than the game's move


class Verdict(NamedTuple):
    grade: Grade
    pegs: Pegs  # the try, and what refutes it


def judge(task: Task, board: Board, moves_left: int, peg: int, stop: Stop) -> Verdict:
    """Judges a move that is not in the task's course."""
    if len(task.wrong) > 1 and task.wrong[0] == peg:
        return Verdict(Grade.LOSES, task.wrong)
    if task.goal == "loss" and not slip_kind(board, peg):  # there is only the slip to avoid
        return Verdict(Grade.RIGHT, (peg,))
    analysis = Analysis(board, [peg])
    analysis.run(stop, most=_JUDGING)
    worth = analysis.moves[0]
    if worth.result == "loss":
        return Verdict(Grade.LOSES, worth.line)
    if worth.result == "win":
        return Verdict(Grade.SLOWER if task.win_in else Grade.RIGHT, (peg,))
    if worth.result == "draw" and (task.win_in or task.goal == "win"):
        return Verdict(Grade.DRAWS, worth.line)
    if task.win_in:
        return Verdict(Grade.DEFENDED, _defence(board, worth, moves_left, stop))
    if task.goal == "only":
        return Verdict(Grade.LOSES_SLOWLY, (peg,))
    if task.goal == "unknown" and not slip_kind(board, task.wrong[0]):
        return Verdict(_by_estimate(task, peg, stop), (peg,))
    is_right = worth.result == "draw" or task.goal == "unknown"
    return Verdict(Grade.RIGHT if is_right else Grade.UNPROVEN, (peg,))


def _by_estimate(task: Task, peg: int, stop: Stop) -> Grade:
    """Where the try lies between the game's move and the coach's, all searched alike."""
    pegs = peg, task.wrong[0], task.course[()][0]
    analysis = Analysis(task.board, sorted(set(pegs)))
    analysis.run(stop, most=_COMPARING)
    tried, wrong, advised = map({it.peg: it.chance for it in analysis.moves}.__getitem__, pegs)
    wrong = 0 if len(task.wrong) > 1 else wrong  # then it is proven to lose
    if peg == task.wrong[0] or tried - wrong < _BETTER * (advised - wrong):
        return Grade.AS_WEAK
    return Grade.RIGHT if tried - wrong >= _AS_GOOD * (advised - wrong) else Grade.NEARLY


def _defence(board: Board, worth: Worth, moves_left: int, stop: Stop) -> Pegs:
    after, engine = board.drop(worth.peg), Effort(stop).engine(4 * _JUDGING)
    with suppress(OutOfBudgetError):
        for reply in (*worth.line[1:2], *after.legal_pegs):
            if not races.wins_within(engine, Position.of(after.drop(reply)), moves_left - 1):
                return worth.peg, reply
    return (worth.peg,)


class Attempt:
    """A right move is answered from the course. A wrong one is refuted, and then taken back."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.moves: list[Move] = []  # the right ones so far, and their replies
        self.verdict: Verdict | None = None  # on the try that is on show
        self.refutation: Playback | None = None
        self.reason: Reason | None = None  # of the hint that is on show
        self.solved = self.failed = self.helped = False
        self._job: Job[Verdict] | None = None
        self._waited = 0.0

    @property
    def board(self) -> Board:
        return self.moves[-1].after if self.moves else self.task.board

    @property
    def moves_left(self) -> int:
        return (self.task.win_in or 1) - (len(self.moves) + 1) // 2

    @property
    def takes_peg(self) -> bool:
        return not (self.solved or self.refutation or len(self.moves) % 2)

    @property
    def is_judging(self) -> bool:
        return self._job is not None

    @property
    def is_refuted(self) -> bool:
        """Whether the try on show is a failure. One that may be good too is not."""
        harmless = (Grade.SLOWER, Grade.UNPROVEN, Grade.NEARLY)
        return self.verdict is not None and self.verdict.grade not in harmless

    @property
    def hint(self) -> int | None:
        return self.reason.move.peg if self.reason else None

    @property
    def _next_pegs(self) -> Pegs:
        return self.task.course.get(tuple(move.peg for move in self.moves), ())

    def play(self, peg: int) -> None:
        if peg in self._next_pegs:
            self._advance(peg)
        else:
            self.refutation = Playback(frames_of(self.board, (peg,)))
            self._job = Job(partial(judge, self.task, self.board, self.moves_left, peg))

    def take_back(self) -> None:
        self.close()
        self.verdict = self.refutation = None

    def ask_hint(self) -> None:
        self.take_back()
        if self.takes_peg:
            self.reason = self.task.reason(self.board, self._next_pegs[0], self.moves_left)
            self.helped = True

    def tick(self, dt: float) -> None:
        if self._job and self._job.done:
            verdict, self._job = self._job.result(), None
            assert verdict
            self._hear(verdict)
        elif self.refutation:
            self.refutation.tick(dt)
        elif not self.solved and len(self.moves) % 2:
            self._waited += dt
            if self._waited >= _REPLY_SECONDS:
                self._advance(self._next_pegs[0])

    def close(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None

    def _hear(self, verdict: Verdict) -> None:
        if verdict.grade is Grade.RIGHT:
            self.refutation = None
            self._advance(verdict.pegs[0])
        else:
            self.verdict, self.refutation = verdict, Playback(frames_of(self.board, verdict.pegs))
            self.failed |= self.is_refuted

    def _advance(self, peg: int) -> None:
        self.moves.append(describe(self.board, peg))
        self.reason, self._waited, self.solved = None, 0.0, not self._next_pegs
