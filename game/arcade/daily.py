"""The daily puzzle as it is played. Every wrong try, hint and solution is saved."""

from msgspec.structs import replace

from game.arcade.rules import daily
from game.arcade.rules.runs import Day
from game.arcade.saved import days_of, keep_day
from game.coach.progress import mark_seen
from game.coach.rules.attempts import Attempt, Task
from game.play.saves import Saves


class Daily:
    """The current player's go at the puzzle of today, or of a past day, until it is solved."""

    def __init__(self, saves: Saves, day: int | None = None) -> None:
        self._saves, self.today = saves, daily.day_of(saves.now())
        day = day or self.today
        days = {it.day: it for it in days_of(saves, saves.player)}
        self.day = days.get(day, Day(saves.player, day))
        if not self.day.solved_at:  # a puzzle that was opened on its day may be finished at night
            self.day = replace(self.day, is_late=day < self.today)
        self.puzzle = daily.puzzle_of(day)
        self.attempt = Attempt(Task.of_puzzle(self.puzzle))
        self._was_refuted = False
        self._look_back()

    def again(self) -> None:
        self.attempt.close()
        self.attempt = Attempt(self.attempt.task)

    def tick(self, dt: float) -> None:
        attempt, day = self.attempt, self.day
        attempt.tick(dt)
        has_missed, self._was_refuted = attempt.is_refuted > self._was_refuted, attempt.is_refuted
        if not day.solved_at and (has_missed or attempt.solved or attempt.helped > day.helped):
            self.day = replace(
                day,
                misses=day.misses + has_missed,
                helped=day.helped or attempt.helped,
                solved_at=self._saves.now() if attempt.solved else "",
            )
            with self._saves.folder.together():
                keep_day(self._saves, self.day)
                mark_seen(self._saves, self.puzzle.id)
            self._look_back()

    def _look_back(self) -> None:
        days = days_of(self._saves, self.day.name)
        self.streaks = daily.streaks(days, self._saves.now())
        self.solved_days = {day.day: day for day in days if day.solved_at}
