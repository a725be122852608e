"""The top of a search: ever deeper looks at each move, until the budget ends."""

from contextlib import suppress
from random import Random

from game.ai.search.budget import OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.searcher import Searcher
from game.ai.search.values import DECIDED, MAX_DEPTH, WIN
from game.engine.geometry import ALL_CELLS, cells_of

STEP = 12  # of depth, from one pass to the next
_WINDOW = 56  # how far the value is expected to move from one depth to the next
_GAP_PER_DEPTH = 7  # a move is searched less deeply the further it was behind


class Root:
    """The best `cell` so far and its `value`, in a running game. It can be deepened again."""

    def __init__(
        self, position: Position, rng: Random | None = None, noise: int = 0, among: int = ALL_CELLS
    ) -> None:
        """Each move gets a random bonus of up to `noise`, so that near ties fall by chance.

        Only cells `among` are considered, of which one must be playable.
        """
        self.position = position
        self.depth = 0  # of the next pass over the moves
        self.value = 0
        playable = position.playable & among
        winning, safe = position.winning_moves & among, position.safe_moves & among
        self._cells = list(
            cells_of(winning or safe or playable & position.your_threats or playable)
        )
        if rng:
            rng.shuffle(self._cells)
        self._bonus = {cell: rng.randint(0, noise) if rng else 0 for cell in self._cells}
        self._values = dict.fromkeys(self._cells, 0)  # for all but the best, upper bounds
        if winning:
            self.value = WIN - position.balls - 1
        elif not safe:
            self.value = position.balls + 2 - WIN

    @property
    def cell(self) -> int:
        return self._cells[0]

    @property
    def is_decided(self) -> bool:
        return abs(self.value) >= DECIDED

    @property
    def is_obvious(self) -> bool:
        """Whether no search could change the move."""
        return self.is_decided or len(self._cells) == 1

    def deepen(self, searcher: Searcher, max_depth: int = MAX_DEPTH) -> None:
        with suppress(OutOfBudgetError):
            while not self.is_decided and self.depth <= max_depth:
                self._pass(searcher)
                self.depth += STEP

    def _pass(self, searcher: Searcher) -> None:
        first, *others = self._cells
        value = self._values[first] = self._exact(searcher, first)
        # One lost move does not lose the position; until all are seen, the old value stands.
        if value > -DECIDED:
            self.value = value
        for cell in others:
            if self._challenge(searcher, cell):
                self._cells.remove(cell)
                self._cells.insert(0, cell)
                if self._values[cell] > -DECIDED:
                    self.value = self._values[cell]
        self.value = self._values[self.cell]
        self._cells[1:] = sorted(self._cells[1:], key=lambda cell: -self._values[cell])

    def _exact(self, searcher: Searcher, cell: int) -> int:
        after = self.position.play(cell)
        alpha, beta = self.value - _WINDOW, self.value + _WINDOW
        value = -searcher.search(after, self.depth, -beta, -alpha)
        return value if alpha < value < beta else -searcher.search(after, self.depth, -WIN, WIN)

    def _challenge(self, searcher: Searcher, cell: int) -> bool:
        """Whether this move is better than the best so far."""
        after, bar = self.position.play(cell), self._values[self.cell]
        if abs(bar) < DECIDED:
            bar += self._bonus[self.cell] - self._bonus[cell]
        gap = max(0, bar - self._values[cell])
        reduced = self.depth - min(self.depth // 3, gap // _GAP_PER_DEPTH)
        value = -searcher.search(after, reduced, -bar - 1, -bar)
        if value > bar:
            value = -searcher.search(after, self.depth, -WIN, -bar)
        self._values[cell] = value
        return value > bar
