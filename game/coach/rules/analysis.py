"""What every move of a position is worth, ever more exactly."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from game.ai.brain import Stop
from game.ai.search import races
from game.ai.search.book import book_moves, book_values
from game.ai.search.budget import OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.solving import Result, settle
from game.ai.search.values import chance
from game.coach.rules.effort import Effort
from game.coach.rules.evaluation import SCORES, estimated, worth_proving
from game.coach.rules.moves import Pegs
from game.coach.rules.proofs import guess_line, loses_within, play_out
from game.engine import Board

# Nodes for each peg. They double from round to round.
_FIRST_ROUND = 500
_LAST_ROUND = 50_000_000
_PROVING_SHARE = 3  # times as many as the search gets
_LONGEST_COUNT = 130_000  # the last round in which a proven win's length is looked for
_BOOK_ROUNDS = 11  # about a million nodes
_SHORT_WIN = 4  # moves; wins up to this length are looked for even if nothing is proven
_GUESSED_BALLS = 6  # the length of a line that is not proven


class Worth(NamedTuple):
    """What a move is worth to the side that plays it."""

    peg: int
    result: Result
    chance: float
    line: Pegs  # from `peg` on; to the end of the game if the result is proven
    win_in: int | None = None  # the winner's own balls, if the shortest win is known
    in_book: bool = False

    @property
    def rank(self) -> tuple[float, int, int]:
        """A key that sorts the best first: of two wins the shorter, of two losses the longer."""
        length = self.win_in or 32 + len(self.line)
        return -self.chance, {"win": length, "loss": -length}.get(self.result, 0), self.peg


class Analysis:
    """`run` keeps replacing `moves`, best first. Another thread may read them meanwhile."""

    def __init__(self, board: Board, pegs: Sequence[int] | None = None) -> None:
        self.board = board
        book, self._values = book_moves(board), book_values(board)
        pegs = board.legal_pegs if pegs is None else pegs
        self._candidates = [_Candidate(board, peg, peg in book) for peg in pegs]
        self.moves: tuple[Worth, ...] = ()
        self.rounds = 0
        self.done = False  # nothing more will be found

    def run(self, stop: Stop, seconds: float | None = None, most: int = _LAST_ROUND) -> None:
        """Every peg gets a first value, however short the time. `most` is a round's nodes a peg."""
        effort, first_look = Effort(stop, seconds), Effort(Stop(), megabytes=1)
        for candidate in self._candidates:
            candidate.glance(first_look)
        self._publish()
        nodes = _FIRST_ROUND
        with suppress(OutOfBudgetError):
            while nodes <= most and (open_ := [c for c in self._candidates if c.is_open(nodes)]):
                for candidate in open_:
                    candidate.deepen(effort, nodes)
                    self._publish()
                nodes, self.rounds = 2 * nodes, self.rounds + 1
            self.done = True

    def _publish(self) -> None:
        worths = (self._with_book(candidate.worth) for candidate in self._candidates)
        self.moves = tuple(sorted(worths, key=lambda worth: worth.rank))
        self._candidates.sort(key=lambda candidate: candidate.worth.rank)

    def _with_book(self, worth: Worth) -> Worth:
        """The book has searched deeper, at first. The moves that it leaves out are worse."""
        if not self._values or worth.result != "unknown" or self.rounds >= _BOOK_ROUNDS:
            return worth
        if worth.peg in self._values:
            return worth._replace(chance=estimated(chance(self._values[worth.peg])))
        ceiling = chance(min(self._values.values()) - 1)
        return worth._replace(chance=estimated(min(worth.chance, ceiling)))


class _Candidate:
    def __init__(self, board: Board, peg: int, in_book: bool) -> None:
        self._after = board.drop(peg)
        self._replies = Position.of(self._after)
        self._root: Root | None = None
        self.worth = Worth(peg, "unknown", 0.5, (peg,), in_book=in_book)
        # For a win and for a loss: the shortest length that is not yet ruled out.
        self._shortest: dict[Result, int] = {"win": 2, "loss": 1}

    def is_open(self, nodes: int) -> bool:
        if self.worth.result == "unknown":
            return True
        return self.worth.result != "draw" and not self.worth.win_in and nodes <= _LONGEST_COUNT

    def glance(self, effort: Effort) -> None:
        if self._after.winner is not None:
            self._prove(effort, "win", 1)
        elif self._after.is_over:
            self._prove(effort, "draw")
        elif self._replies.winning_moves:
            self._prove(effort, "loss", 1)
        else:
            self._root = Root(self._replies)
            self._root.deepen(effort.engine(), 0)
            self._estimate(self._root, (self._root.cell % 16,))

    def deepen(self, effort: Effort, nodes: int) -> None:
        root = self._root
        assert root
        if self.worth.result == "unknown":
            root.deepen(effort.engine(nodes))
            effort.check()
            peg = root.cell % 16
            rest = guess_line(self._after.drop(peg), _GUESSED_BALLS - 2, effort, nodes // 20)
            self._estimate(root, (peg, *rest))
        result = self.worth.result
        if result == "unknown" and root.is_decided:
            result = "loss" if root.value > 0 else "win"
        elif result == "unknown" and worth_proving(self._after, self.worth.chance):
            with suppress(OutOfBudgetError):
                engine = effort.engine(_PROVING_SHARE * nodes)
                reply, _cell = settle(self._replies, engine, hopeful=root.value > 0)
                result = "loss" if reply == "win" else "win" if reply == "loss" else reply
        likely: Result = "win" if root.value < 0 else "loss"
        if result == "unknown":
            if win_in := self._count(effort, likely, nodes, _SHORT_WIN):
                self._prove(effort, likely, win_in)
        elif result != "draw" and (win_in := self._count(effort, result, nodes, 32)):
            self._prove(effort, result, win_in)
        elif result != self.worth.result:
            self._prove(effort, result)
        effort.check()

    def _count(self, effort: Effort, result: Result, nodes: int, most: int) -> int | None:
        """The length of the shortest win for whoever gets this result, if it is found."""
        engine = effort.engine(nodes)
        with suppress(OutOfBudgetError):
            while (length := self._shortest[result]) <= most:
                if result == "win" and loses_within(engine, self._replies, length - 1):
                    return length
                if result == "loss" and races.wins_within(engine, self._replies, length):
                    return length
                self._shortest[result] += 1
        return None

    def _estimate(self, root: Root, replies: Pegs) -> None:
        score = estimated(1 - chance(root.value))
        self.worth = self.worth._replace(chance=score, line=(self.worth.peg, *replies))

    def _prove(self, effort: Effort, result: Result, win_in: int | None = None) -> None:
        opponent = self._after.turn
        winner = {"win": opponent.other, "loss": opponent}.get(result)
        left = win_in and win_in - (result == "win")
        line = (self.worth.peg, *play_out(self._after, winner, effort, left))
        self.worth = self.worth._replace(
            result=result, chance=SCORES[result], line=line, win_in=win_in
        )
