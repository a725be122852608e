"""Rush: wins to find, each a little harder, until the time is up or three were missed."""

from functools import cache
from itertools import filterfalse, islice
from random import Random

from game.arcade.rules.runs import Answer, Rush
from game.coach.rules.guessing import can_be_guessed
from game.coach.rules.moves import Pegs
from game.coach.rules.puzzles import Puzzle, load_puzzles, unpack
from game.i18n import _

SECONDS = 180.0
MISSES = 3
MOVE_POINTS = 100  # for each move of a solved puzzle's win

_FIRST_RATING, _RATING_STEP = 560, 45
_CROWDING = 5  # rating points against each ball, as a full cube is slow to read
_CHOICE = 40  # among so many puzzles that fit best


@cache
def _puzzles() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for puzzle in load_puzzles()}


def is_on_course(puzzle: Puzzle, pegs: Pegs) -> bool:
    return all(peg in puzzle.course.get(pegs[:n], ()) for n, peg in enumerate(pegs))


def is_solved(answer: Answer) -> bool:
    puzzle, pegs = _puzzles().get(answer.puzzle), unpack(answer.pegs)
    return puzzle is not None and is_on_course(puzzle, pegs) and pegs not in puzzle.course


def points(rush: Rush) -> int:
    return sum(MOVE_POINTS * _puzzles()[it.puzzle].win_in for it in rush.answers if is_solved(it))


def missed(rush: Rush) -> list[Puzzle]:
    known = (it for it in rush.answers if it.puzzle in _puzzles())
    return [_puzzles()[it.puzzle] for it in known if not is_solved(it)]


def is_over(rush: Rush) -> bool:
    return rush.seconds >= SECONDS or len(missed(rush)) >= MISSES


def next_puzzle(rush: Rush) -> Puzzle:
    """Picks by the rush's id and answers, so that leaving and coming back brings no other."""
    solved = sum(map(is_solved, rush.answers))
    rating, longest = _FIRST_RATING + _RATING_STEP * solved, 1 + solved // 2
    seen = {answer.puzzle for answer in rush.answers}
    unseen = (it for it in _puzzles().values() if it.id not in seen and it.win_in <= longest)
    fitting = sorted(
        unseen, key=lambda it: abs(it.rating - rating) + _CROWDING * len(it.packed_moves)
    )
    choice = list(islice(filterfalse(can_be_guessed, fitting), _CHOICE))
    return Random(f"{rush.id} {len(rush.answers)}").choice(choice)


def fault_in(rush: Rush, score: int) -> str | None:
    """Why its answers do not bear the score out; None if they do."""
    before_last = Rush(rush.id, rush.name, rush.answers[:-1])
    has_repeats = len({answer.puzzle for answer in rush.answers}) < len(rush.answers)
    if has_repeats or is_over(before_last) or rush.seconds > SECONDS:
        return _("the run breaks the rules")
    return None if points(rush) == score else _("the run scores {score}").format(score=points(rush))
