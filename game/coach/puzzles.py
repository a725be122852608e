"""The "win in N" puzzles of assets/puzzles.json, and the judge of a player's answers.

Each puzzle comes with its whole course: every fastest win at every step, and a toughest defence to
each. So playing one needs no search, and is as quick without the compiled core.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from game.ai.brain import Stop
from game.ai.search import races
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.engine import Board, LineKind, format_moves, parse_peg
from game.engine.symmetry import canonical
from game.resources import asset

MAX_WIN_IN = 7
ZUGZWANG = "zugzwang"
THEMES = (*(kind.name.lower() for kind in LineKind), ZUGZWANG)

Pegs = tuple[int, ...]


@dataclass(frozen=True)
class Puzzle:
    moves: Pegs
    win_in: int  # the winner's own moves
    theme: str  # how its first solution ends: by zugzwang, or else with which kind of line
    # After each further sequence of moves: the pegs that win fastest, or the one defence.
    course: Mapping[Pegs, Pegs] = field(compare=False, repr=False)

    @property
    def board(self) -> Board:
        return Board.after(self.moves)

    @property
    def solutions(self) -> Pegs:
        return self.course[()]

    @cached_property
    def id(self) -> str:
        """The same for a position and its mirror images, in every release."""
        board, _symmetry = canonical(self.board)
        return hashlib.sha256(f"{board.first} {board.second}".encode()).hexdigest()[:10]

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Puzzle":
        course = {_pegs(played): _pegs(pegs) for played, pegs in record["course"].items()}
        return cls(_pegs(record["moves"]), record["win_in"], record["theme"], course)

    def record(self) -> dict[str, Any]:
        course = {format_moves(played): format_moves(pegs) for played, pegs in self.course.items()}
        moves = format_moves(self.moves)
        return {"moves": moves, "win_in": self.win_in, "theme": self.theme, "course": course}


def load_puzzles() -> list[Puzzle]:
    """From easy to hard."""
    return list(_puzzles())


def winning_pegs(board: Board, moves_left: int, stop: Stop) -> list[int]:
    """Every peg that wins within `moves_left` own moves, this one included. Empty if stopped."""
    if board.is_over:
        return []
    known = _courses().get(board)
    if known and known[0] == moves_left:
        return list(known[1])
    with suppress(OutOfBudgetError):
        cells = races.winning_cells(searcher(Budget(stop)), Position.of(board), moves_left)
        return sorted(cell % 16 for cell in cells)
    return []


def best_defence(board: Board, stop: Stop) -> int:
    """The reply that holds out longest. Off a puzzle's course, the best found in half a second."""
    if known := _courses().get(board):
        return known[1][0]
    position, budget = Position.of(board), Budget(stop, 0.5)
    among = position.playable
    with suppress(OutOfBudgetError):
        cells = races.toughest_cells(searcher(budget.share(0.5)), position, MAX_WIN_IN)
        among = sum(1 << cell for cell in cells)
    root = Root(position, among=among)
    if not root.is_obvious:
        root.deepen(searcher(budget))
    return root.cell % 16


def _pegs(text: str) -> Pegs:
    return tuple(map(parse_peg, text.split()))


@cache
def _puzzles() -> tuple[Puzzle, ...]:
    records = json.loads(asset("puzzles.json").read_text(encoding="utf-8"))
    return tuple(map(Puzzle.from_record, records))


@cache
def _courses() -> dict[Board, tuple[int | None, Pegs]]:
    """For each board of any course: the moves left if the winner is to move, and the pegs."""
    known: dict[Board, tuple[int | None, Pegs]] = {}
    for puzzle in _puzzles():
        boards: dict[Pegs, Board] = {}
        for played, pegs in sorted(puzzle.course.items()):
            boards[played] = boards[played[:-1]].drop(played[-1]) if played else puzzle.board
            moves_left = None if len(played) % 2 else puzzle.win_in - len(played) // 2
            known[boards[played]] = moves_left, pegs
    return known
