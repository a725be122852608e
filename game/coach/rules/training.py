"""What a profile keeps of a player's training: the puzzle rating, and own mistakes to repeat."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

INTERVALS = (1, 3, 7, 21)  # days until a mistake comes back, after each success in a row
MAX_REPEATS = 200
_RECENT = 100
_LOWEST, _HIGHEST = 300, 3000


class Repeat(Struct, frozen=True):
    """A mistake of the player's. Pegs are hexadecimal digits, and days are ordinals."""

    moves: str  # that lead to the position
    wrong: str  # the move that was played, and its punishment
    better: str
    goal: str  # what `better` achieves: an attempt's `Goal`
    due: int | None  # None once it is learnt; it stays so that a review does not add it again
    streak: int = 0


class Training(Struct, frozen=True):
    rating: int = 700
    rated: int = 0  # how many puzzles have counted
    recent: tuple[str, ...] = ()  # the ids of the latest of them
    repeats: tuple[Repeat, ...] = ()

    def after_puzzle(self, puzzle_id: str, puzzle_rating: int, solved: bool) -> Training:
        """An Elo step, larger while little is known. A recent puzzle does not count again."""
        if puzzle_id in self.recent:
            return self
        expected = 1 / (1 + 10 ** ((puzzle_rating - self.rating) / 400))
        step = round(max(32, 128 - 6 * self.rated) * (solved - expected))
        rating = min(_HIGHEST, max(_LOWEST, self.rating + step))
        recent = (*self.recent, puzzle_id)[-_RECENT:]
        return replace(self, rating=rating, rated=self.rated + 1, recent=recent)

    def with_repeats(self, repeats: Iterable[Repeat]) -> Training:
        """Adds mistakes. Known ones keep only their schedule. The learnt and oldest make room."""
        known = {repeat.moves: repeat for repeat in self.repeats}
        for repeat in repeats:
            old = known.get(repeat.moves, repeat)
            known[repeat.moves] = replace(repeat, due=old.due, streak=old.streak)
        kept = sorted(known.values(), key=lambda repeat: repeat.due is not None)
        return replace(self, repeats=tuple(kept[-MAX_REPEATS:]))

    def due(self, today: int) -> list[Repeat]:
        """The longest overdue first. A date too far ahead comes from a clock that was wrong."""
        waiting = range(today + 1, today + INTERVALS[-1] + 1)
        due = (r for r in self.repeats if r.due is not None and r.due not in waiting)
        return sorted(due, key=lambda repeat: repeat.due or 0)

    def after_repeat(self, moves: str, solved: bool, today: int) -> Training:
        def moved_on(repeat: Repeat) -> Repeat:
            if not solved:
                return replace(repeat, due=today + INTERVALS[0], streak=0)
            is_learnt = not 0 <= repeat.streak < len(INTERVALS)
            due = None if is_learnt else today + INTERVALS[repeat.streak]
            return replace(repeat, due=due, streak=repeat.streak + 1)

        repeats = (moved_on(r) if r.moves == moves else r for r in self.repeats)
        return replace(self, repeats=tuple(repeats))
