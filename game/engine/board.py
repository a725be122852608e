"""A position, and what gravity allows in it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from game.engine.geometry import (
    ALL_CELLS,
    BOTTOM_LAYER,
    LINES,
    PEG_A1,
    PEGS,
    Line,
    completions,
    has_line,
)
from game.errors import InputError
from game.i18n import _


class Side(IntEnum):
    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> Side:
        return Side.FIRST if self else Side.SECOND


@dataclass(frozen=True, slots=True)
class Board:
    """Each side's balls as a set of cells: bit 16·layer + 4·row + column."""

    first: int = 0
    second: int = 0

    @classmethod
    def after(cls, pegs: Iterable[int]) -> Board:
        board = cls()
        for peg in pegs:
            board = board.drop(peg)
        return board

    @property
    def occupied(self) -> int:
        return self.first | self.second

    @property
    def ball_count(self) -> int:
        return self.occupied.bit_count()

    @property
    def turn(self) -> Side:
        return Side.SECOND if self.ball_count & 1 else Side.FIRST

    def balls(self, side: Side) -> int:
        return self.second if side else self.first

    @property
    def playable(self) -> int:
        """The lowest free cell of every peg."""
        occupied = self.first | self.second
        return (occupied << 16 | BOTTOM_LAYER) & ~occupied & ALL_CELLS

    def threats(self, side: Side) -> int:
        """Free cells, playable yet or not, on which `side` would have four in a line."""
        return completions(self.balls(side)) & ~self.occupied

    def landing(self, peg: int) -> int | None:
        """The cell a ball on this peg falls to; None if the peg is full."""
        bit = self.playable & PEG_A1 << peg
        return bit.bit_length() - 1 if bit else None

    @property
    def legal_pegs(self) -> list[int]:
        if self.winner is not None:
            return []
        top = self.occupied >> 48
        return [peg for peg in PEGS if not top >> peg & 1]

    @property
    def winner(self) -> Side | None:
        if (self.first | self.second).bit_count() & 1:
            return Side.FIRST if has_line(self.first) else None
        return Side.SECOND if has_line(self.second) else None

    @property
    def is_over(self) -> bool:
        return self.first | self.second == ALL_CELLS or self.winner is not None

    @property
    def winning_lines(self) -> list[Line]:
        balls = self.balls(self.turn.other)
        return [line for line in LINES if balls & line.mask == line.mask]

    def drop(self, peg: int) -> Board:
        """The board after the side to move plays `peg`. Raises InputError if it may not."""
        if peg not in PEGS:
            raise InputError(_("there is no such peg"))
        if self.is_over:
            raise InputError(_("the game is already over"))
        bit = self.playable & PEG_A1 << peg
        if not bit:
            raise InputError(_("that peg is full"))
        if (self.first | self.second).bit_count() & 1:
            return Board(self.first, self.second | bit)
        return Board(self.first | bit, self.second)
