"""The coach and the saves: kept reviews, the puzzle rating, and mistakes that come back."""

from datetime import date
from functools import partial
from random import Random

from game.coach.progress import change_training, mark_done, mark_seen, progress_of
from game.coach.reports import keep_review, restore_review, side_of
from game.coach.rules.attempts import Attempt, Task
from game.coach.rules.debrief import Debrief
from game.coach.rules.guessing import can_be_guessed
from game.coach.rules.practice import Topic, next_puzzle, repeats_of, task_of
from game.coach.rules.puzzles import Puzzle
from game.coach.rules.review import Review
from game.coach.rules.training import Repeat, Training
from game.engine import InputError
from game.engine.match import Match
from game.i18n import _
from game.play.saves import Saves
from game.store.players import GUEST

OWN_MISTAKES = "own_mistakes"  # a topic


def open_debrief(saves: Saves, match: Match, *, unlocked: bool) -> Debrief:
    """Opens a game's review. If `fair_play` has `unlocked` it, a kept one is shown at once."""
    review, player = Review.of(match), side_of(match, saves.player)
    here = [match.side_of(seat) for seat in match.humans]
    if player is not None and match.setup.terms.remote:
        here = [player]

    def keep(review: Review) -> None:
        for seat in match.humans if match.was_played else ():
            side, person = match.side_of(seat), match.setup.seats[seat]
            if side is player or not (person.guest or match.setup.terms.remote):
                own = (mistake for mistake in review.mistakes if mistake.side is side)
                repeats = repeats_of(review.moves, own, _today(saves))
                name = saves.player if side is player else person.name
                if repeats and (name == GUEST or saves.players.find(name)):
                    change_training(saves, name, partial(Training.with_repeats, repeats=repeats))
        if review.done:
            keep_review(saves, review)

    if unlocked:
        restore_review(saves, review)
    return Debrief(review, here, keep)


def _today(saves: Saves) -> int:
    return date.fromisoformat(saves.now()[:10]).toordinal()


def due_mistakes(saves: Saves) -> list[tuple[Repeat, Task]]:
    due = progress_of(saves).training.due(_today(saves))
    return [(repeat, task) for repeat in due if (task := task_of(repeat))]


class Trainer:
    """One puzzle after another, for the current player. Only the first go at each counts."""

    attempt: Attempt
    puzzle: Puzzle | None  # None for an own mistake
    is_rated: bool  # not if it can be guessed, or its solution has been seen
    gain: int  # in the rating, by this puzzle
    due: int  # own mistakes
    _repeat: Repeat | None
    _counted: bool

    def __init__(self, saves: Saves, rng: Random, topic: Topic, first: Puzzle | None) -> None:
        self._saves, self._rng, self.topic = saves, rng, topic
        self._begin(first)

    @property
    def has_next(self) -> bool:
        return self.topic != OWN_MISTAKES or self.due > (not self._counted)

    @property
    def is_rating_at_stake(self) -> bool:
        return self.is_rated and not self._counted

    def next(self) -> None:
        self.attempt.close()
        self._begin(None, self._repeat)

    def again(self) -> None:
        self.attempt.close()
        self.attempt = Attempt(self.attempt.task)

    def tick(self, dt: float) -> None:
        self.attempt.tick(dt)
        with self._saves.folder.together():
            self._count()

    def _count(self) -> None:
        attempt, saves, name = self.attempt, self._saves, self._saves.player
        is_clean = attempt.solved and not (attempt.failed or attempt.helped)
        if is_clean and self.puzzle and self.puzzle.id not in progress_of(saves).puzzles:
            mark_done(saves, "puzzle", self.puzzle.id)
        if self._counted or not (attempt.solved or attempt.failed or attempt.helped):
            return
        self._counted, puzzle, repeat, today = True, self.puzzle, self._repeat, _today(saves)
        before = progress_of(saves).training.rating
        if puzzle:
            mark_seen(saves, puzzle.id)
        if puzzle and self.is_rated:
            change_training(
                saves, name, lambda t: t.after_puzzle(puzzle.id, puzzle.rating, is_clean)
            )
        elif repeat:
            change_training(saves, name, lambda t: t.after_repeat(repeat.moves, is_clean, today))
            self.due -= 1
        self.gain = progress_of(saves).training.rating - before

    def _begin(self, puzzle: Puzzle | None, skipped: Repeat | None = None) -> None:
        if self.topic == OWN_MISTAKES:
            if not (due := due_mistakes(self._saves)):  # another window has done them
                raise InputError(_("That is all for today"))
            repeats = [repeat for repeat, _task in due]
            index = (repeats.index(skipped) + 1) % len(due) if skipped in repeats else 0
            (self._repeat, task), self.due = due[index], len(due)
        else:
            progress = progress_of(self._saves)
            puzzle = puzzle or next_puzzle(progress.training, progress.seen, self._rng, self.topic)
            self._repeat, task, self.due = None, Task.of_puzzle(puzzle), 0
        self.puzzle, self.attempt, self.gain, self._counted = puzzle, Attempt(task), 0, False
        seen = progress_of(self._saves).seen
        self.is_rated = puzzle is not None and puzzle.id not in seen and not can_be_guessed(puzzle)
