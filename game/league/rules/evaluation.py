"""One round: from the league, the order files and the time to a list of events.

The master publishes the events. A member runs the same evaluation for a preview of the next
round, which is what makes orders provisional.
"""

from collections.abc import Iterable
from enum import Enum, auto

from game.engine import Side
from game.engine.conditions import answer, check_lines
from game.errors import InputError
from game.league.rules import events
from game.league.rules.order_file import OrderFile, shown
from game.league.rules.orders import (
    MAX_ALTERNATIVES,
    BadFile,
    Join,
    Move,
    Order,
    Reason,
    Resign,
    Win,
)
from game.league.rules.state import Ending, Game, League, ListedWin, Member
from game.league.rules.wins import score_of, win_of, with_win

# An order that is held for any other reason stays so until the master rules on it.
_IN_PLAY = (None, Reason.CONTESTED, Reason.QUESTION)
_UNFINISHED = (Reason.NO_END, Reason.IN_WORDS)  # how a file looks while it arrives


class Conditions(Enum):
    """What is done with a condition in words."""

    ASK = auto()
    MET = auto()
    WAIT = auto()  # in a preview: not even an empty one is met


class Evaluation:
    def __init__(self, league: League, at: int, conditions: Conditions = Conditions.ASK) -> None:
        self.league = league.copy()
        self.league.round, self.league.at = league.round + 1, at
        self.events: list[events.Event] = []
        # Those in hand. What is left of them at the end becomes the league's pending orders.
        self.orders = dict(league.pending)
        self._number = league.last_number
        self._conditions = conditions

    def emit(self, event: events.Event) -> None:
        events.apply(self.league, event)
        self.events.append(event)

    def read(self, files: Iterable[OrderFile]) -> None:
        """`files` is all that lie in the folder."""
        faults: dict[str, Order] = {}
        for file in files:
            if file.digest in self.league.evaluated:
                continue
            if fault := file.fault:
                faults.setdefault(file.digest, fault)
                continue
            self.emit(events.Received(shown(file.name), file.digest))
            for order in file.orders:
                self.add(order)
        self._note_bad_files(faults)

    def _note_bad_files(self, faults: dict[str, Order]) -> None:
        """They stay in the folder, because most are still arriving. A case ends with its file."""
        for number, order in list(self.orders.items()):
            if isinstance(order.deed, BadFile) and not faults.pop(order.deed.digest, None):
                del self.orders[number]
        arriving = []
        for digest, fault in faults.items():
            if fault.hold in _UNFINISHED and digest not in self.league.arriving:
                arriving.append(digest)
            else:
                self._keep(fault)
        if tuple(arriving) != self.league.arriving:
            self.emit(events.Arriving(tuple(arriving)))

    def add(self, order: Order) -> None:
        deed, member = order.deed, self.league.member(order.player)
        if order.hold:
            self._keep(order)
        elif isinstance(deed, Join):
            joined = Member(deed.id, deed.name, deed.program)
            if self.league.members.get(deed.id) != joined:
                self.emit(events.Joined(joined))
        elif member is None:
            self._keep(order.held(Reason.NO_PLAYER, "PLAYER"))
        elif isinstance(deed, Win):
            if not self._list(member, deed):
                self._keep(order.held(Reason.NO_WIN))
        elif isinstance(deed, Move | Resign):
            self._keep(order.held(self._fault_in(order, deed)))

    def _keep(self, order: Order) -> None:
        self._number += 1
        self.orders[self._number] = order

    def _fault_in(self, order: Order, deed: Move | Resign) -> Reason | None:
        if deed.game not in self.league.games:
            return Reason.NO_GAME
        side = self._side(order, self.league.games[deed.game])
        if side is None:
            return Reason.NOT_YOUR_GAME
        if isinstance(deed, Move) and (deed.ball - 1) % 2 != side:
            return Reason.NOT_YOUR_BALL
        return None

    def _side(self, order: Order, game: Game) -> Side | None:
        author = self.league.member(order.player)
        return next((it for it in Side if self.league.member(game.players[it]) == author), None)

    def _list(self, member: Member, win: Win) -> bool:
        """False if it is no win."""
        if (score := score_of(win)) is None:
            return False
        entry = ListedWin(member.id, score, win, self.league.round)
        best = self.league.wins.get(member.id, ())
        if not member.program and with_win(best, entry) != best:
            self.emit(events.Listed(entry))
        return True

    def decide(self, number: int, reason: Reason, correction: str = "") -> Order:
        """Take an order out of hand, and tell its author why."""
        order = self.orders.pop(number)
        self.emit(events.Decided(order, reason, correction))
        return order

    def settle(self) -> None:
        """Carry out every order whose turn has come: in each game the moves, then a resignation."""
        by_game: dict[str, list[int]] = {}
        for number, order in sorted(self.orders.items()):
            if isinstance(order.deed, Move | Resign) and order.deed.game in self.league.games:
                by_game.setdefault(order.deed.game, []).append(number)
        for key, numbers in by_game.items():
            while self._play_next(key, numbers):
                pass
            self._resign(key, numbers)
            self._drop_outdated(self.league.games[key], numbers)

    def _moves(self, numbers: list[int]) -> list[tuple[int, Order, Move]]:
        orders = ((number, self.orders[number]) for number in numbers if number in self.orders)
        return [(n, order, order.deed) for n, order in orders if isinstance(order.deed, Move)]

    def _drop_outdated(self, game: Game, numbers: list[int]) -> None:
        for number, order, move in self._moves(numbers):
            if order.hold not in _IN_PLAY and number not in self.league.pending:
                continue  # a fault is shown for one round at least
            if move.ball <= len(game.moves):
                new_lines = move.ball == len(game.moves) and move.lines not in ((), game.lines)
                if game.moves[move.ball - 1] == move.peg and not new_lines:
                    del self.orders[number]
                else:
                    self.decide(number, Reason.BALL_STANDS)
            elif any(a not in (None, b) for a, b in zip(move.after, game.moves, strict=False)):
                self.decide(number, Reason.LAPSED)
            elif game.is_over:
                self.decide(number, Reason.GAME_OVER)

    def _play_next(self, key: str, numbers: list[int]) -> bool:
        game = self.league.games[key]
        self._drop_outdated(game, numbers)
        rivals = self._orders_for_next_ball(game, numbers)
        if len(rivals) > 1 and any(self.orders[number].when is None for number in rivals):
            for number in rivals:
                self._hold(number, Reason.CONTESTED)
            return False
        for place, number in enumerate(rivals):
            self._hold(number, Reason.TOO_MANY if place >= MAX_ALTERNATIVES else None)
        if not rivals or not self._is_met(first := next(iter(rivals))):
            return False
        del self.orders[first]
        self._play(game, rivals[first])
        return True

    def _orders_for_next_ball(self, game: Game, numbers: list[int]) -> dict[int, Move]:
        """The sound ones, each once, in the order in which they came."""
        found: dict[int, Move] = {}
        said = set()
        for number, order, move in self._moves(numbers):
            if move.ball != len(game.moves) + 1 or order.hold not in _IN_PLAY:
                continue
            if (order.when, move.peg, move.lines) in said:
                del self.orders[number]
            elif game.board.landing(move.peg) is None:
                self._hold(number, Reason.PEG_FULL)
            elif not _can_carry_lines(game, move):
                self.orders[number] = order.held(Reason.BAD_LINES, "IF")
            else:
                said.add((order.when, move.peg, move.lines))
                found[number] = move
        return found

    def _hold(self, number: int, reason: Reason | None) -> None:
        self.orders[number] = self.orders[number].held(reason)

    def _is_met(self, number: int) -> bool:
        """If that is for the master to say, the question is put."""
        order = self.orders[number]
        if order.when is None or (not order.when and self._conditions is not Conditions.WAIT):
            return True
        if self._conditions is Conditions.MET:
            self.emit(events.Decided(order, Reason.MET))
            return True
        self._hold(number, Reason.QUESTION)
        return False

    def _play(self, game: Game, move: Move) -> None:
        """The ball, and the replies that the two sides' conditional lines call for."""
        played = events.Played(game.key, move.ball, move.peg, move.millis, move.lines)
        while True:
            waiting = game.lines
            self.emit(played)
            game = self.league.games[game.key]
            reply, rest = answer(waiting, played.peg, game.board)
            if reply is None:
                break
            played = events.Played(game.key, played.ball + 1, reply, 0, rest, announced=True)
        winner = self.league.members[self.league.players[game.players[game.turn.other]]]
        if not winner.program and (win := win_of(game)):
            self._list(winner, win)

    def _resign(self, key: str, numbers: list[int]) -> None:
        for number in numbers:
            order, game = self.orders.get(number), self.league.games[key]
            if not order or not isinstance(order.deed, Resign) or order.hold not in _IN_PLAY:
                continue
            if game.is_over:
                self.decide(number, Reason.GAME_OVER)
            elif (side := self._side(order, game)) is not None and self._is_met(number):
                del self.orders[number]
                self.emit(events.Ended(key, side, Ending.RESIGNED))

    def finish(self) -> None:
        self.settle()
        pending, known = self.league.pending, self.league.last_number
        for number in sorted(pending.keys() - self.orders.keys()):
            self.emit(events.Closed(number))
        for number, order in sorted(self.orders.items()):
            if number > known:  # numbered anew, so that the master gets small numbers to type
                self.emit(events.Kept(self.league.last_number + 1, order))
            elif pending[number] != order:
                self.emit(events.Kept(number, order))


def _can_carry_lines(game: Game, move: Move) -> bool:
    try:
        check_lines(game.board.drop(move.peg), move.lines)
    except InputError:
        return False
    return True


def preview(league: League, files: Iterable[OrderFile]) -> League:
    """The league as the next round will probably leave it. Deadlines in it mean nothing."""
    evaluation = Evaluation(league, league.at, Conditions.WAIT)
    evaluation.read(files)
    evaluation.finish()
    return evaluation.league
