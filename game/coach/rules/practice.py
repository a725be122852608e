"""What to practise next: a puzzle, an old mistake, or what a loss calls for."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import filterfalse, islice
from random import Random
from typing import NamedTuple

from game.coach.rules.attempts import Goal, Task, goal_of
from game.coach.rules.causes import CauseKind, cause_of
from game.coach.rules.guessing import can_be_guessed
from game.coach.rules.mistakes import Mistake, MistakeKind
from game.coach.rules.moves import Motif, Pegs, describe_all
from game.coach.rules.puzzles import DEFENCE, Puzzle, all_puzzles, pack, unpack
from game.coach.rules.training import Repeat, Training
from game.engine import Board, LineKind

# A newcomer's first puzzles are the emptiest of so many easiest: wins in 1, or those of a topic.
_WARM_UP, _EASIEST = 3, 60
_CHOICE = 12  # the next puzzle is one of so many nearest to the rating
_OPENING = 10  # balls
_RISING = (LineKind.RISING_ROW, LineKind.RISING_COLUMN, LineKind.CORNER_TO_CORNER)
_ON_LAYER_3 = (
    CauseKind.THREAT_ALLOWED,
    CauseKind.THREAT_CANCELLED,
    CauseKind.THREAT_MISSED,
    CauseKind.LAYER_3_OPENED,
    CauseKind.LAYER_3_LEFT,
)
_GOALS: tuple[Goal, ...] = ("win", "draw", "unknown", "only")


Topic = str | int | None  # a theme, the length of a win, or any puzzle


class Remedy(NamedTuple):
    lesson: str  # its id
    theme: str  # of puzzles


@cache
def puzzles_on(topic: Topic) -> list[Puzzle]:
    return [it for it in all_puzzles() if topic in (None, it.win_in, *it.themes)]


def next_puzzle(
    training: Training, seen: Collection[str], rng: Random, topic: Topic = None
) -> Puzzle:
    """Picks a puzzle near the player's rating. One that was seen comes only if all were."""
    recent = set(training.recent)

    def distance(puzzle: Puzzle) -> tuple[bool, bool, int]:
        return puzzle.id in recent, puzzle.id in seen, abs(puzzle.rating - training.rating)

    puzzles = puzzles_on(topic)
    if max(training.rated, len(seen)) < _WARM_UP:
        easiest = sorted(puzzles if topic else puzzles_on(1), key=lambda it: it.rating)[:_EASIEST]
        puzzles = _fair(sorted(easiest, key=lambda it: it.board.ball_count))
    nearest = _fair(sorted(puzzles, key=distance))
    return rng.choice([p for p in nearest if distance(p)[:2] == distance(nearest[0])[:2]])


def _fair(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """The first few that cannot be guessed."""
    return list(islice(filterfalse(can_be_guessed, puzzles), _CHOICE))


def repeats_of(moves: Pegs, mistakes: Iterable[Mistake], today: int) -> list[Repeat]:
    """Turns the mistakes that can be retried into tasks that are due today."""
    return [
        Repeat(
            pack(moves[: mistake.ball - 1]),
            pack((mistake.played, *mistake.punishment)),
            pack((mistake.better,)),
            goal_of(mistake),
            today,
        )
        for mistake in mistakes
        if mistake.can_be_retried and mistake.better_result != "loss"
    ]


def task_of(repeat: Repeat) -> Task | None:
    """Makes the task of a stored mistake; None if what was stored makes no sense."""
    try:
        board, wrong = Board.after(unpack(repeat.moves)), unpack(repeat.wrong)
        (better,) = unpack(repeat.better)
        describe_all(board, wrong), board.drop(better)
        return Task.instead_of(board, wrong, better, _GOALS[_GOALS.index(repeat.goal)])
    except ValueError:
        return None


def remedy_for(mistake: Mistake) -> Remedy:
    if mistake.is_slip:
        kind = mistake.lines[0].kind
        if kind in _RISING:
            return Remedy("rising-lines", kind.name.lower())
        if mistake.kind is MistakeKind.MISSED_WIN:
            return Remedy("straight-lines", kind.name.lower())
        return Remedy("defence", DEFENCE)
    theme = mistake.decisive.motif.value if mistake.decisive else DEFENCE
    if mistake.kind is MistakeKind.NO_SAFE_MOVE:
        return Remedy("counting", theme)
    if (cause := cause_of(mistake)) and cause.kind in _ON_LAYER_3:
        return Remedy("threat-count" if mistake.side else "layer-three", Motif.ZUGZWANG.value)
    return Remedy("openings" if mistake.ball <= _OPENING else "defending", theme)
