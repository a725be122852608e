"""Which moves have been working during this search, as core/history.h keeps them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

_ALWAYS = 1024  # the score of a move that never fails; one that always does has the negative


class History:
    def __init__(self) -> None:
        self._scores: defaultdict[tuple[str, int, int, int], int] = defaultdict(int)
        self._path = [0] * 66  # at n + 2 is the cell played with n balls on the board

    def begin_call(self) -> None:
        self._path = [0] * 66

    def note_move(self, balls: int, cell: int) -> None:
        self._path[balls + 2] = cell

    def bonus(self, balls: int, cell: int) -> int:
        """What to add to the move's rank."""
        scores = (weight * self._scores[key] for key, weight, _ in self._entries(balls, cell))
        return sum(scores) // _ALWAYS

    def note_success(self, balls: int, tried: Sequence[int]) -> None:
        """The last of these cells has worked, and the others have not."""
        for cell in tried:
            goal = _ALWAYS if cell == tried[-1] else -_ALWAYS
            for key, _, slowness in self._entries(balls, cell):
                self._scores[key] += goal - self._scores[key] >> slowness

    def _entries(
        self, balls: int, cell: int
    ) -> Iterator[tuple[tuple[str, int, int, int], int, int]]:
        """The key of each of a move's scores, its weight, and how slowly it changes."""
        side, own, last = balls & 1, self._path[balls], self._path[balls + 1]
        yield ("in general", side, 0, cell), 16, 4
        yield ("after the other's last ball", side, last, cell), 68, 3
        yield ("after its own", side, own, cell), 44, 3
        yield ("at this ball", side, balls, cell), 48, 2
