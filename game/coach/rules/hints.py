"""Why a hinted move is good, found quickly enough to be said at once."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from game.ai import tactics
from game.ai.brain import Stop
from game.ai.search.budget import OutOfBudgetError
from game.ai.search.position import Position
from game.ai.threats import open_lines, threat_map
from game.coach.rules.effort import Effort
from game.coach.rules.moves import DECISIVE, Motif, Move, describe
from game.coach.rules.proofs import loses_within
from game.engine import Board

_NODES = 12_000
_LONGEST_WIN = 7


class Merit(Enum):
    """A move has the first that fits."""

    PLAIN = auto()  # its motif says it all
    HOPELESS = auto()  # every move loses at once
    FORCES_WIN = auto()  # in `number` moves
    ONLY_SAFE = auto()
    PREVENTS = auto()  # a double threat on the peg `number`
    WINS_THE_COUNT = auto()  # the other side runs out of safe moves first
    OPEN_LINES = auto()  # lies on `number` lines that the mover can still complete
    SPOILS = auto()  # lies on `number` lines that the other side could have completed
    WAITS = auto()
    # Known only of a task's solution:
    WINS = auto()
    HOLDS = auto()
    ONLY_DEFENCE = auto()
    ONLY_MOVE = auto()  # every other is proven to lose, and this one not


class Reason(NamedTuple):
    merit: Merit
    move: Move
    number: int = 0


def reason_for(board: Board, peg: int, *, looks_ahead: bool = True) -> Reason:
    move, side, position = describe(board, peg), board.turn, Position.of(board)
    if not move.after.is_over and not position.safe_moves:
        return Reason(Merit.HOPELESS, move)
    if move.after.is_over or move.blocks or move.motif in DECISIVE:
        return Reason(Merit.PLAIN, move)
    if looks_ahead and (win_in := _win_in(Position.of(move.after))):
        return Reason(Merit.FORCES_WIN, move, win_in)
    if position.safe_moves == 1 << move.cell:
        return Reason(Merit.ONLY_SAFE, move)
    looming = tactics.double_threats(position.yours, position.mine)
    if looming and not tactics.double_threats(position.yours, move.after.balls(side)):
        return Reason(Merit.PREVENTS, move, (looming.bit_length() - 1) % 16)
    if move.motif is not Motif.QUIET:
        return Reason(Merit.PLAIN, move)
    countdown = threat_map(move.after).countdown
    if countdown and countdown.runs_out is side.other:
        return Reason(Merit.WINS_THE_COUNT, move)
    own, others = (len(open_lines(board, move.cell, owner)) for owner in (side, side.other))
    if own or others:
        return Reason(Merit.OPEN_LINES if own >= others else Merit.SPOILS, move, max(own, others))
    return Reason(Merit.WAITS, move)


def _win_in(replies: Position) -> int | None:
    engine = Effort(Stop(), megabytes=1).engine(_NODES)
    with suppress(OutOfBudgetError):
        lengths = range(2, _LONGEST_WIN + 1)
        return next((n for n in lengths if loses_within(engine, replies, n - 1)), None)
    return None
