"""A mistake, with the moves that prove it one."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from game.ai.search.position import Position
from game.ai.search.solving import Result
from game.coach.rules.moves import Motif, Move, Pegs, describe, describe_all, ends_in_zugzwang
from game.engine import Board, Line, Side

CLEAR_DROP = 0.15  # of the chance; from here on an estimate is beyond the doubts of the search


class MistakeKind(StrEnum):
    """Each says what is true when it is reported. "The mover" made the mistake."""

    MISSED_WIN = "missed_win"
    """The mover could have made four in a line on `cells[0]`, and played elsewhere."""

    MISSED_BLOCK = "missed_block"
    """The opponent threatened to make four on `cells[0]` with the next ball. The mover played
    elsewhere. `better` is the block."""

    UNDER_THREAT = "under_threat"
    """The ball landed right under `cells[0]`, on which the opponent could then make four."""

    DOUBLE_THREAT = "double_threat"
    """After it the opponent could play `reply` and threaten four on both `cells`. Either both are
    playable, or the second is on top of the first, so that blocking one opens the other."""

    NO_SAFE_MOVE = "no_safe_move"
    """After it the opponent had a proven win that ends in zugzwang: the mover has nothing to block,
    but every move lies under one of `cells`."""

    FORCED_LOSS = "forced_loss"
    """After it the opponent had a proven win of another kind. No `cells`."""

    WIN_LET_GO = "win_let_go"
    """The mover had a proven win, and after this move a proven draw. No `cells`."""

    ESTIMATED_DROP = "estimated_drop"
    """The engine thinks that `better` gave better chances. The only kind that is not proven."""


SLIPS = (MistakeKind.MISSED_WIN, MistakeKind.MISSED_BLOCK, MistakeKind.UNDER_THREAT)


@dataclass(frozen=True)
class Mistake:
    board: Board  # before it
    kind: MistakeKind
    played: int
    better: int  # another peg; proven to lose too only for a slip in a game that was lost anyway
    better_result: Result  # for the mover
    drop: float  # in the mover's chance
    punishment: Pegs = ()  # from the reply to the opponent's four
    better_pegs: Pegs = ()  # from `better` to the end of the game, if it is proven not to lose
    only_move: bool = False  # every move but `better` is proven to lose
    chance: float = 0.0  # the mover's, after `better`
    # What the coach expects where nothing is proven: after `played`, and after `better`.
    outlook: Pegs = ()
    better_outlook: Pegs = ()

    @property
    def ball(self) -> int:
        return self.board.ball_count + 1

    @property
    def side(self) -> Side:
        return self.board.turn

    @property
    def proven(self) -> bool:
        """Whether what its kind says is a fact, not an estimate."""
        return self.kind is not MistakeKind.ESTIMATED_DROP

    @property
    def better_proven(self) -> bool:
        return self.better_result in ("win", "draw")

    @property
    def is_slip(self) -> bool:
        """Whether it can be seen on the board, without looking ahead."""
        return self.kind in SLIPS

    @property
    def can_be_retried(self) -> bool:
        """Whether the better move is certain, or at least stands out clearly."""
        is_certain = self.is_slip or self.only_move or (self.proven and self.better_proven)
        return is_certain or self.drop >= CLEAR_DROP

    @property
    def wrong_line(self) -> Pegs:
        return self.played, *(self.punishment or self.outlook)

    @property
    def better_line(self) -> Pegs:
        return self.better_pegs or (self.better, *self.better_outlook)

    @cached_property
    def moves(self) -> list[Move]:
        """The mistake and what follows from it."""
        return describe_all(self.board, self.wrong_line)

    @property
    def decisive(self) -> Move | None:
        """The move of the punishment after which the four cannot be stopped."""
        return self.moves[-3] if len(self.punishment) > 2 else None

    @property
    def reply(self) -> int | None:
        return self.punishment[0] if self.punishment else None

    @property
    def cells(self) -> tuple[int, ...]:
        if self.kind is MistakeKind.MISSED_WIN:
            return (describe(self.board, self.better).cell,)
        if self.is_slip:
            return (self.moves[1].cell,)
        if self.kind is MistakeKind.NO_SAFE_MOVE:
            return self.moves[-3].cells
        return self.moves[1].cells[:2] if self.kind is MistakeKind.DOUBLE_THREAT else ()

    @property
    def lines(self) -> tuple[Line, ...]:
        """The four that was missed, the double threat, or the four that ends the punishment."""
        if self.kind is MistakeKind.MISSED_WIN:
            return describe(self.board, self.better).lines
        if self.kind is MistakeKind.DOUBLE_THREAT:
            return self.moves[1].lines
        return self.moves[-1].lines if self.punishment else ()


def slip_kind(board: Board, peg: int) -> MistakeKind | None:
    """What the move overlooked, if another move would have done better at once."""
    position, cell = Position.of(board), board.landing(peg)
    assert cell is not None
    if position.winning_moves:
        return None if position.winning_moves >> cell & 1 else MistakeKind.MISSED_WIN
    if not position.safe_moves or position.safe_moves >> cell & 1:
        return None
    is_threatened = position.playable & position.your_threats
    return MistakeKind.MISSED_BLOCK if is_threatened else MistakeKind.UNDER_THREAT


def loss_kind(after: Board, punishment: Pegs) -> MistakeKind:
    moves = describe_all(after, punishment)
    if moves[0].motif in (Motif.DOUBLE_THREAT, Motif.STACKED_THREAT):
        return MistakeKind.DOUBLE_THREAT
    return MistakeKind.NO_SAFE_MOVE if ends_in_zugzwang(moves) else MistakeKind.FORCED_LOSS
