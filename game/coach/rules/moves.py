"""What a move does, as far as the rules alone tell: the facts behind every caption."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.ai.search.position import Position
from game.ai.threats import lines_completed
from game.engine import Board, Line, Side
from game.engine.geometry import cells_of

Pegs = tuple[int, ...]

_COUNT_FROM = 10  # balls before a zugzwang


class Motif(StrEnum):
    """Each says what is true of a `Move` that has it. A move has the first that fits."""

    FOUR = "four"
    LAST_BALL = "last_ball"  # fills the cube: a draw
    BLOCKS_ONE = "blocks_one"  # of two playable threats; `cells` is the other
    BLOCKS_LOWER = "blocks_lower"  # of stacked threats; `cells` is the upper
    NO_SAFE_MOVE = "no_safe_move"  # goes under the threat in `cells`, as every move would
    ALLOWS_FOUR = "allows_four"  # the other side can now win on `cells`
    DOUBLE_THREAT = "double_threat"  # threatens all `cells` at once
    STACKED_THREAT = "stacked_threat"  # threatens `cells[0]`, and `cells[1]` on top of it
    THREAT = "threat"  # threatens `cells[0]` at once
    ZUGZWANG = "zugzwang"  # now every move of the other side lies under one of `cells`
    BLOCK = "block"
    BUILDS = "builds"  # makes threats on `cells`, which are not playable yet
    QUIET = "quiet"


DECISIVE = (Motif.DOUBLE_THREAT, Motif.STACKED_THREAT, Motif.ZUGZWANG)


class Move(NamedTuple):
    before: Board
    after: Board
    cell: int
    motif: Motif
    cells: tuple[int, ...] = ()
    lines: tuple[Line, ...] = ()  # through `cells`; else the four, or what was blocked

    @property
    def peg(self) -> int:
        return self.cell % 16

    @property
    def side(self) -> Side:
        return self.before.turn

    @property
    def blocks(self) -> bool:
        return bool(self.before.threats(self.side.other) >> self.cell & 1)


def describe(board: Board, peg: int) -> Move:
    after, side = board.drop(peg), board.turn
    cell = (after.occupied ^ board.occupied).bit_length() - 1

    def move(motif: Motif, owner: Side, cells: int) -> Move:
        lines = lines_completed(after, owner, cells)
        return Move(board, after, cell, motif, tuple(cells_of(cells)), lines)

    if after.is_over:
        motif = Motif.LAST_BALL if after.winner is None else Motif.FOUR
        return Move(board, after, cell, motif, (), tuple(after.winning_lines))
    here, there = Position.of(board), Position.of(after)
    blocks = here.your_threats >> cell & 1
    if wins := there.winning_moves:
        if blocks and wins & here.playable:
            return move(Motif.BLOCKS_ONE, side.other, wins & here.playable)
        if blocks:
            return move(Motif.BLOCKS_LOWER, side.other, wins)
        motif = Motif.NO_SAFE_MOVE if is_zugzwang(here) else Motif.ALLOWS_FOUR
        return move(motif, side.other, wins)
    if ready := there.playable & there.your_threats:
        if ready.bit_count() > 1:
            return move(Motif.DOUBLE_THREAT, side, ready)
        upper = ready << 16 & there.your_threats
        return move(Motif.STACKED_THREAT if upper else Motif.THREAT, side, ready | upper)
    if is_zugzwang(there):
        return move(Motif.ZUGZWANG, side, there.playable << 16)
    if blocks:
        blocked = lines_completed(board, side.other, 1 << cell)
        return Move(board, after, cell, Motif.BLOCK, (), blocked)
    new = there.your_threats & ~here.my_threats
    return move(Motif.BUILDS if new else Motif.QUIET, side, new)


def describe_all(board: Board, pegs: Sequence[int]) -> list[Move]:
    moves = []
    for peg in pegs:
        moves.append(describe(board, peg))
        board = moves[-1].after
    return moves


def is_zugzwang(position: Position) -> bool:
    """Whether the side to move is not threatened, yet every move lets the opponent win."""
    quiet = not position.playable & (position.your_threats | position.my_threats)
    return quiet and bool(position.playable) and not position.safe_moves


def ends_in_zugzwang(moves: Sequence[Move]) -> bool:
    return len(moves) > 1 and moves[-2].motif is Motif.NO_SAFE_MOVE


def safe_moves_left(moves: Sequence[Move], board: Board) -> int | None:
    """On a board along these moves, the cells that are filled before their zugzwang.

    None unless they end in one, and it is near enough to count.
    """
    if not ends_in_zugzwang(moves):
        return None
    stuck = moves[-2].before
    is_near = 0 <= stuck.ball_count - board.ball_count <= _COUNT_FROM
    return stuck.occupied & ~board.occupied if is_near else None
