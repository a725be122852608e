"""A rush as it is played. Every answer is saved, and the clock every few seconds."""

from msgspec.structs import replace

from game.arcade.rules import rush
from game.arcade.rules.runs import Answer, Contest, Rush
from game.arcade.saved import keep_rush, open_rush
from game.coach.progress import mark_seen
from game.coach.rules.moves import Move, Pegs, describe
from game.coach.rules.puzzles import Puzzle, pack
from game.engine import Board
from game.highscore.lists import Entry
from game.play.journals import new_key
from game.play.saves import Saves

# The clock stands for these, in seconds: before a reply, and while an outcome is on show.
_REPLY, _SOLVED, _MISSED = 0.5, 0.9, 1.6
_CLOCK_SAVE = 5.0


class Rushing:
    """The current player's open rush, or a new one."""

    puzzle: Puzzle
    moves: list[Move]
    outcome: bool | None  # whether the puzzle on show was solved; None while it is open

    def __init__(self, saves: Saves) -> None:
        self._saves, self._name = saves, saves.player_name(0)
        self._rush = open_rush(saves) or Rush(new_key(), saves.player)
        self.id, self._seconds = self._rush.id, self._rush.seconds
        self._wait = 0.0
        self._keep()
        self._deal()

    @property
    def board(self) -> Board:
        return self.moves[-1].after if self.moves else self.puzzle.board

    @property
    def seconds_left(self) -> float:
        return rush.SECONDS - self._seconds

    @property
    def takes_peg(self) -> bool:
        return not (self.is_over or self._wait)

    @property
    def is_finished(self) -> bool:
        """Whether it is over, and the last outcome has been shown."""
        return self.is_over and not self._wait

    @property
    def right_pegs(self) -> Pegs:
        """The pegs that are right now; after a miss, those that would have been."""
        return self.puzzle.course.get(self._pegs[:-1] if self.outcome is False else self._pegs, ())

    @property
    def _pegs(self) -> Pegs:
        return tuple(move.peg for move in self.moves)

    def play(self, peg: int) -> None:
        if not self.takes_peg:
            return
        is_right = peg in self.right_pegs
        self.moves.append(describe(self.board, peg))
        self._wait = _REPLY
        if not (is_right and self.right_pegs):
            self.outcome, self._wait = is_right, _SOLVED if is_right else _MISSED
            self._keep(Answer(self.puzzle.id, pack(self._pegs)))

    def tick(self, dt: float) -> None:
        """Lets time pass. Call it only while the position can be seen."""
        if self._wait:
            self._wait = max(0.0, self._wait - dt)
            if not self._wait and self.outcome is None:
                self.moves.append(describe(self.board, self.right_pegs[0]))
            elif not (self._wait or self.is_over):
                self._deal()
        elif not self.is_over:
            self._seconds = min(rush.SECONDS, self._seconds + dt)
            if not self.seconds_left or self._seconds - self._rush.seconds >= _CLOCK_SAVE:
                self._keep()

    def give_up(self) -> None:
        self._seconds = rush.SECONDS
        self._keep()

    def close(self) -> None:
        self._keep()

    def _deal(self) -> None:
        self.puzzle, self.moves, self.outcome = rush.next_puzzle(self._rush), [], None

    def _keep(self, *answers: Answer) -> None:
        saves, all_ = self._saves, self._rush.answers + answers
        self._rush = now = replace(self._rush, answers=all_, seconds=round(self._seconds, 3))
        self.outcomes = tuple(map(rush.is_solved, all_))
        self.points, self.missed = rush.points(now), rush.missed(now)
        self.is_over = rush.is_over(now)
        with saves.folder.together():
            keep_rush(saves, now)
            for answer in answers:
                mark_seen(saves, answer.puzzle)
            if self.is_over:
                saves.scores.enter(
                    Contest.RUSH, Entry(self.id, self._name, self.points, saves.now())
                )
