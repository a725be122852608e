"""Working through the lessons, step by step."""

from game.coach.rules.lessons import LESSONS, Lesson, Step
from game.engine import peg_name

_REPLY_SECONDS, _WRONG_SECONDS = 0.7, 1.0


class LessonRun:
    """One step of one lesson. A wrong try is marked for a moment, and not played."""

    def __init__(self, lesson_number: int, step_number: int = 0) -> None:
        self.lesson_number, self.step_number = lesson_number, step_number
        self.board = self.step.board
        self.last: int | None = None  # cell
        self.wrong: int | None = None  # cell
        self.solved = self.failed = self.found_other_win = self.shows_move = False
        self._reply: int | None = None
        self._wait = 0.0

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.lesson_number]

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.step_number]

    @property
    def is_last_step(self) -> bool:
        return self.step_number == len(self.lesson.steps) - 1

    def play(self, peg: int) -> None:
        self.found_other_win = peg_name(peg) == self.step.other_win
        self.solved = peg in self.step.right_pegs
        self.failed = not (self.solved or self.found_other_win)
        self.wrong = self.board.landing(peg) if self.failed else None
        self._wait = _REPLY_SECONDS if self.solved else _WRONG_SECONDS
        if self.solved:
            self._drop(peg)
            self._reply = self.step.reply_to(peg)

    def tick(self, dt: float) -> None:
        self._wait -= dt
        if self._wait <= 0:
            if self._reply is not None:
                self._drop(self._reply)
            self._reply = self.wrong = None

    def _drop(self, peg: int) -> None:
        self.last, self.board = self.board.landing(peg), self.board.drop(peg)
