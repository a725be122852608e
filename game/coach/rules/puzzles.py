"""The puzzles of assets/puzzles.tsv.

Each comes with its whole course: every fastest win at every step, and a toughest defence to each.
So the right moves need no search.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

from game.coach.rules.moves import DECISIVE, Move, Pegs, describe_all
from game.engine import Board, LineKind
from game.engine.symmetry import canonical
from game.resources import asset

MAX_WIN_IN = 7
DEFENCE = "defence"
LINE_THEMES = tuple(kind.name.lower() for kind in LineKind)
THEMES = (*LINE_THEMES, *(motif.value for motif in DECISIVE), DEFENCE)

# After each sequence of moves from the puzzle's position: the right pegs, or the one reply.
Course = Mapping[Pegs, Pegs]


class PuzzleKind(StrEnum):
    WIN = "win"  # make four within `win_in` moves
    DEFENCE = "defence"  # find the only move that does not lose


@dataclass(frozen=True)
class Puzzle:
    """A row of the file. Pegs stay hexadecimal digits until they are needed, so loading is fast."""

    id: str
    kind: PuzzleKind
    rating: int
    win_in: int  # the winner's own moves; 0 for a defence
    themes: tuple[str, ...]  # the main one first
    packed_moves: str
    packed_course: str

    @property
    def theme(self) -> str:
        return self.themes[0]

    @property
    def moves(self) -> Pegs:
        return unpack(self.packed_moves)

    @cached_property
    def board(self) -> Board:
        return Board.after(self.moves)

    @cached_property
    def course(self) -> Course:
        steps = (step.split(":") for step in self.packed_course.split())
        return {unpack(played): unpack(pegs) for played, pegs in steps}

    @property
    def solutions(self) -> Pegs:
        return self.course[()]

    @classmethod
    def from_row(cls, row: str) -> "Puzzle":
        id_, kind, rating, win_in, themes, moves, course = row.split("\t")
        numbers = int(rating), int(win_in)
        return cls(id_, PuzzleKind(kind), *numbers, tuple(themes.split()), moves, course)

    def row(self) -> str:
        facts = self.id, self.kind, self.rating, self.win_in, " ".join(self.themes)
        return "\t".join(map(str, (*facts, self.packed_moves, self.packed_course)))


def puzzle_id(board: Board) -> str:
    """The same for a position and its mirror images, in every release."""
    board, _symmetry = canonical(board)
    return hashlib.sha256(f"{board.first} {board.second}".encode()).hexdigest()[:10]


def main_line(board: Board, course: Course) -> list[Move]:
    """The solution by the first peg of each step."""
    played: Pegs = ()
    while played in course:
        played = (*played, course[played][0])
    return describe_all(board, played)


def pack(pegs: Pegs) -> str:
    return "".join(f"{peg:x}" for peg in pegs)


def unpack(digits: str) -> Pegs:
    return tuple(int(digit, 16) for digit in digits)


def pack_course(course: Course) -> str:
    return " ".join(f"{pack(played)}:{pack(pegs)}" for played, pegs in course.items())


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    """The wins, shortest first, and then the defences."""
    rows = asset("puzzles.tsv").read_text(encoding="ascii").splitlines()
    return tuple(map(Puzzle.from_row, rows[1:]))


def load_puzzles() -> list[Puzzle]:
    """The wins in N, shortest first."""
    return [puzzle for puzzle in all_puzzles() if puzzle.kind is PuzzleKind.WIN]
