"""The games of one pairing, as the fold of both sides' messages.

The result does not depend on the order in which messages that crossed are applied, so the two
sides agree as soon as they have read the same ones.
"""

from msgspec.structs import replace

from game.duel.protocol.message import Kind, Message
from game.engine import Board, peg_name
from game.engine.actions import DUEL, DUEL_TERMS, Action, Seat, Setup, Tally, Verb
from game.engine.conditions import ConditionalLine, answer
from game.engine.match import Match
from game.errors import InputError
from game.i18n import _
from game.sharing.envelope import MessageError


def seating(one: Message, other: Message) -> tuple[Message, Message]:
    """Order two HELLOs by who begins: the player who was waiting, or else the lower id."""
    low, high = sorted((one, other), key=lambda hello: hello.sender)
    if high.sender in low.seen and low.sender not in high.seen:
        return high, low
    return low, high


class Series:
    """Seat 0 is the player who begins the first game."""

    def __init__(self, hellos: tuple[Message, Message], at: str) -> None:
        first, second = seating(*hellos)
        self.ids = (first.sender, second.sender)
        self._seats = (Seat(first.name), Seat(second.name))
        self.games: list[Match] = []
        self._begin(at, 0, Tally())

    def _begin(self, at: str, starter: int, tally: Tally) -> None:
        game_id = "-".join(("duel", *self.ids, str(len(self.games) + 1))).lower()
        setup = Setup(game_id, at, self._seats, starter, tally, (), DUEL, DUEL_TERMS)
        self._played = Match.replay(setup)
        self._endings: dict[int, Action] = {}
        self._known = [0, 0]  # the balls that each seat has certainly seen
        self._lines: list[tuple[ConditionalLine, ...]] = [(), ()]  # by seat
        self.offers: dict[int, str] = {}  # who wants a rematch, and since when
        self.games.append(self._played)

    @property
    def match(self) -> Match:
        return self.games[-1]

    def open_lines(self, seat: int) -> tuple[ConditionalLine, ...]:
        # They outlast an ending, because the moves that crossed it were made with them.
        return () if self.match.is_over else self._lines[seat]

    def apply(self, message: Message) -> None:
        """Take a message. If the rules forbid it, raise MessageError and change nothing."""
        seat, kind = self.ids.index(message.sender), message.kind
        # These may be sent before their author has read what starts the next game.
        behind = kind in (Kind.AWAY, Kind.BACK, Kind.BYE) and message.game == len(self.games) - 1
        if message.game != len(self.games) and not behind:
            reason = _("this is game {current}, not game {other}")
            raise MessageError(reason.format(current=len(self.games), other=message.game), 1)
        if kind is Kind.MOVE:
            self._move(seat, message)
        elif kind in (Kind.RESIGN, Kind.ABORT):
            self._check_ending(seat, message.balls)
            self._end(Action(Verb(kind.lower()), seat, message.at, balls=message.balls))
        elif kind is Kind.REMATCH:
            self._offer(seat, message.at)
        elif kind is Kind.BYE:
            if behind or not self.match.is_over:
                self._end(Action(Verb.ABORT, seat, message.at, balls=self._known[seat]))
        elif kind not in (Kind.AWAY, Kind.BACK):
            raise MessageError(_("the players are already paired"))

    def _move(self, seat: int, message: Message) -> None:
        match = self._played
        if seat in self._endings or seat in self.offers or match.is_over:
            raise MessageError(_("the game is already over"))
        if seat != match.turn:
            raise MessageError(_("this move is out of turn"))
        if message.balls != len(match.moves) + 1:
            reason = _("ball {due} is due, not ball {other}")
            raise MessageError(reason.format(due=len(match.moves) + 1, other=message.balls))
        try:
            drop = Action(Verb.DROP, seat, message.at, message.millis / 1000, message.peg)
            match = match.apply(drop)
        except InputError as error:
            raise MessageError(f"{peg_name(message.peg)}: {error}") from None
        self._lines[seat] = message.lines
        self._played = self._play_conditional_moves(match, message.at)
        self._known[seat] = len(self._played.moves)
        self._settle()

    def _play_conditional_moves(self, match: Match, at: str) -> Match:
        """Play the announced replies. Both sides' lines may answer each other for a while."""
        while True:
            seat = match.turn
            reply, self._lines[seat] = answer(self._lines[seat], match.moves[-1], match.board)
            if reply is None:
                return match
            match = match.apply(Action(Verb.DROP, seat, at, peg=reply))

    def _check_ending(self, seat: int, balls: int) -> None:
        moves = self._played.moves
        if not self._known[seat] <= balls <= len(moves):
            raise MessageError(_("the number of balls is wrong"))
        if seat in self._endings or seat in self.offers or Board.after(moves[:balls]).is_over:
            raise MessageError(_("the game is already over"))

    def _end(self, ending: Action) -> None:
        self._endings[ending.seat] = ending
        self._settle()

    def _settle(self) -> None:
        """Drop the moves that crossed an ending, and choose between two endings that crossed."""
        match = self._played
        if self._endings:
            endings = self._endings.values()
            # An abort comes first because its author has stopped reading.
            ending = min(endings, key=lambda it: (it.verb is Verb.RESIGN, it.balls, it.seat))
            balls = min(it.balls or 0 for it in endings)
            match = Match.replay(match.setup, match.actions[:balls])
            match = match.apply(replace(ending, balls=balls))
        self.games[-1] = match

    def _offer(self, seat: int, at: str) -> None:
        if not self.match.is_over:
            raise MessageError(_("the game is not over yet"))
        self.offers.setdefault(seat, at)
        if len(self.offers) == 2:
            self._begin(max(self.offers.values()), self.match.next_starter, self.match.tally)
