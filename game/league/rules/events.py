"""What a round can say, and what that does to the league."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from game.engine import Board, Side
from game.engine.conditions import ConditionalLine
from game.league.rules.orders import DOUBTS, Move, Order, Reason, Recall, Resign, Value, Win
from game.league.rules.state import (
    DAY,
    Ending,
    Game,
    League,
    ListedWin,
    Member,
    Notice,
    Receipt,
    Rules,
    deed_key,
    game_key,
)
from game.league.rules.wins import shared_wins, win_of, with_win

FORMAT = 2
NOTICES_KEPT = 10  # So many are kept for each member. The log has them all.
_REFUSALS = Reason.REJECTED, Reason.NOT_MET, Reason.LAPSED, Reason.GAME_OVER, Reason.BALL_STANDS


class Founded(Value, frozen=True, tag="founded"):
    rules: Rules


class TookOver(Value, frozen=True, tag="took_over"):
    abandoned: tuple[str, ...] = ()  # rounds of a second master, which do not count


class Received(Value, frozen=True, tag="received"):
    file: str
    digest: str
    deeds: dict[str, tuple[Move | Resign, ...]] = {}  # noqa: RUF012 (msgspec copies it)


class Arriving(Value, frozen=True, tag="arriving"):
    digests: tuple[str, ...]


class Joined(Value, frozen=True, tag="joined"):
    member: Member


class Withdrawn(Value, frozen=True, tag="withdrawn"):
    member: str


class Started(Value, frozen=True, tag="started"):
    season: int
    divisions: tuple[tuple[str, ...], ...]  # members' ids; their places here make their keys


class Played(Value, frozen=True, tag="played"):
    game: str
    ball: int
    peg: int
    millis: int = 0
    lines: tuple[ConditionalLine, ...] = ()
    announced: bool = False  # by a conditional line


class Ended(Value, frozen=True, tag="ended"):
    """A game ends off the board. Four in a line, or a full cube, needs no event."""

    game: str
    loser: Side
    ending: Ending


class Extended(Value, frozen=True, tag="extended"):
    game: str
    due: int


class Kept(Value, frozen=True, tag="kept"):
    number: int
    order: Order


class Closed(Value, frozen=True, tag="closed"):
    number: int


class Decided(Value, frozen=True, tag="decided"):
    order: Order
    reason: Reason
    correction: str = ""


class Listed(Value, frozen=True, tag="listed"):
    entry: ListedWin


class TookBack(Value, frozen=True, tag="took_back"):
    """The game is open again, with only its first `balls`."""

    game: str
    balls: int


class Renamed(Value, frozen=True, tag="renamed"):
    member: str
    name: str


class Recalled(Value, frozen=True, tag="recalled"):
    member: str


Event = (
    Founded | TookOver | Received | Arriving | Joined | Withdrawn | Started
    | Played | Ended | Extended | Kept | Closed | Decided | Listed | TookBack | Renamed | Recalled
)  # fmt: skip


class Round(Struct, frozen=True):
    format: int
    number: int
    previous: str  # the name of the round before
    master: str
    at: int
    events: tuple[Event, ...]


def format_of(events: Iterable[Event]) -> int:
    """Give the oldest format that can hold these events, so that older copies go on if they can."""

    def is_new(event: Event) -> bool:
        if isinstance(event, Kept | Decided):
            return event.order.hold in DOUBTS or isinstance(event.order.deed, Recall)
        return isinstance(event, TookBack | Renamed | Recalled)

    return FORMAT if any(map(is_new, events)) else 1


def apply_round(league: League, round_: Round) -> None:
    """Apply a round's events. Raises InputError or LookupError if they do not fit the league."""
    league.round, league.at, league.master = round_.number, round_.at, round_.master
    for event in round_.events:
        apply(league, event)


