"""What can be seen on the board without a search: threats, open lines and safe moves.

A threat is a free cell on which a side would have four in a line, playable yet or not. Sets of
cells are ints, as in `engine/geometry.py`.
"""

from functools import lru_cache
from typing import NamedTuple

from game.ai import tactics
from game.engine import Board, Line, Side
from game.engine.geometry import ALL_CELLS, LINES_THROUGH, PEG_A1, PEGS, cells_of

COUNT_FROM = 16  # with more spare cells than this, new threats mostly upset the count

# A peg's free cells from the bottom. Each has bit `1 << side` set if it is a threat of that side.
_Stack = tuple[int, ...]


class Warnings(NamedTuple):
    """Playable cells, for the side to move. A cell is only in the first set that it fits."""

    wins: int
    blocks: int
    handovers: int  # a ball here lets the other side win on top of it


class Threat(NamedTuple):
    cell: int
    side: Side
    lines: tuple[Line, ...]  # that a ball here completes
    playable: bool
    stacked: bool  # the same side has another threat right above or below


class Countdown(NamedTuple):
    """How a late game ends if no new threat is made."""

    spare: int  # the cells that either side can fill without playing under a threat
    runs_out: Side | None  # who has to give the other a four; None if the cube fills up first

    @property
    def moves_left(self) -> int:
        return self.spare.bit_count()


class ThreatMap(NamedTuple):
    threats: tuple[Threat, ...]  # a cell on which both sides would win is listed for each
    countdown: Countdown | None  # only late in a game, and while nobody can win at once


@lru_cache(maxsize=8)  # a screen asks on every frame
def threat_map(board: Board) -> ThreatMap:
    if board.is_over:
        return ThreatMap((), None)
    threats: list[Threat] = []
    for side in Side:
        cells = board.threats(side)
        stacked = cells & (cells << 16 | cells >> 16)
        for cell in cells_of(cells):
            lines = lines_completed(board, side, 1 << cell)
            is_playable, is_stacked = bool(board.playable >> cell & 1), bool(stacked >> cell & 1)
            threats.append(Threat(cell, side, lines, is_playable, is_stacked))
    return ThreatMap(tuple(threats), _countdown(board))


def lines_completed(board: Board, side: Side, cells: int) -> tuple[Line, ...]:
    """The lines that lack nothing but a ball of `side` on one of the cells."""
    balls = board.balls(side)
    return tuple(
        line
        for cell in cells_of(cells)
        for line in LINES_THROUGH[cell]
        if line.mask & ~balls == 1 << cell
    )


def open_lines(board: Board, cell: int, side: Side) -> list[Line]:
    """The lines through the cell that hold no ball of the other side."""
    return [line for line in LINES_THROUGH[cell] if not line.mask & board.balls(side.other)]


def warnings(board: Board) -> Warnings:
    wins, blocks = tactics.wins(board), tactics.blocks(board)
    return Warnings(wins, blocks & ~wins, tactics.under_threat(board) & ~wins & ~blocks)


def safe_cells(board: Board, threats: int) -> int:
    """The free cells that can be filled before a ball lands right under one of these threats."""
    found, layer = 0, board.playable
    while layer := layer & ~(threats >> 16) & ALL_CELLS:
        found |= layer
        layer <<= 16
    return found


def _countdown(board: Board) -> Countdown | None:
    first, second = board.threats(Side.FIRST), board.threats(Side.SECOND)
    threats = first | second
    spare = safe_cells(board, threats)
    if not threats or threats & board.playable or spare.bit_count() > COUNT_FROM:
        return None
    stacks = [
        tuple(
            (first >> cell & 1) | (second >> cell & 1) << 1
            for cell in cells_of(PEG_A1 << peg & ~board.occupied)
        )
        for peg in PEGS
    ]
    result = _result(*_without_spare_cells(stacks, 0), board.turn)
    return Countdown(spare, {1: board.turn.other, 0: None, -1: board.turn}[result])


def _without_spare_cells(stacks: list[_Stack], spare: int) -> tuple[tuple[_Stack, ...], int]:
    """Two spare moves cancel out, as one answers the other. So only their parity is kept."""
    rest = []
    for stack in stacks:
        while stack and not any(stack[:2]):
            stack, spare = stack[1:], spare + 1
        if stack:
            rest.append(stack)
    return tuple(sorted(rest)), spare % 2


@lru_cache(maxsize=4096)
def _result(stacks: tuple[_Stack, ...], spare: int, side: Side) -> int:
    """1, 0 or -1 for the side to move. It may play under a threat of its own to gain a move."""
    if any(stack[0] >> side & 1 for stack in stacks):
        return 1
    results = [-_result(stacks, 0, side.other)] if spare else []
    for index, stack in enumerate(stacks):
        after = [*stacks[:index], stack[1:], *stacks[index + 1 :]]
        results.append(-_result(*_without_spare_cells(after, spare), side.other))
    return max(results, default=0)
