"""Short combinations that the classic strategies and the coach look for."""

from game.engine import Board
from game.engine.geometry import ALL_CELLS, BOTTOM_LAYER, cells_of, completions


def wins(board: Board) -> int:
    """Cells on which the side to move wins now."""
    return board.threats(board.turn) & board.playable


def blocks(board: Board) -> int:
    """Cells on which the other side would win next."""
    return board.threats(board.turn.other) & board.playable


def under_threat(board: Board) -> int:
    """Playable cells directly under a winning cell of the other side."""
    return board.threats(board.turn.other) >> 16 & board.playable


def double_threats(own: int, other: int) -> int:
    """Playable cells that would give the owner of `own` two wins, which one ball cannot stop."""
    occupied = own | other
    playable = (occupied << 16 | BOTTOM_LAYER) & ~occupied & ALL_CELLS
    found = 0
    for cell in cells_of(playable & ~(completions(other) >> 16)):
        ball = 1 << cell
        threats = completions(own | ball) & ~(occupied | ball)
        ready = threats & (playable | ball << 16)
        # Two at once, or one on top of the other.
        if ready & (ready - 1) or ready << 16 & threats:
            found |= ball
    return found
