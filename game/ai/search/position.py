"""A position as the side to move sees it, and the moves that are safe in it."""

from __future__ import annotations

from typing import NamedTuple

from game.engine import Board
from game.engine.geometry import ALL_CELLS, BOTTOM_LAYER, LINES_THROUGH

_PARTNERS = tuple(
    tuple(line.mask ^ 1 << cell for line in lines) for cell, lines in enumerate(LINES_THROUGH)
)


class Position(NamedTuple):
    """A board for searching: it checks nothing, and it keeps the threats up to date."""

    mine: int = 0
    yours: int = 0
    my_threats: int = 0
    your_threats: int = 0
    balls: int = 0

    @classmethod
    def of(cls, board: Board) -> Position:
        me, you = board.turn, board.turn.other
        threats = board.threats(me), board.threats(you)
        return cls(board.balls(me), board.balls(you), *threats, board.ball_count)

    @property
    def sides(self) -> tuple[int, int]:
        """The balls of the side that began, and of the other."""
        return (self.yours, self.mine) if self.balls & 1 else (self.mine, self.yours)

    @property
    def playable(self) -> int:
        occupied = self.mine | self.yours
        return (occupied << 16 | BOTTOM_LAYER) & ~occupied & ALL_CELLS

    @property
    def winning_moves(self) -> int:
        return self.playable & self.my_threats

    @property
    def safe_moves(self) -> int:
        """The cells after which the opponent cannot win at once."""
        playable = self.playable
        blocks = playable & self.your_threats
        if blocks.bit_count() > 1:
            return 0
        return (blocks or playable) & ~(self.your_threats >> 16)

    def play(self, cell: int) -> Position:
        mine, threats = self.mine | 1 << cell, self.my_threats
        for partners in _PARTNERS[cell]:
            missing = partners & ~mine
            if not missing & (missing - 1):
                threats |= missing
        free = ~(mine | self.yours)
        return Position(self.yours, mine, self.your_threats & free, threats & free, self.balls + 1)
