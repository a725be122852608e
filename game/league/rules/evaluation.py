"""One round: from the league, the order files and the time to a list of events.

The master publishes the events. A member runs the same evaluation for a preview of the next
round, which is what makes orders provisional.
"""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec.structs import replace

from game.engine import Side
from game.engine.conditions import answer, check_lines
from game.engine.names import name_key
from game.errors import InputError
from game.league.rules import events
from game.league.rules.order_file import OrderFile, letter_name, shown
from game.league.rules.orders import (
    DOUBTS,
    MAX_ALTERNATIVES,
    BadFile,
    Join,
    Move,
    Order,
    Reason,
    Recall,
    Resign,
    Win,
)
from game.league.rules.privacy import named_members, published
from game.league.rules.state import Ending, Game, League, ListedWin, Member, deed_key
from game.league.rules.wins import PLACES, league_wins, score_of, win_of, with_win

# An order that is held for any other reason stays so until the master rules on it.
_IN_PLAY = (None, Reason.CONTESTED, Reason.QUESTION, Reason.RESIGNATION)


class Conditions(Enum):
    """What is done with a condition in words."""

    ASK = auto()
    MET = auto()
    WAIT = auto()  # This is for a preview, in which not even an empty one is met.


class Evaluation:
    def __init__(self, league: League, at: int, conditions: Conditions = Conditions.ASK) -> None:
        self.league = league.copy()
        self.league.round, self.league.at = league.round + 1, at
        self.events: list[events.Event] = []
        # These orders are in hand. What is left at the end becomes the league's pending orders.
        self.orders = dict(league.pending)
        self._number = league.last_number
        self._conditions = conditions
        self._recalls: list[str] = []  # These come last, after any wins in the same round.

    def emit(self, event: events.Event) -> None:
        events.apply(self.league, event)
        self.events.append(event)

    def read(self, files: Iterable[OrderFile]) -> None:
        """Take in the orders of `files`, which are all that lie in the folder."""
        # A file that stays in the folder is a case only for as long as it lies there unchanged.
        cases = {
            order.deed.digest: number
            for number, order in self.orders.items()
            if isinstance(order.deed, BadFile) and order.deed.digest not in self.league.evaluated
        }
        arriving = []
        distinct: dict[str, OrderFile] = {}
        for file in files:
            distinct.setdefault(file.digest, file)
        for file in distinct.values():
            is_case = file.digest in cases
            if file.digest in self.league.evaluated:
                self._repeat(file)
            elif file.is_unfinished and not is_case and file.digest not in self.league.arriving:
                arriving.append(file.digest)
            elif not file.stays:
                self._receive(file)
            elif cases.pop(file.digest, None) is None:
                for order in published(self.league, file):
                    self._keep(order)
        for number in cases.values():
            del self.orders[number]
        if tuple(arriving) != self.league.arriving:
            self.emit(events.Arriving(tuple(arriving)))

    def _receive(self, file: OrderFile) -> None:
        orders = published(self.league, file)
        deeds: dict[str, tuple[Move | Resign, ...]] = {}
        for order in orders:
            member, deed = self.league.member(order.player), order.deed
            if member and isinstance(deed, Move | Resign):
                brief = Move(deed.game, deed.ball, deed.peg) if isinstance(deed, Move) else deed
                deeds[member.id] = (*deeds.get(member.id, ()), brief)
        name = letter_name(file.digest) if file.letter else shown(file.name)
        self.emit(events.Received(name, file.digest, deeds))
        for order in orders:
            self.add(order)

    def _repeat(self, file: OrderFile) -> None:
        """Ask about a refused order that comes again. It may be only a sync tool's copy."""
        for order in published(self.league, file):
            deed = order.deed
            if order.typed and isinstance(deed, Move | Resign):
                game = self.league.games.get(deed.game)
                is_past = game and isinstance(deed, Move) and deed.ball <= len(game.moves)
                if game and not (game.is_over or is_past) and deed_key(deed) in self.league.revoked:
                    self.add(order.held(order.hold or Reason.REPEATED))

    def add(self, order: Order) -> int | None:
        """Carry out an order, or take it in hand under the number that is returned."""
        deed, member = order.deed, self.league.member(order.player)
        if isinstance(deed, BadFile | None) or order.hold not in (None, *DOUBTS):
            return self._keep(order)
        if isinstance(deed, Join):
            return self._keep(order) if order.hold else self._join(order, deed)
        if member is None:
            return self._keep(order.held(Reason.NO_PLAYER, "PLAYER"))
        if isinstance(deed, Move | Resign) and (fault := self._fault_in(order, deed)):
            return self._keep(order.held(fault, "MOVE" if isinstance(deed, Move) else "RESIGN"))
        if order.typed and self._names_another(order, member):
            return self._keep(order.held(Reason.OTHER_NAME, "PLAYER"))
        if order.hold or isinstance(deed, Move | Resign):
            return self._keep(order)
        if isinstance(deed, Recall):
            self._recalls.append(member.id)
        elif not self._list(member, deed):
            return self._keep(order.held(Reason.NO_WIN))
        return None

    def _join(self, order: Order, join: Join) -> int | None:
        """Admit a member. A typed name without an ID may be a member's, or a namesake's."""
        joined, members = Member(join.id, join.name, join.program), self.league.members
        if order.typed and not order.has("ID"):
            key = name_key(join.name)
            known = [it for it in members.values() if it.id == join.id or name_key(it.name) == key]
            if len(known) == 1 and known[0].withdrawn:
                joined = replace(known[0], withdrawn=False)
            elif known:
                return self._keep(order.held(Reason.NAMESAKE))
        if members.get(joined.id) != joined:
            self.emit(events.Joined(joined))
        return None

    def _names_another(self, order: Order, author: Member) -> bool:
        lines = (it.text for it in order.text if it.text.upper().startswith("PLAYER"))
        named = named_members(self.league, next(lines, ""))
        return bool(named) and author not in named

    def _keep(self, order: Order) -> int:
        self._number += 1
        self.orders[self._number] = order
        return self._number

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
        """Put a win on the club's lists if it is good enough. Return False if it is no win."""
        if (score := score_of(win)) is None:
            return False
        entry = ListedWin(member.id, score, win, self.league.round)
        best = self.league.wins.get(member.id, ())
        if not member.program and with_win(best, entry)[:PLACES] != best[:PLACES]:
            self.emit(events.Listed(entry))
        return True

    def relist(self, member: str) -> None:
        """Fill the places on the club's lists that a recall or a take-back has freed."""
        for win in league_wins(self.league, member):
            self._list(self.league.members[member], win)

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
            self._doubt_far_balls(self.league.games[key], numbers)

    def _doubt_far_balls(self, game: Game, numbers: list[int]) -> None:
        """Set aside a typed move that skips a ball of its author's: its number may be a slip."""
        ordered = set()
        for number, order, move in sorted(self._moves(numbers), key=lambda it: it[2].ball):
            if order.hold in _IN_PLAY:
                skips = move.ball - 2 > len(game.moves) and move.ball - 2 not in ordered
                if skips and order.typed and not order.has("AFTER"):
                    self._hold(number, Reason.FAR_BALL)
                else:
                    ordered.add(move.ball)

    def _moves(self, numbers: list[int]) -> list[tuple[int, Order, Move]]:
        orders = ((number, self.orders[number]) for number in numbers if number in self.orders)
        return [(n, order, order.deed) for n, order in orders if isinstance(order.deed, Move)]

    def _drop_outdated(self, game: Game, numbers: list[int]) -> None:
        for number, order, move in self._moves(numbers):
            if order.hold not in _IN_PLAY and number not in self.league.pending:
                continue  # A fault is shown for one round at least.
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
        """Find the sound orders, each once, in the order in which they came."""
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
        """Say whether an order's condition is met. If only the master knows, ask."""
        order = self.orders[number]
        if order.when is None or (not order.when and self._conditions is not Conditions.WAIT):
            return True
        if self._conditions is Conditions.MET:
            self.emit(events.Decided(order, Reason.MET))
            return True
        self._hold(number, Reason.QUESTION)
        return False

    def _play(self, game: Game, move: Move) -> None:
        """Play the ball, and the replies that the two sides' conditional lines call for."""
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
                if order.typed:
                    self.orders[number] = replace(order, when=None, hold=Reason.RESIGNATION)
                else:
                    del self.orders[number]
                    self.emit(events.Ended(key, side, Ending.RESIGNED))

    def finish(self) -> None:
        self.settle()
        for member in dict.fromkeys(self._recalls):
            self.emit(events.Recalled(member))
            self.relist(member)
        pending, known = self.league.pending, self.league.last_number
        for number in sorted(pending.keys() - self.orders.keys()):
            self.emit(events.Closed(number))
        for number, order in sorted(self.orders.items()):
            if number > known:  # It is numbered anew, so that the master types small numbers.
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
    """Give the league as the next round will probably leave it. Deadlines in it mean nothing."""
    evaluation = Evaluation(league, league.at, Conditions.WAIT)
    evaluation.read(files)
    evaluation.finish()
    return evaluation.league
