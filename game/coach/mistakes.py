"""What kind of mistake a move was, and what to show of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from game.ai.search.position import Position
from game.coach.points import Point
from game.engine import Board, Line
from game.engine.geometry import LINES_THROUGH, cells_of

_HOPELESS = 0.15  # a chance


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
    """From this move on the game stayed proven lost. Later in it the mover had nothing to block
    but every move lay under a winning cell of the opponent: those are `cells`. They and `lines`
    belong to that later position."""

    FORCED_LOSS = "forced_loss"
    """After it the opponent had a proven win, by more than one threat or double threat. `lines`
    holds the line that ended the game if it stayed lost from here on. No `cells`."""

    WIN_LET_GO = "win_let_go"
    """The mover had a proven win, and after this move a proven draw. No `cells` or `lines`."""

    ESTIMATED_DROP = "estimated_drop"
    """The engine thinks that `better` gave better chances. The only kind that is not proven."""


@dataclass(frozen=True, slots=True)
class Mistake:
    ball: int  # from 1
    kind: MistakeKind
    played: int
    better: int  # another peg, which is not known to lose
    better_proven: bool  # whether it is proven to win or draw
    drop: float  # in the mover's chance
    lines: tuple[Line, ...] = ()
    cells: tuple[int, ...] = ()
    reply: int | None = None  # the opponent's peg, for a double threat

    @property
    def proven(self) -> bool:
        """Whether what its kind says is a fact, not an estimate."""
        return self.kind is not MistakeKind.ESTIMATED_DROP

    @property
    def is_in_doubt(self) -> bool:
        """Whether the proof of a loss merely gives out here, so that `better` may lose too."""
        return self.proven and not (self.better_proven or self.is_plain)

    @property
    def was_hopeless(self) -> bool:
        return self.is_in_doubt and self.drop < _HOPELESS

    @property
    def is_plain(self) -> bool:
        """Whether it can be seen on the board, without a search."""
        return bool(self.cells) and self.kind is not MistakeKind.NO_SAFE_MOVE


def find_mistake(
    boards: Sequence[Board], played: int, before: Point, after: Point, stays_lost: bool
) -> Mistake | None:
    """The mistake, however slight, that leads from `boards[0]` to the rest of the game."""
    board, mover, better = boards[0], boards[0].turn, before.best
    drop = before.chance_of(mover) - after.chance_of(mover)
    if drop <= 0 or better is None or better == played:
        return None

    def mistake(kind: MistakeKind, lines: Sequence[Line] = (), *shown: int) -> Mistake:
        ball = board.ball_count + 1
        return Mistake(ball, kind, played, better, before.proven, drop, tuple(lines), shown)

    def showing(kind: MistakeKind, balls: int, cells: Sequence[int]) -> Mistake:
        return mistake(kind, _lines_completed(balls, cells), *cells)

    here, there = Position.of(board), Position.of(boards[1])
    if here.winning_moves:
        cell = next(cell for cell in cells_of(here.winning_moves) if cell % 16 == better)
        return showing(MistakeKind.MISSED_WIN, here.mine, [cell])
    if not after.is_lost_for(mover):
        let_go = before.proven and after.proven
        return mistake(MistakeKind.WIN_LET_GO if let_go else MistakeKind.ESTIMATED_DROP)
    if missed := there.winning_moves & here.playable:
        return showing(MistakeKind.MISSED_BLOCK, there.mine, list(cells_of(missed)))
    if there.winning_moves:
        return showing(MistakeKind.UNDER_THREAT, there.mine, list(cells_of(there.winning_moves)))
    for cell in cells_of(there.safe_moves):
        attacked = there.play(cell)
        if threats := _double_threat(attacked):
            return replace(
                showing(MistakeKind.DOUBLE_THREAT, attacked.yours, threats), reply=cell % 16
            )
    if not stays_lost:
        return mistake(MistakeKind.FORCED_LOSS)
    for later in boards[2::2]:
        if not later.is_over and is_zugzwang(stuck := Position.of(later)):
            waiting = list(cells_of(stuck.playable << 16))
            return showing(MistakeKind.NO_SAFE_MOVE, stuck.yours, waiting)
    return mistake(MistakeKind.FORCED_LOSS, boards[-1].winning_lines)


def is_zugzwang(position: Position) -> bool:
    """Whether the side to move is not threatened, yet every move lets the opponent win."""
    quiet = not position.playable & (position.your_threats | position.my_threats)
    return quiet and bool(position.playable) and not position.safe_moves


def _double_threat(defender: Position) -> list[int]:
    ready = list(cells_of(defender.playable & defender.your_threats))
    if len(ready) == 1 and defender.your_threats >> ready[0] + 16 & 1:
        return [ready[0], ready[0] + 16]
    return ready[:2] if len(ready) > 1 else []


def _lines_completed(balls: int, cells: Sequence[int]) -> list[Line]:
    return [
        line for cell in cells for line in LINES_THROUGH[cell] if line.mask & ~balls == 1 << cell
    ]
