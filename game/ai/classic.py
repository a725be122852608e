"""The five classic strategies: rules and weights, no search."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from game.ai import tactics
from game.ai.brain import Stop
from game.engine import Board
from game.engine.geometry import CELLS, LINES_THROUGH, Line, cells_of, completions

# Corners at the bottom and centres in the middle layers: the cells on seven lines.
_PRIORITY = [int(len(LINES_THROUGH[cell]) == 7 and cell < 48) for cell in CELLS]

_DOUBLE_THREAT = 10_000
_FATAL = 100_000


def any_peg(cells: int, rng: Random) -> int:
    return rng.choice(list(cells_of(cells))) % 16


def best_peg(values: dict[int, float], margin: float, rng: Random) -> int:
    """Picks by chance among the cells within `margin` of the best, so that games vary."""
    least = max(values.values()) - margin
    return rng.choice([cell for cell, value in values.items() if value >= least]) % 16


def weigh_lines(
    board: Board, lines: Sequence[Line], own: Sequence[float], other: Sequence[float]
) -> float:
    """Sum over the open lines; `own[n]` and `other[n]` weigh one with n balls of that side."""
    mine, theirs = board.balls(board.turn), board.balls(board.turn.other)
    total = 0.0
    for line in lines:
        if not line.mask & theirs:
            total += own[(line.mask & mine).bit_count()]
        if not line.mask & mine:
            total += other[(line.mask & theirs).bit_count()]
    return total


class AnyPeg:
    """classic1: drops its ball on any peg."""

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        return any_peg(board.playable, rng)


@dataclass(frozen=True)
class Threes:
    """classic2: points for making and for blocking threes.

    It wins if it can, else blocks a four, and avoids cells under the opponent's winning cell.
    """

    own: tuple[float, float, float]  # for a line that holds 0, 1 or 2 own balls
    other: tuple[float, float, float]
    margin: float

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        if forced := tactics.wins(board) or tactics.blocks(board):
            return any_peg(forced, rng)
        cells = board.playable & ~tactics.under_threat(board) or board.playable
        values = {
            cell: weigh_lines(board, LINES_THROUGH[cell], self.own, self.other)
            for cell in cells_of(cells)
        }
        self._refine(board, values)
        return best_peg(values, self.margin, rng)

    def _refine(self, board: Board, values: dict[int, float]) -> None:
        """A stronger strategy changes the values here."""


class TwosAndThrees(Threes):
    """classic4 and classic5: twos count as well, and a double threat's cell is taken first."""

    def _refine(self, board: Board, values: dict[int, float]) -> None:
        own, other = board.balls(board.turn), board.balls(board.turn.other)
        mine, theirs = tactics.double_threats(own, other), tactics.double_threats(other, own)
        for cell in values:
            values[cell] += _DOUBLE_THREAT * (2 * (mine >> cell & 1) + (theirs >> cell & 1))
            values[cell] += _PRIORITY[cell]


class OpenLines(Threes):
    """classic3: checks every move for the double threats it allows, then weighs open lines."""

    def _refine(self, board: Board, values: dict[int, float]) -> None:
        own, other = board.balls(board.turn), board.balls(board.turn.other)
        mine = tactics.double_threats(own, other)
        for cell in values:
            if mine >> cell & 1:
                values[cell] += _FATAL
                continue
            after = own | 1 << cell
            replies = tactics.double_threats(other, after)
            # An own three leaves the opponent only the block.
            if forced := completions(after) & board.drop(cell % 16).playable:
                replies &= forced
            if replies:
                values[cell] -= _DOUBLE_THREAT


CLASSIC1 = AnyPeg()
CLASSIC2 = Threes(own=(0, 0, 10), other=(0, 0, 10), margin=0)
CLASSIC4 = TwosAndThrees(own=(0, 3, 30), other=(0, 3, 20), margin=0.5)
CLASSIC5 = TwosAndThrees(own=(1, 10, 12), other=(0, 8, 20), margin=0.5)
CLASSIC3 = OpenLines(own=(5, 14, 16), other=(5, 14, 24), margin=2)
