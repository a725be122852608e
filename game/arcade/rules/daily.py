"""The puzzle of a date, and streaks of days on which it was solved."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from game.arcade.rules.runs import Day
from game.coach.rules.puzzles import Puzzle, all_puzzles
from game.resources import asset


@lru_cache(maxsize=8)
def puzzle_of(day: int) -> Puzzle:
    """The puzzle of a date's ordinal, from the latest calendar that has begun by then.

    A calendar names its puzzles, so new puzzles change no date's. At its end it repeats.
    """
    parts = asset("daily.txt").read_text(encoding="ascii").split("from")[1:]
    calendars = {day_of(first): ids for first, *ids in map(str.split, parts)}
    first = max(it for it in calendars if it <= day)
    wanted = calendars[first][(day - first) % len(calendars[first])]
    return next(puzzle for puzzle in all_puzzles() if puzzle.id == wanted)


def day_of(at: str) -> int:
    return datetime.fromisoformat(at).toordinal()


class Streaks(NamedTuple):
    current: int  # which lasts to the end of the day after its last
    best: int


def streaks(days: Iterable[Day], now: str) -> Streaks:
    """Counts them anew from the solved days, so a clock that was once wrong costs nothing."""
    solved = {day.day: day for day in days if day.solved_at and not day.is_late}
    rows: list[list[Day]] = []
    for _ordinal, day in sorted(solved.items()):
        if not (rows and _follows(rows[-1][-1], day.day, day.solved_at)):
            rows.append([])
        rows[-1].append(day)
    today = day_of(now)
    # After a journey west, a streak may begin on a date that has not come yet.
    running = (row for row in rows if row[0].day <= today + 1 and _follows(row[-1], today, now))
    return Streaks(max(map(len, running), default=0), max(map(len, rows), default=0))


def _follows(earlier: Day, day: int, at: str) -> bool:
    """Whether no date lies between the two, in the time zone of the one or of the other."""
    if day - earlier.day <= 1:
        return True
    try:
        then, now = map(datetime.fromisoformat, (earlier.solved_at, at))
        gaps = (
            now.astimezone(then.tzinfo).toordinal() - earlier.day,
            day - then.astimezone(now.tzinfo).toordinal(),
        )
    except (ValueError, OverflowError):  # an edited file
        return False
    return min(gaps) <= 1
