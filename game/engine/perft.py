"""Counting move sequences, the usual check on a move generator."""

from collections import Counter

from game.engine.board import Board
from game.engine.geometry import cells_of


def perft(board: Board, depth: int) -> int:
    """The number of move sequences of this length. A won game is not continued."""
    if depth < 2:
        return len(board.legal_pegs) if depth else 1
    # Sequences that reach the same position are counted together.
    ways = Counter({board: 1})
    for _level in range(depth - 2):
        reached: Counter[Board] = Counter()
        for position, count in ways.items():
            for peg in position.legal_pegs:
                reached[position.drop(peg)] += count
        ways = reached
    return sum(count * _two_more(position) for position, count in ways.items())


def _two_more(board: Board) -> int:
    if board.is_over:
        return 0
    free_pegs = board.playable.bit_count()
    going_on = board.playable & ~board.threats(board.turn)
    # A ball in the top layer leaves the reply one peg fewer.
    return sum(free_pegs - (cell >= 48) for cell in cells_of(going_on))
