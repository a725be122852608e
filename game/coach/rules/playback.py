"""Moves shown ball by ball, slowly where something happens."""

from collections.abc import Sequence
from typing import NamedTuple

from game.coach.rules.moves import Motif, Move, describe_all, safe_moves_left
from game.engine import Board

_QUIET, _COUNTED, _FORCING, _LAST = 0.55, 1.1, 2.0, 3.2  # seconds


class Frame(NamedTuple):
    board: Board
    move: Move | None  # that led to it; None where a line begins
    line: Sequence[Move]  # that it is part of

    @property
    def safe_cells(self) -> int | None:
        """The safe cells that are left, while a zugzwang is counted down."""
        return safe_moves_left(self.line, self.board)

    @property
    def seconds(self) -> float:
        if self.board.is_over:
            return _LAST
        if self.move is None or self.move is self.line[0] or self.move.motif is not Motif.QUIET:
            return _FORCING
        return _QUIET if self.safe_cells is None else _COUNTED


def frames_of(board: Board, pegs: Sequence[int], *, from_start: bool = False) -> list[Frame]:
    line = describe_all(board, pegs)
    return [Frame(board, None, line)] * from_start + [Frame(m.after, m, line) for m in line]


class Playback:
    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frames = frames
        self.index, self._waited = 0, 0.0
        self.playing = not self.is_at_end

    @property
    def frame(self) -> Frame:
        return self.frames[self.index]

    @property
    def is_at_end(self) -> bool:
        return self.index == len(self.frames) - 1

    def tick(self, dt: float) -> None:
        self._waited += dt * self.playing
        if self._waited >= self.frame.seconds:
            self.go_to(self.index + 1)
            self.playing = not self.is_at_end

    def go_to(self, index: int) -> None:
        self.index = max(0, min(len(self.frames) - 1, index))
        self.playing, self._waited = False, 0.0

    def toggle(self) -> None:
        if not self.playing:
            self.go_to(0 if self.is_at_end else self.index + 1)
            self.playing = not self.is_at_end
        else:
            self.playing = False
