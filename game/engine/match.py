"""The state of one game, as the fold of its journal."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from game.engine.actions import Action, Setup, Tally, Verb
from game.engine.board import Board, Side
from game.errors import InputError
from game.i18n import _


@dataclass(frozen=True, slots=True)
class Match:
    setup: Setup
    actions: tuple[Action, ...]
    moves: tuple[int, ...]
    board: Board
    thinking: tuple[float, float] = (0.0, 0.0)  # seconds, by seat
    assisted: bool = False
    ending: Action | None = None  # a resignation or an abort

    @classmethod
    def replay(cls, setup: Setup, actions: Iterable[Action] = ()) -> Match:
        board = Board.after(setup.opening)
        start = cls(setup, (), setup.opening, board, assisted=bool(setup.opening))
        return reduce(cls.apply, actions, start)

    def seat_of(self, side: Side) -> int:
        return self.setup.starter ^ side

    def side_of(self, seat: int) -> Side:
        return Side(self.setup.starter ^ seat)

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.seat_of(self.board.turn)

    @property
    def is_over(self) -> bool:
        return self.ending is not None or self.board.is_over

    @property
    def is_aborted(self) -> bool:
        return self.ending is not None and self.ending.verb is Verb.ABORT

    @property
    def can_go_on(self) -> bool:
        """An unfinished game that was played here. A typed list of moves has no date."""
        return not self.is_over and bool(self.setup.at)

    @property
    def is_decided(self) -> bool:
        """Won, resigned or drawn: what a series counts."""
        return self.is_over and not self.is_aborted

    @property
    def winner(self) -> int | None:
        """The seat that made a line, or whose opponent resigned."""
        if self.ending:
            return 1 - self.ending.seat if self.ending.verb is Verb.RESIGN else None
        side = self.board.winner
        return None if side is None else self.seat_of(side)

    @property
    def tally(self) -> Tally:
        return self.setup.tally.plus(self.winner) if self.is_decided else self.setup.tally

    @property
    def next_starter(self) -> int:
        """The loser; after a draw or an unfinished game, whoever moved second."""
        return 1 - (self.setup.starter if self.winner is None else self.winner)

    @property
    def humans(self) -> list[int]:
        return [seat for seat in (0, 1) if not self.setup.seats[seat].is_program]

    @property
    def last_cell(self) -> int | None:
        if not self.moves:
            return None
        return self.moves[-1] + 16 * (self.moves.count(self.moves[-1]) - 1)

    @property
    def can_undo(self) -> bool:
        return self._undo_length() is not None

    @property
    def can_be_helped(self) -> bool:
        """Whether a hint or a warning is allowed now."""
        return not self.setup.duel and not self.is_over and self.turn in self.humans

    def apply(self, action: Action) -> Match:
        """The state after the action. Raises InputError if the action is not allowed now."""
        thinking = list(self.thinking)
        thinking[self.turn] = round(thinking[self.turn] + action.seconds, 3)
        return replace(
            self._effect(action),
            actions=(*self.actions, action),
            thinking=(thinking[0], thinking[1]),
        )

    def _effect(self, action: Action) -> Match:
        if action.verb is Verb.UNDO:
            length = self._undo_length()
            if length is None:
                raise InputError(_("there is no move to take back"))
            return replace(self._cut_to(length), assisted=True)
        if action.verb in (Verb.RESIGN, Verb.ABORT) and action.balls is not None:
            return replace(self._cut_to(action.balls), ending=action)
        if self.is_over:
            raise InputError(_("the game is already over"))
        if action.verb in (Verb.RESIGN, Verb.ABORT):
            return replace(self, ending=action)
        if action.seat != self.turn:
            raise InputError(_("it is the other player's turn"))
        if action.verb is Verb.DROP:
            if action.peg is None:
                raise InputError(_("there is no such peg"))
            return replace(self, moves=(*self.moves, action.peg), board=self.board.drop(action.peg))
        if action.verb is Verb.THINK:
            return self
        if not self.can_be_helped:
            raise InputError(_("no help is allowed now"))
        return replace(self, assisted=True)

    def _cut_to(self, length: int) -> Match:
        return replace(self, moves=self.moves[:length], board=Board.after(self.moves[:length]))

    def _undo_length(self) -> int | None:
        """How many balls an undo leaves: all before a human's last one."""
        if self.setup.duel or self.ending or self.winner in self.humans:
            return None
        for index in reversed(range(len(self.setup.opening), len(self.moves))):
            if self.seat_of(Side(index % 2)) in self.humans:
                return index
        return None
