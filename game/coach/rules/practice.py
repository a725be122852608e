"""What to practise next: a puzzle, an old mistake, or what a loss calls for."""

from collections.abc import Collection, Iterable
from functools import cache
from random import Random
from typing import NamedTuple

from game.ai.search.solving import Result
from game.coach.rules.attempts import Task
from game.coach.rules.mistakes import Mistake, MistakeKind
from game.coach.rules.moves import Pegs, describe_all
from game.coach.rules.puzzles import DEFENCE, Puzzle, all_puzzles, pack, unpack
from game.coach.rules.training import Repeat, Training
from game.engine import Board, LineKind

_WARM_UP = 3  # a newcomer's first puzzles are among the easiest wins in 1
_CHOICE = 12  # the next puzzle is one of so many nearest to the rating
_OPENING = 10  # balls
_RISING = (LineKind.RISING_ROW, LineKind.RISING_COLUMN, LineKind.CORNER_TO_CORNER)
_GOALS: tuple[Result, ...] = ("win", "draw", "unknown")


Topic = str | int | None  # a theme, the length of a win, or any puzzle


class Remedy(NamedTuple):
    lesson: str  # its id
    theme: str  # of puzzles


@cache
def puzzles_on(topic: Topic) -> list[Puzzle]:
    return [it for it in all_puzzles() if topic in (None, it.win_in, *it.themes)]


def next_puzzle(
    training: Training, solved: Collection[str], rng: Random, topic: Topic = None
) -> Puzzle:
    """Near the player's rating. One that was solved or tried lately comes only if all were."""
    recent = set(training.recent)

    def distance(puzzle: Puzzle) -> tuple[bool, bool, int]:
        return puzzle.id in recent, puzzle.id in solved, abs(puzzle.rating - training.rating)

    puzzles = puzzles_on(topic)
    if topic is None and max(training.rated, len(solved)) < _WARM_UP:
        puzzles = sorted(puzzles_on(1), key=lambda it: it.rating)[:_CHOICE]
    nearest = sorted(puzzles, key=distance)[:_CHOICE]
    return rng.choice([p for p in nearest if distance(p)[:2] == distance(nearest[0])[:2]])


def repeats_of(moves: Pegs, mistakes: Iterable[Mistake], today: int) -> list[Repeat]:
    """Those with an answer beyond doubt."""
    return [
        Repeat(
            pack(moves[: mistake.ball - 1]),
            pack((mistake.played, *mistake.punishment)),
            pack((mistake.better,)),
            mistake.better_result,
            today,
        )
        for mistake in mistakes
        if mistake.can_be_retried and mistake.better_result != "loss"
    ]


def task_of(repeat: Repeat) -> Task | None:
    """None if what was stored makes no sense."""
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
    return Remedy("openings" if mistake.ball <= _OPENING else "defending", theme)
