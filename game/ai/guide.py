"""The guided first game: what the coach points out, and an opponent who lets the player win.

The player begins. Left to the coach's lead, the game shows a stack, a three that is blocked, a
three to block, and a win with a rising line. All of it follows from the board alone, so a saved
game goes on where it stopped, whatever was played.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from random import Random
from typing import NamedTuple

from game.ai import tactics
from game.ai.brain import Stop
from game.ai.threats import lines_completed
from game.engine import LINES, Board, Line, LineKind, Side
from game.engine.geometry import cells_of

_PLAYER, _PROGRAM = Side.FIRST, Side.SECOND
_STAGED_UNTIL = 24  # After this many balls, the program no longer blocks or threatens.


class Moment(Enum):
    DROP = auto()  # the board is empty
    LANDED = auto()  # the player's first ball
    STACKED = auto()  # the program's first ball lies on it
    LINE = auto()  # a level line is open for the player
    THREE = auto()  # the player has just made a three whose fourth cell can be played
    WAIT = auto()  # the program is to move, and nothing else has happened
    WAS_BLOCKED = auto()  # the program has just blocked a three, and stairs are open
    STAIRS = auto()  # a rising line is open for the player
    SUPPORT = auto()  # none of its free cells can be played yet
    BLOCK = auto()  # the program could win with its next ball
    LET_OFF = auto()  # it could have won with its last one too
    BLOCKED = auto()  # the player has just blocked it
    FINISH = auto()  # the player can win now
    NO_LINE = auto()  # every line holds a ball of the program
    WON = auto()
    NOT_WON = auto()


class Cue(NamedTuple):
    """A moment of the game, with what to show on the board."""

    moment: Moment
    line: Line | None = None
    cell: int | None = None  # where the player should drop a ball now


@lru_cache(maxsize=4)  # a screen asks on every frame
def cue_after(moves: tuple[int, ...]) -> Cue:
    board, before = Board.after(moves), Board.after(moves[:-1])
    last = board.occupied & ~before.occupied
    if board.is_over:
        won = board.winner is _PLAYER
        return Cue(Moment.WON, _steepest(board.winning_lines)) if won else Cue(Moment.NOT_WON)
    if len(moves) < 2:
        return Cue(Moment.LANDED if moves else Moment.DROP)
    if board.turn is _PROGRAM:
        if fresh := tactics.blocks(board) & ~before.threats(_PLAYER):
            return Cue(Moment.THREE, _threat(board, _PLAYER, fresh).line)
        if last & tactics.blocks(before):
            return Cue(Moment.BLOCKED, _threat(before, _PROGRAM, last).line)
        return Cue(Moment.WAIT, _building(board).line)
    if wins := tactics.wins(board):
        return _threat(board, _PLAYER, wins)
    if blocks := tactics.blocks(board):
        if spared := blocks & tactics.wins(before):
            return _threat(before, _PROGRAM, spared)._replace(moment=Moment.LET_OFF)
        return _threat(board, _PROGRAM, blocks)._replace(moment=Moment.BLOCK)
    cue = _building(board)
    if len(moves) == 2 and moves[0] == moves[1]:
        return cue._replace(moment=Moment.STACKED)
    is_new = cue.line and cue.line.rises and (cue.line.mask & board.first).bit_count() < 2
    if is_new and last & tactics.blocks(before):
        return cue._replace(moment=Moment.WAS_BLOCKED)
    return cue


def _steepest(lines: Sequence[Line]) -> Line:
    return max(lines, key=lambda line: line.rises)


def _threat(board: Board, side: Side, cells: int) -> Cue:
    line = _steepest(lines_completed(board, side, cells))
    return Cue(Moment.FINISH, line, next(cells_of(line.mask & ~board.balls(side))))


def _building(board: Board) -> Cue:
    """The line for the player to work on: a level one until the first three, and then stairs."""
    line = _nearest_line(board, _PLAYER, rising=_has_had_three(board, _PLAYER))
    if line is None:
        return Cue(Moment.NO_LINE)
    steps = line.mask & board.playable
    cell = next(cells_of(steps or _needed(board, line) & board.playable))
    if not line.rises:
        return Cue(Moment.LINE, line, cell)
    return Cue(Moment.STAIRS if steps else Moment.SUPPORT, line, cell)


def _has_had_three(board: Board, side: Side) -> bool:
    return any((line.mask & board.balls(side)).bit_count() == 3 for line in LINES)


def _needed(board: Board, line: Line) -> int:
    """The free cells of the line, and the free cells below them."""
    return (line.mask | line.mask >> 16 | line.mask >> 32 | line.mask >> 48) & ~board.occupied


def _nearest_line(board: Board, side: Side, *, rising: bool) -> Line | None:
    """The open line that takes the fewest balls, of the wanted kind if there is one."""

    def distance(line: Line) -> tuple[bool, int]:
        own_balls = (line.mask & ~board.occupied).bit_count()
        # Only a line that rises from left to right, or back, looks like stairs in both views.
        is_end_on = line.kind is LineKind.RISING_COLUMN
        return line.rises != rising, _needed(board, line).bit_count() + own_balls + 3 * is_end_on

    is_open = (line for line in LINES if not line.mask & board.balls(side.other))
    return min(is_open, key=distance, default=None)


class Gentle:
    """The opponent. It makes four only if every free peg does."""

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        cells = board.playable
        for wanted in self._preferences(board):
            cells = cells & wanted or cells
        return rng.choice(list(cells_of(cells))) % 16

    def _preferences(self, board: Board) -> list[int]:
        """Sets of cells, the most important first."""
        if board.ball_count == 1:
            return [board.first << 16]
        is_staged, threats = board.ball_count < _STAGED_UNTIL, board.threats(_PLAYER)
        threes = lines_completed(board, _PLAYER, tactics.blocks(board))
        blocks = sum({line.mask & ~board.first for line in threes if not line.rises})
        preferences = [~tactics.wins(board), blocks * is_staged, ~threats]
        if goal := _nearest_line(board, _PLAYER, rising=_has_had_three(board, _PLAYER)):
            preferences.append(~goal.mask)
        if is_staged and not _has_had_three(board, _PROGRAM):
            preferences.append(_towards_a_three(board, goal))
        else:
            preferences.append(_without_a_three(board))
        return [*preferences, _needed(board, goal) if goal else 0, threats >> 16]


def _towards_a_three(board: Board, goal: Line | None) -> int:
    """The free cells of the program's fullest line in layer 1 that keeps clear of the goal."""
    taken = board.first | (goal.mask if goal else 0)
    lines = (line.mask for line in LINES if line.cells[3] < 16 and not line.mask & taken)
    return max(lines, key=lambda mask: (mask & board.second).bit_count(), default=0)


def _without_a_three(board: Board) -> int:
    threats = board.threats(_PROGRAM)
    after = ((cell, board.drop(cell % 16)) for cell in cells_of(board.playable))
    return sum(1 << cell for cell, it in after if not it.threats(_PROGRAM) & ~threats)
