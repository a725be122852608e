"""Falling balls and the growing beam. They follow the game; nothing ever waits for them."""

import math

from game.engine import Board
from game.engine.geometry import cells_of
from game.ui.board.picture import Fall, Picture
from game.ui.context import Context

_SETTLING, _BEAM, _TWINKLING = 0.16, 0.4, 6.0  # seconds


class Motion:
    def __init__(
        self, context: Context, board: Board, *, slowness: float = 1, silent: bool = False
    ):
        self._context = context
        self._board = board
        self._slowness = slowness
        self._silent = silent
        self._falls: dict[int, float] = {}  # by cell: progress
        self._since_rest = math.inf

    @property
    def at_rest(self) -> bool:
        return not self._falls

    def follow(self, board: Board, dt: float) -> None:
        if board != self._board:
            self._change_to(board)
        for cell, before in list(self._falls.items()):
            falling = self._slowness * 0.16 * math.sqrt(4 - cell // 16)
            self._falls[cell] += dt / (falling if before < 1 else _SETTLING)
            if before < 1 <= self._falls[cell]:
                self._knock(cell)
            if self._falls[cell] >= 2:
                del self._falls[cell]
        if self.at_rest:
            self._since_rest += dt

    def _change_to(self, board: Board) -> None:
        added = board.occupied & ~self._board.occupied
        grew = not self._board.occupied & ~board.occupied and added.bit_count() <= 2
        self._board = board
        self._since_rest = 0.0 if grew and self._context.motion else math.inf
        if not grew:
            self._falls.clear()
        for cell in cells_of(added if grew else 0):
            if self._context.motion:
                self._falls[cell] = 0.0
            else:
                self._knock(cell)

    def _knock(self, cell: int) -> None:
        if not self._silent:
            self._context.audio.play(f"drop{cell // 16 + 1}")

    def _beam_and_twinkle(self) -> tuple[float, int]:
        if self._board.winner is None:
            return 1.0, 0
        return min(1.0, self._since_rest / _BEAM), int(min(self._since_rest, _TWINKLING) * 3)

    def applied_to(self, picture: Picture) -> Picture:
        if picture.board != self._board:
            return picture
        beam, twinkle = self._beam_and_twinkle()
        falls = tuple(Fall(*fall) for fall in self._falls.items())
        return picture._replace(falls=falls, beam=beam, twinkle=twinkle)
