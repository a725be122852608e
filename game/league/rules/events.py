"""What a round can say, and what that does to the league."""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from game.engine import Side
from game.engine.conditions import ConditionalLine
from game.league.rules.orders import Order, Reason, Value
from game.league.rules.state import (
    DAY,
    Ending,
    Game,
    League,
    ListedWin,
    Member,
    Notice,
    Rules,
    game_key,
)
from game.league.rules.wins import with_win

FORMAT = 1
NOTICES_KEPT = 10  # for each member; the log has them all


class Founded(Value, frozen=True, tag="founded"):
    rules: Rules


class TookOver(Value, frozen=True, tag="took_over"):
    abandoned: tuple[str, ...] = ()  # rounds of a second master, which do not count


class Received(Value, frozen=True, tag="received"):
    file: str
    digest: str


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
    """Off the board. Four in a line, or a full cube, needs no event."""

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


Event = (
    Founded | TookOver | Received | Arriving | Joined | Withdrawn | Started
    | Played | Ended | Extended | Kept | Closed | Decided | Listed
)  # fmt: skip


class Round(Struct, frozen=True):
    format: int
    number: int
    previous: str  # the name of the round before
    master: str
    at: int
    events: tuple[Event, ...]


def apply_round(league: League, round_: Round) -> None:
    """Raises InputError or LookupError if the round does not fit this league."""
    league.round, league.at, league.master = round_.number, round_.at, round_.master
    for event in round_.events:
        apply(league, event)


def apply(league: League, event: Event) -> None:  # noqa: C901 (one short case for each event)
    match event:
        case Played():
            league.games[event.game] = _played(league, league.games[event.game], event)
        case Received():
            league.evaluated.add(event.digest)
        case Ended():
            game = replace(league.games[event.game], is_over=True, lines=(), at=league.at)
            league.games[game.key] = replace(game, winner=event.loser.other, ending=event.ending)
        case Extended():
            league.games[event.game] = replace(league.games[event.game], due=event.due)
        case Kept():
            league.pending[event.number] = event.order
            league.last_number = max(league.last_number, event.number)
        case Closed():
            del league.pending[event.number]
        case Decided():
            author = member.id if (member := league.member(event.order.player)) else ""
            notice = Notice(league.round, event.order, event.reason, event.correction)
            league.notices[author] = (*league.notices.get(author, ()), notice)[-NOTICES_KEPT:]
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
