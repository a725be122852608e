"""Wins made of nothing but forcing moves."""

from typing import NamedTuple

from game.ai.search.position import Position
from game.engine.geometry import BOTTOM_LAYER, LINES, LineKind, cells_of

# A line up a peg never has two playable cells, so it is treated apart from these.
CROSS_LINES = tuple(line for line in LINES if line.kind is not LineKind.PEG)
_MASKS = tuple(line.mask for line in CROSS_LINES)
_THIRD_LAYER = BOTTOM_LAYER << 32


class Attacks(NamedTuple):
    building: int  # moves that make three in an open line
    forcing: int  # moves that threaten to win with the next ball


def attacks_of(position: Position) -> Attacks:
    mine, yours, playable = position.mine, position.yours, position.playable
    building = 0
    forcing = position.my_threats >> 16 | mine << 16 & mine << 32 & _THIRD_LAYER
    for line in _MASKS:
        if not line & yours and (line & mine).bit_count() == 2:
            gaps = line & ~mine
            building |= gaps
            if not gaps & ~playable:
                forcing |= gaps
    return Attacks(building & playable, forcing & playable)


def forcing_win(position: Position, moves: int, length: int) -> tuple[int, int] | None:
    """A win by at most `length` forcing moves in a row: its last ball's number and its first cell.

    `moves` are the safe forcing moves.
    """
    answered = []
    for cell in cells_of(moves):
        after = position.play(cell)
        block = after.safe_moves
        if not block:
            return position.balls + 3, cell
        if length > 1:
            answered.append((cell, after.play(block.bit_length() - 1)))
    for cell, later in answered:
        more = attacks_of(later).forcing & later.safe_moves
        if win := forcing_win(later, more, length - 1):
            return win[0], cell
    return None
