"""The brain of the champion and of hints: book, search and solver within a given time."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from game.ai.brain import Stop
from game.ai.search import races
from game.ai.search.book import book_move, book_values
from game.ai.search.budget import Budget, OutOfBudgetError, usable_seconds
from game.ai.search.lines import expected_line
from game.ai.search.memory import shared_tables
from game.ai.search.position import Position
from game.ai.search.root import STEP, Root
from game.ai.search.searcher import searcher
from game.ai.search.solving import Result, settle_together, solvable_from
from game.ai.search.threads import helpers, usable_threads
from game.ai.search.values import MAX_DEPTH, PLY, WIN, chance
from game.engine import Board

_NOISE = 4  # see Root
_REPORT_FROM = 100_000  # nodes; reporting a shorter search would slow it
_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Progress(NamedTuple):
    """What a search believes so far."""

    depth: int  # in balls, along the likeliest moves
    chance: float  # of the side to move
    line: list[int]  # pegs


class Timed(NamedTuple):
    """Thinks for a given time.

    Unless `threads` says otherwise, it leaves one processor to the window, and a move whose time
    is given gets one thread, so that matches are fair.
    """

    seconds: float
    threads: int | None = None
    report: Callable[[Progress], None] | None = None  # its last call is for the move played

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        budget = Budget(stop, usable_seconds(self.seconds if seconds is None else seconds))
        root = Root(Position.of(board), rng, _NOISE)
        if not root.is_obvious and (peg := book_move(board, rng)) is not None:
            if self.report:
                self.report(Progress(0, chance(book_values(board)[peg]), [peg]))
            return peg
        threads = self.threads or (usable_threads(spare=1) if seconds is None else 1)
        thinking = _Thinking(root, threads, self.report)
        thinking.run(budget)
        return thinking.cell % 16


class _Thinking:
    """The work on one move."""

    def __init__(self, root: Root, threads: int, report: Callable[[Progress], None] | None) -> None:
        self._root, self._position = root, root.position
        self._threads, self._report = threads, report
        self._result: Result = "unknown"
        self._proven_cell: int | None = None

    @property
    def cell(self) -> int:
        return self._root.cell if self._proven_cell is None else self._proven_cell

    def run(self, budget: Budget) -> None:
        if self._root.is_obvious:
            self._deepen(budget, max_depth=0)  # only for the value to report
        else:
            self._find_move(budget)
        self._tell()

    def _find_move(self, budget: Budget) -> None:
        if self._position.balls >= solvable_from(self._threads * budget.seconds_left):
            self._deepen(budget.share(0.2))
            if not self._root.is_decided:
                self._solve(budget.share(0.6))
        if self._result == "draw":
            return
        # After a proof too: the search often sees the end of a game that is too long to count.
        self._deepen(budget.share(0.3) if self._result == "win" else budget)
        with suppress(OutOfBudgetError):
            if self._result == "win":
                self._shorten_win(budget.share(0.5))
            elif self._root.is_decided:
                self._lengthen_defence(budget.share(0.5))

    def _deepen(self, budget: Budget, max_depth: int = MAX_DEPTH) -> None:
        def help_out(own: Budget) -> None:
            Root(self._position, Random()).deepen(searcher(own))

        root, core = self._root, searcher(budget)
        with helpers(budget, 1 if root.is_obvious else self._threads, help_out):
            for depth in range(root.depth, max_depth + 1, STEP):
                root.deepen(core, depth)
                if root.is_decided or root.depth == depth:  # or out of budget
                    break
                if budget.nodes >= _REPORT_FROM:
                    self._tell()
        if root.is_decided:
            self._result, self._proven_cell = "win" if root.value > 0 else "loss", None

    def _solve(self, budget: Budget) -> None:
        with suppress(OutOfBudgetError):
            self._result, self._proven_cell = settle_together(
                self._position, budget, self._root.value > 0, self._threads
            )

    def _moves_to_the_end(self) -> int:
        """The most that the winner needs."""
        last_ball = WIN - abs(self._root.value) if self._root.is_decided else 64
        return (last_ball - self._position.balls + 1) // 2

    def _shorten_win(self, budget: Budget) -> None:
        core = searcher(budget)
        most = self._moves_to_the_end() - self._root.is_decided
        if moves := races.fastest_win(core, self._position, most):
            cells = races.each_winning_cell(core, self._position, moves)
            self._proven_cell = next(cells, self.cell)

    def _lengthen_defence(self, budget: Budget) -> None:
        cells = races.toughest_cells(searcher(budget), self._position, self._moves_to_the_end())
        self._proven_cell = self.cell if self.cell in cells else cells[0]

    def _tell(self) -> None:
        if self._report:
            score = _SCORES.get(self._result, chance(self._root.value))
            line = expected_line(self._position, self.cell, shared_tables())
            self._report(Progress(self._root.depth // PLY, score, line))
