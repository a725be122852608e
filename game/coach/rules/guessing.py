"""Whether luck alone would solve a puzzle too often for it to be scored or rated."""

from functools import lru_cache

from game.ai.search.position import Position
from game.coach.rules.puzzles import Puzzle, PuzzleKind

_ODDS = 4  # one hit in so many guesses is too many


def candidates(puzzle: Puzzle) -> int:
    """How many first moves somebody guesses among: those that do not lose at once."""
    position = Position.of(puzzle.board)
    safe = (position.safe_moves | position.winning_moves).bit_count()
    # Where the whole task is to see the one block, whoever does not see it guesses among all pegs.
    is_block = puzzle.kind is PuzzleKind.DEFENCE and safe == 1
    return position.playable.bit_count() if is_block else safe


@lru_cache(maxsize=4096)
def can_be_guessed(puzzle: Puzzle) -> bool:
    """Whether a guess at the first move is right one time in four, or more often."""
    return _ODDS * len(puzzle.solutions) >= candidates(puzzle)
