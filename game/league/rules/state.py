"""A league as its rounds have left it. Only `events.apply` changes one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from enum import StrEnum, auto
from itertools import groupby

from msgspec import Struct, structs

from game.engine import Board, Side
from game.engine.conditions import ConditionalLine
from game.engine.names import tidy_name
from game.league.rules.orders import Move, Order, Reason, Resign, Value, Win

DAY = 86_400  # Times are seconds since 1970, by the master's clock.
MAX_DAYS = 365
MAX_DIVISION_SIZE = 64
MAX_TITLE_LENGTH = 60


class Rules(Value, frozen=True):
    title: str
    days: float  # for a move
    division_size: int
    delete: bool  # evaluated files, instead of archiving them


DEFAULT_RULES = Rules("", days=3, division_size=8, delete=False)


def clean_title(text: str) -> str:
    return tidy_name(text)[:MAX_TITLE_LENGTH].strip()


class Member(Value, frozen=True):
    id: str  # Whoever joins draws it. It lasts, while a player's key is for one season.
    name: str
    program: str = ""
    withdrawn: bool = False


class Ending(StrEnum):
    RESIGNED = auto()
    FORFEITED = auto()
    WITHDRAWN = auto()


class Game(Value, frozen=True):
    key: str
    players: tuple[str, str]  # keys, by side
    due: int
    at: int  # of the round that last changed it
    board: Board = Board()
    moves: tuple[int, ...] = ()
    millis: tuple[int, ...] = ()  # thinking time, by ball
    lines: tuple[ConditionalLine, ...] = ()  # of whoever moved last
    is_over: bool = False
    winner: Side | None = None
    ending: Ending | None = None  # if it was not decided on the board
    round: int = 0  # the one that last changed it

    @property
    def turn(self) -> Side:
        return self.board.turn

    @property
    def result(self) -> str:
        if self.winner is None:
            return "draw" if self.is_over else "open"
        return self.winner.name.lower()

    def points(self, player: str) -> int:
        if self.winner is None:
            return int(self.is_over)
        return 2 * (self.players[self.winner] == player)


class Notice(Value, frozen=True):
    """What became of an order, for its author."""

    round: int
    order: Order
    reason: Reason
    correction: str = ""


class Receipt(Value, frozen=True, array_like=True):
    """The orders that one file gave in a member's name, so that a stranger's can be noticed."""

    round: int
    digest: str
    deeds: tuple[Move | Resign, ...]


class ListedWin(Value, frozen=True):
    member: str
    score: int
    win: Win
    round: int


def game_key(first: str, second: str) -> str:
    return f"{first}-{second.rpartition('-')[2]}"


def deed_key(deed: Move | Resign) -> str:
    return f"{deed.game} {deed.ball} {deed.peg}" if isinstance(deed, Move) else deed.game


def games_with_master(orders: Iterable[Order]) -> set[str]:
    """Find the games whose next ball has been handed in, but needs the master's word."""
    return {
        order.deed.game
        for order in orders
        if isinstance(order.deed, Move) and order.hold in (Reason.CONTESTED, Reason.QUESTION)
    }


class League(Struct):
    id: str = ""  # the checksum in the name of its first round
    rules: Rules = DEFAULT_RULES
    master: str = ""  # the id of the copy that wrote the last round
    round: int = 0
    head: str = ""  # the name of the last round's file
    at: int = 0  # of the last round
    season: int = 0
    divisions: tuple[tuple[str, ...], ...] = ()  # this season's player keys
    members: dict[str, Member] = {}  # by id, in the order of joining
    players: dict[str, str] = {}  # the member's id for each key of every season
    games: dict[str, Game] = {}  # of every season
    evaluated: set[str] = set()  # digests of order files
    arriving: tuple[str, ...] = ()  # digests of files that had no END in the last round
    pending: dict[int, Order] = {}  # orders that wait for their turn or for the master
    last_number: int = 0  # of a pending order
    notices: dict[str, tuple[Notice, ...]] = {}  # the latest, by member
    wins: dict[str, tuple[ListedWin, ...]] = {}  # the best first, by member
    receipts: dict[str, tuple[Receipt, ...]] = {}  # the latest, by member
    revoked: set[str] = set()  # the keys of deeds that the master has rejected or taken back
    recalls: dict[str, int] = {}  # the round of each member's last recall

    def copy(self) -> League:
        """Copy the league's containers. What they hold is frozen, and can be shared."""
        return League(*map(copy, structs.astuple(self)))

    def member(self, player: str) -> Member | None:
        """Find a member by a player's key or by id."""
        return self.members.get(self.players.get(player, player))

    def key_of(self, member: Member) -> str:
        """Give a member's latest key, or their id if they have never played."""
        keys = (key for key, it in reversed(self.players.items()) if it == member.id)
        return next(keys, member.id)

    def name(self, player: str) -> str:
        return member.name if (member := self.member(player)) else player

    def games_among(self, players: Sequence[str]) -> list[Game]:
        return [self.games[game_key(a, b)] for a in players for b in players if a != b]

    def meetings(self, player: str, rival: str) -> tuple[Game, Game]:
        """Give a pair's two games, the one that `player` begins first."""
        return self.games[game_key(player, rival)], self.games[game_key(rival, player)]

    def season_games(self) -> Iterator[Game]:
        for players in self.divisions:
            yield from self.games_among(players)

    def in_season(self, season: int) -> League:
        """Give the league as an earlier season ended, with only that season's members."""
        if season == self.season:
            return self
        keys = (key for key in self.players if key.startswith(f"{season}-"))
        divisions = tuple(tuple(it) for _, it in groupby(keys, lambda key: key.split("-")[1]))
        members = {
            member.id: structs.replace(member, withdrawn=self._lost_by_withdrawal(key, division))
            for division in divisions
            for key in division
            if (member := self.member(key))
        }
        return structs.replace(self, season=season, divisions=divisions, members=members)

    def is_withdrawn(self, key: str, division: Sequence[str]) -> bool:
        """Say whether the player was withdrawn from this season, even if they have joined again."""
        return self.members[self.players[key]].withdrawn or self._lost_by_withdrawal(key, division)

    def _lost_by_withdrawal(self, key: str, division: Sequence[str]) -> bool:
        games = (game for rival in division if rival != key for game in self.meetings(key, rival))
        return any(it.ending is Ending.WITHDRAWN and not it.points(key) for it in games)

    @property
    def is_finished(self) -> bool:
        return self.season > 0 and all(game.is_over for game in self.season_games())

    @property
    def applicants(self) -> list[Member]:
        """The members who wait for the next season."""
        playing = {self.players[key] for players in self.divisions for key in players}
        return [it for it in self.members.values() if not it.withdrawn and it.id not in playing]

    @property
    def cases(self) -> dict[int, Order]:
        """The orders that need the master."""
        return {number: order for number, order in self.pending.items() if order.hold}

    def overdue(self, now: float) -> list[Game]:
        excused = games_with_master(self.pending.values())
        late = (game for game in self.season_games() if not game.is_over and now > game.due)
        return [game for game in late if game.key not in excused]