def apply(league: League, event: Event) -> None:  # noqa: C901 (one short case for each event)
    match event:
        case Played():
            league.games[event.game] = _played(league, league.games[event.game], event)
        case Received():
            league.evaluated.add(event.digest)
            for author, deeds in event.deeds.items():
                latest = (
                    *league.receipts.get(author, ()),
                    Receipt(league.round, event.digest, deeds),
                )
                league.receipts[author] = latest[-NOTICES_KEPT:]
        case Ended():
            game = replace(league.games[event.game], is_over=True, lines=(), at=league.at)
            league.games[game.key] = replace(
                game, winner=event.loser.other, ending=event.ending, round=league.round
            )
        case Extended():
            league.games[event.game] = replace(league.games[event.game], due=event.due)
        case Kept():
            league.pending[event.number] = event.order
            league.last_number = max(league.last_number, event.number)
            if isinstance(deed := event.order.deed, Move | Resign):
                league.revoked.discard(deed_key(deed))
        case Closed():
            del league.pending[event.number]
        case Decided():
            _tell(league, event.order, event.reason, event.correction)
            if event.reason in _REFUSALS and isinstance(deed := event.order.deed, Move | Resign):
                league.revoked.add(deed_key(deed))
        case TookBack():
            _take_back(league, league.games[event.game], event.balls)
        case Renamed():
            league.members[event.member] = replace(league.members[event.member], name=event.name)
        case Recalled():
            league.recalls[event.member] = league.round
            _unlist(league, event.member, [it.win for it in shared_wins(league, event.member)])
        case Listed():
            author = league.members[event.entry.member].id
            league.wins[author] = with_win(league.wins.get(author, ()), event.entry)
        case Arriving():
            league.arriving = event.digests
        case Joined():
            league.members[event.member.id] = event.member
        case Withdrawn():
            league.members[event.member] = replace(league.members[event.member], withdrawn=True)
        case Started():
            _start(league, event)
        case Founded():
            league.rules = event.rules
        case TookOver():
            pass
        case _:
            assert_never(event)


def _tell(league: League, order: Order, reason: Reason, correction: str = "") -> None:
    author = member.id if (member := league.member(order.player)) else ""
    notice = Notice(league.round, order, reason, correction)
    league.notices[author] = (*league.notices.get(author, ()), notice)[-NOTICES_KEPT:]


def _take_back(league: League, game: Game, balls: int) -> None:
    if not 0 <= balls <= len(game.moves) - game.board.is_over:
        raise LookupError(balls)
    moves = game.moves[:balls]
    league.games[game.key] = Game(
        game.key,
        game.players,
        _deadline(league),
        league.at,
        Board.after(moves),
        moves,
        game.millis[:balls],
    )
    undone = (Move(game.key, ball, peg) for ball, peg in enumerate(game.moves[balls:], balls + 1))
    league.revoked |= {*map(deed_key, undone), deed_key(Resign(game.key))}
    if game.winner is not None and (win := win_of(game)):
        _unlist(league, league.players[game.players[game.winner]], [win])
    for player in game.players:
        _tell(league, Order("", 0, (), player, Move(game.key, balls + 1, 0)), Reason.TAKEN_BACK)


def _unlist(league: League, member: str, wins: list[Win]) -> None:
    if kept := tuple(it for it in league.wins.pop(member, ()) if it.win not in wins):
        league.wins[member] = kept


def _deadline(league: League) -> int:
    return league.at + round(league.rules.days * DAY)


def _played(league: League, game: Game, event: Played) -> Game:
    if game.is_over or event.ball != len(game.moves) + 1:
        raise LookupError(event.ball)
    board = game.board.drop(event.peg)
    return replace(
        game,
        board=board,
        moves=(*game.moves, event.peg),
        millis=(*game.millis, event.millis),
        lines=event.lines,
        is_over=board.is_over,
        winner=board.winner,
        due=_deadline(league),
        at=league.at,
        round=league.round,
    )


def _start(league: League, event: Started) -> None:
    divisions = []
    for division, members in enumerate(event.divisions, 1):
        keys = {f"{event.season}-{division}-{n}": it for n, it in enumerate(members, 1)}
        league.players |= {key: league.members[member].id for key, member in keys.items()}
        for players in ((first, second) for first in keys for second in keys if first != second):
            key = game_key(*players)
            league.games[key] = Game(key, players, _deadline(league), league.at)
        divisions.append(tuple(keys))
    league.season, league.divisions = event.season, tuple(divisions)
