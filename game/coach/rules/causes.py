"""Why a move was worse than another when no four is near, in the terms that players think in."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from game.ai.threats import open_lines
from game.coach.rules.mistakes import Mistake, MistakeKind
from game.coach.rules.moves import Motif, Move, describe_all
from game.engine import Board, Line, Side
from game.engine.geometry import LINES_THROUGH, cells_of

LAYER_3 = 0xFFFF << 32
_NEAR = 8  # balls of a line that a cause may be taken from


class CauseKind(StrEnum):
    """Each says what is true of the cause's `cell`. "The mover" made the mistake."""

    THREAT_GIVEN_UP = "threat_given_up"  # the mover's threat, right above the ball
    THREAT_SPENT = "threat_spent"  # the ball threatens four there at once, and is blocked
    THREAT_CANCELLED = "threat_cancelled"  # the mover's on layer 3; `move` puts one under it
    THREAT_ALLOWED = "threat_allowed"  # on layer 3, made by the opponent's `move`
    THREAT_MISSED = "threat_missed"  # on layer 3, made by the mover's `move` in the better line
    STRONG_CELL_OPENED = "strong_cell_opened"  # right above the ball
    STRONG_CELL_LOST = "strong_cell_lost"  # to the opponent's `move`, but not in the better line
    KEY_CELL_LEFT = "key_cell_left"  # the better move's, and taken by the reply
    LATER_THREAT_MISSED = "later_threat_missed"  # off layer 3; the better `move` makes it
    STRONG_CELL_LEFT = "strong_cell_left"  # the better move would have taken it
    LAYER_3_OPENED = "layer_3_opened"  # above the ball, on an open line; the reply takes it
    LAYER_3_LEFT = "layer_3_left"  # the better move's, on an open line; the ball is off layer 3
    PAIR_LEFT = "pair_left"  # the better move spoils a line with two of the opponent's balls there
    FEW_LINES = "few_lines"  # the ball's own; the better move lies on more open lines
    LINES_LEFT = "lines_left"  # the better move spoils more of the opponent's begun lines there


class Cause(NamedTuple):
    kind: CauseKind
    cell: int
    move: Move  # the one that the kind names, or else the mistake

    @property
    def tells_the_better_move(self) -> bool:
        """Whether showing its cell would spoil the search for it."""
        return self.kind.endswith(("_missed", "_left"))


def is_strong(cell: int) -> bool:
    """The corners and the centre of the cube lie on seven lines, and all other cells on four."""
    return len(LINES_THROUGH[cell]) == 7


@lru_cache(maxsize=8)  # a screen asks on every frame
def cause_of(mistake: Mistake) -> Cause | None:
    """The most telling difference between the two moves. None where a near four says it all."""
    if mistake.is_slip or mistake.kind is MistakeKind.DOUBLE_THREAT:
        return None
    better = describe_all(mistake.board, mistake.better_line[:_NEAR])
    return next(_causes(mistake.moves[:_NEAR], better), None)


def _causes(wrong: Sequence[Move], better: Sequence[Move]) -> Iterator[Cause]:
    played, advised = wrong[0], better[0]
    board, side, above = played.before, played.side, played.cell + 16
    reply = wrong[1].cell if len(wrong) > 1 else None
    if board.threats(side) >> above & 1:
        yield Cause(CauseKind.THREAT_GIVEN_UP, above, played)
    if played.motif is Motif.THREAT and not played.blocks and advised.motif is not Motif.THREAT:
        yield Cause(CauseKind.THREAT_SPENT, played.cells[0], played)
    yield from _on_layer_3(wrong[:2], better[:2], better)
    if reply == above and is_strong(above):
        yield Cause(CauseKind.STRONG_CELL_OPENED, above, played)
    if is_strong(advised.cell) and not is_strong(played.cell):
        yield Cause(CauseKind.STRONG_CELL_LEFT, advised.cell, played)
    yield from _on_layer_3(wrong, better, better)
    if reply == advised.cell:
        yield Cause(CauseKind.KEY_CELL_LEFT, advised.cell, played)
    if above < 64 and is_strong(above) and not is_strong(played.cell):
        yield Cause(CauseKind.STRONG_CELL_OPENED, above, played)
    if _strong_lead(wrong, side) < _strong_lead(better, side):
        taken_anyway = better[-1].after.balls(side.other)
        for move in wrong[1::2]:
            if is_strong(move.cell) and not taken_anyway >> move.cell & 1:
                yield Cause(CauseKind.STRONG_CELL_LOST, move.cell, move)
    if advised.motif is Motif.BUILDS and played.motif is not Motif.BUILDS:
        yield Cause(CauseKind.LATER_THREAT_MISSED, advised.cells[0], advised)
    if reply == above and LAYER_3 >> above & 1 and open_lines(played.after, above, side.other):
        yield Cause(CauseKind.LAYER_3_OPENED, above, played)
    yield from _in_the_lines(played, advised)


def _in_the_lines(played: Move, advised: Move) -> Iterator[Cause]:
    """The differences between the lines through the two balls."""
    board, side = played.before, played.side
    own, advised_own = (len(open_lines(board, it.cell, side)) for it in (played, advised))
    spoilt, left = (len(begun_lines(board, it.cell, side.other)) for it in (played, advised))
    if begun_lines(played.after, advised.cell, side.other, balls=2):
        yield Cause(CauseKind.PAIR_LEFT, advised.cell, played)
    if advised_own and LAYER_3 >> advised.cell & ~(LAYER_3 >> played.cell) & 1:
        yield Cause(CauseKind.LAYER_3_LEFT, advised.cell, played)
    if own < advised_own:
        yield Cause(CauseKind.FEW_LINES, played.cell, played)
    if spoilt < left:
        yield Cause(CauseKind.LINES_LEFT, advised.cell, played)


def begun_lines(board: Board, cell: int, side: Side, balls: int = 1) -> list[Line]:
    """The open lines through the cell on which this side has at least so many balls."""
    lines = open_lines(board, cell, side)
    return [line for line in lines if (line.mask & board.balls(side)).bit_count() >= balls]


def _strong_lead(line: Sequence[Move], side: Side) -> int:
    """How many more strong cells this side takes in the line than the other does."""
    return sum(1 if move.side is side else -1 for move in line if is_strong(move.cell))


def _on_layer_3(
    wrong: Sequence[Move], better: Sequence[Move], whole_better: Sequence[Move]
) -> Iterator[Cause]:
    """The threats that come about in only one of the two lines."""
    side = wrong[0].side
    own = wrong[0].before.threats(side) & LAYER_3
    anyway = whole_better[-1].after.threats(side.other)
    for cell, move in _new_threats(wrong, side.other):
        if own >> cell + 16 & ~anyway >> cell & 1:
            yield Cause(CauseKind.THREAT_CANCELLED, cell + 16, move)
        elif (LAYER_3 & ~anyway) >> cell & 1:
            yield Cause(CauseKind.THREAT_ALLOWED, cell, move)
    if not any(LAYER_3 >> cell & 1 for cell, _move in _new_threats(wrong, side)):
        for cell, move in _new_threats(better, side):
            if LAYER_3 >> cell & 1:
                yield Cause(CauseKind.THREAT_MISSED, cell, move)


def _new_threats(line: Sequence[Move], side: Side) -> Iterator[tuple[int, Move]]:
    """Yields the line's new threats that are not playable at its end, and their moves."""
    end = line[-1].after
    for move in line:
        made = move.after.threats(side) & ~move.before.threats(side)
        for cell in cells_of(made & end.threats(side) & ~end.playable):
            yield cell, move
