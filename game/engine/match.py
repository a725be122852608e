"""The state of one game, as the fold of its journal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from game.engine.actions import ENDINGS, TYPED, Action, Seat, Setup, Tally, Verb
from game.engine.board import Board, Side
from game.errors import InputError
from game.i18n import _

# From this ball on, giving up a rated game is a loss. Nobody can have won before it.
COMMITTING_BALL = 7


class Match(Struct, frozen=True):
    setup: Setup
    actions: tuple[Action, ...]
    moves: tuple[int, ...]
    board: Board
    thinking: tuple[float, float] = (0.0, 0.0)  # seconds, by seat
    assisted: bool = False
    ending: Action | None = None  # a resignation, a loss on time or an abort
    undone: tuple[tuple[int, ...], ...] = ()  # the moves before each undo that can be redone
    # What seat 0 earns in the rating: 1, 0.5 or 0. Help after the end does not change it.
    rated_points: float | None = None

    @classmethod
    def replay(cls, setup: Setup, actions: Iterable[Action] = ()) -> Match:
        board = Board.after(setup.opening)
        start = cls(setup, (), setup.opening, board, assisted=bool(setup.opening))
        return reduce(cls.apply, actions, start)

    def with_seats(self, seats: Sequence[Seat]) -> Match:
        """The same game, for showing it under other names."""
        return replace(self, setup=replace(self.setup, seats=(seats[0], seats[1])))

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
    def was_played(self) -> bool:
        """In Fourfall, with a clock, unlike a typed list of moves."""
        return self.setup.mode != TYPED

    @property
    def can_go_on(self) -> bool:
        return self.was_played and not self.is_over

    @property
    def is_rated(self) -> bool:
        """Whether its result counts, or will count, in the rating."""
        return self.setup.terms.rated and not self.assisted

    @property
    def is_decided(self) -> bool:
        """Won, resigned or drawn: what a series counts."""
        return self.is_over and not self.is_aborted

    @property
    def winner(self) -> int | None:
        """The seat that made a line, or whose opponent resigned or ran out of time."""
        if self.ending:
            return None if self.is_aborted else 1 - self.ending.seat
        side = self.board.winner
        return None if side is None else self.seat_of(side)

    @property
    def points(self) -> float | None:
        """What seat 0 has made: 1, 0.5 or 0. None unless the game is decided."""
        if not self.is_decided:
            return None
        return 0.5 if self.winner is None else 1.0 - self.winner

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
        """An undo costs the increments of its balls, so it needs that much time on the clocks."""
        if self._undo_length() is None:
            return False
        return not (self.setup.terms.is_timed and 0 in map(self._undo().time_left, self.humans))

    @property
    def can_redo(self) -> bool:
        return bool(self.undone) and self.ending is None

    @property
    def can_be_helped(self) -> bool:
        """Whether a hint or a warning is allowed now."""
        return self.setup.terms.help and not self.is_over and self.turn in self.humans

    def time_left(self, seat: int) -> float | None:
        """The seconds on the seat's clock, or None in a game without one.

        An undo gives no time back, and a person keeps the increment only for balls that stand.
        A program keeps all of its own, or undoing could make it lose on time.
        """
        clock = self.setup.terms.clock_of(seat)
        if clock is None:
            return None
        if seat in self.humans:
            balls = range(len(self.setup.opening), len(self.moves))
            drops = sum(ball % 2 == self.side_of(seat) for ball in balls)
        else:
            drops = sum(it.verb is Verb.DROP and it.seat == seat for it in self.actions)
        return max(0.0, clock.seconds + clock.increment * drops - self.thinking[seat])

    def apply(self, action: Action) -> Match:
        """The state after the action. Raises InputError if the action is not allowed now."""
        thinking = list(self.thinking)
        thinking[self.turn] = round(thinking[self.turn] + action.seconds, 3)
        after = self._effect(action)
        return replace(
            after,
            actions=(*self.actions, action),
            thinking=(thinking[0], thinking[1]),
            rated_points=after.points if after.is_rated else self.rated_points,
        )

    def _effect(self, action: Action) -> Match:
        if action.verb is Verb.UNDO:
            return self._undo()
        if action.verb is Verb.REDO:
            return self._redo()
        if action.verb in ENDINGS and action.balls is not None:
            return self._end_after(action.balls, action)
        if self.is_over:
            raise InputError(_("the game is already over"))
        if action.verb in ENDINGS:
            return replace(self, ending=action)
        if action.seat != self.turn:
            raise InputError(_("it is the other player's turn"))
        if action.verb is Verb.DROP:
            if action.peg is None:
                raise InputError(_("there is no such peg"))
            moves, board = (*self.moves, action.peg), self.board.drop(action.peg)
            return replace(self, moves=moves, board=board, undone=())
        if action.verb is Verb.THINK:
            return self
        if not (self.setup.terms.help if action.verb is Verb.STUDY else self.can_be_helped):
            raise InputError(_("no help is allowed now"))
        return replace(self, assisted=True)

    def _undo(self) -> Match:
        length = self._undo_length()
        if length is None:
            raise InputError(_("there is no move to take back"))
        before = self._with_moves(self.moves[:length])
        return replace(before, assisted=True, undone=(*self.undone, self.moves))

    def _redo(self) -> Match:
        if not self.can_redo:
            raise InputError(_("there is no undo to take back"))
        return replace(self._with_moves(self.undone[-1]), undone=self.undone[:-1])

    def _end_after(self, balls: int, ending: Action) -> Match:
        """An ending from another machine. It may come late, but was made in a running game."""
        if not self.setup.terms.remote or balls > len(self.moves):
            raise InputError(_("the number of balls is wrong"))
        seen = self._with_moves(self.moves[:balls])
        if seen.board.is_over:
            raise InputError(_("the game is already over"))
        return replace(seen, ending=ending)

    def _with_moves(self, moves: tuple[int, ...]) -> Match:
        return replace(self, moves=moves, board=Board.after(moves))

    def _undo_length(self) -> int | None:
        """How many balls an undo leaves: all before a human's last one."""
        if not self.setup.terms.help or self.ending or self.winner in self.humans:
            return None
        for index in reversed(range(len(self.setup.opening), len(self.moves))):
            if self.seat_of(Side(index % 2)) in self.humans:
                return index
        return None
