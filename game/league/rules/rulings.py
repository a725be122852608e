"""What the master can decide. Each is part of a round, and raises InputError if it cannot be."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from game.engine import Side
from game.engine.names import clean_name, excerpt, name_key
from game.errors import InputError
from game.i18n import _, ngettext
from game.league.rules import events, log
from game.league.rules.corrections import corrected, named_game
from game.league.rules.evaluation import Evaluation
from game.league.rules.order_file import is_letter_name
from game.league.rules.order_line import OMITTED, is_keyed_order, text_line
from game.league.rules.order_text import parse_orders, public_lines
from game.league.rules.orders import DOUBTS, BadFile, Join, Move, Order, Reason, Resign
from game.league.rules.seasons import draw_divisions
from game.league.rules.state import DAY, Ending, Game, League, Member, games_with_master
from game.sharing.envelope import checksum

Ruling = Callable[[Evaluation], None]

_ACCEPTABLE = {*DOUBTS, Reason.CONTESTED, Reason.NO_END, Reason.NO_HEAD, Reason.CHECKSUM}
_MAY_BE_THE_MOVE = DOUBTS - {Reason.OTHER_NAME, Reason.FAR_BALL, Reason.RESIGNATION}


def can_accept(order: Order) -> bool:
    return order.hold in _ACCEPTABLE and bool(order.text)


def can_correct(order: Order) -> bool:
    """Say whether a case can be corrected. A file that stays in the folder is edited there."""
    is_gone = order.hold is Reason.IN_WORDS or is_letter_name(order.file)
    return not isinstance(order.deed, BadFile) or (is_gone and bool(order.text))


def rehearse(league: League, ruling: Ruling) -> None:
    """Raise now what the round would raise, while the master can still mend what they typed."""
    ruling(Evaluation(league, league.at))


def reject(round_: Evaluation, number: int) -> None:
    _case(round_, number)
    _close(round_, number, Reason.REJECTED)


def accept(round_: Evaluation, number: int) -> None:
    """Vouch for a doubtful order or block, or choose one of two orders for a ball."""
    order = _case(round_, number)
    deed, is_question = order.deed, order.hold is Reason.QUESTION
    if not (can_accept(order) or (is_question and isinstance(deed, Resign))):
        raise InputError(_("this order cannot be accepted as it is; correct or reject it"))
    _close(round_, number, Reason.ACCEPTED)
    if isinstance(deed, BadFile):
        for each in _orders_in(order):
            added = round_.add(each)
            if added and isinstance(each.deed, Resign) and not round_.orders[added].hold:
                round_.orders[added] = replace(each, typed=False)
    elif isinstance(deed, Move) and order.hold is Reason.CONTESTED:
        for other, rival in list(round_.orders.items()):
            if isinstance(it := rival.deed, Move) and (it.game, it.ball) == (deed.game, deed.ball):
                round_.decide(other, Reason.REJECTED)
        round_.orders[number] = replace(order, when=None)
    elif isinstance(deed, Move | Resign):
        # A move's ball number is still checked, unless that is what the master has vouched for.
        typed = isinstance(deed, Move) and order.hold is not Reason.FAR_BALL
        round_.orders[number] = replace(order, hold=None, typed=typed)
    elif isinstance(deed, Join) and order.hold is Reason.NAMESAKE:
        namesake = replace(deed, id=checksum(f"{deed.id} {number}".encode()))
        round_.add(replace(order, deed=namesake, hold=None, typed=False))
    else:
        round_.add(replace(order, hold=None, typed=isinstance(deed, Join)))


def correct(round_: Evaluation, number: int, lines: Sequence[str]) -> None:
    order = _case(round_, number)
    if not can_correct(order):
        raise InputError(_("a whole file is corrected by editing it in the folder"))
    lines = [text_line(0, line).text for line in lines]
    if is_letter_name(order.file):  # The master may have left some of the letter in the line.
        public = public_lines(enumerate(lines))
        lines = [
            it if public.get(n, OMITTED) == OMITTED else public[n] for n, it in enumerate(lines)
        ]
    orders = parse_orders(order.file, corrected(order, lines), typed=True)
    if not orders:
        raise InputError(_("the correction holds no order"))
    _close(round_, number, Reason.CORRECTED, " / ".join(lines))
    for each in orders:
        # The master vouches for a move or a resignation by writing it out.
        is_written = any(it.text in lines and is_keyed_order(it.text) for it in each.text)
        added = round_.orders.get(round_.add(replace(each, typed=not is_written)) or 0)
        if added and added.hold and added.quote in lines:  # Another line's fault is a new case.
            raise InputError(f"{log.reason(added.hold)}: {added.quote}")
    if isinstance(order.deed, BadFile) and len(block := _orders_in(order)) > 1:
        games = [named_game(round_.league, it) for it in orders]
        for each in block:  # The block's orders for other games become cases of their own.
            if named_game(round_.league, each) not in games:
                round_.add(
                    each.held(each.hold or (order.hold if order.hold in DOUBTS else Reason.BESIDE))
                )


def _orders_in(block: Order) -> list[Order]:
    return parse_orders(block.file, ((it.number, it.text) for it in block.text), typed=True)


def answer(round_: Evaluation, number: int, yes: bool) -> None:
    order = _case(round_, number)
    if order.hold is not Reason.QUESTION:
        raise InputError(_("order {number} asks no question").format(number=number))
    round_.decide(number, Reason.MET if yes else Reason.NOT_MET)
    if yes:
        round_.orders[number] = replace(order, when="", hold=None)


def _case(round_: Evaluation, number: int) -> Order:
    if number not in round_.league.pending or number not in round_.orders:
        raise InputError(_("no order with the number {number} is waiting").format(number=number))
    return round_.orders[number]


def _close(round_: Evaluation, number: int, reason: Reason, correction: str = "") -> None:
    order = round_.decide(number, reason, correction)
    if isinstance(order.deed, BadFile) and order.deed.digest not in round_.league.evaluated:
        round_.emit(events.Received(order.file, order.deed.digest))


def forfeit(round_: Evaluation, key: str) -> None:
    """Let the player to move lose, unless an order has come in the meantime."""
    game = _open_game(round_, key)
    if round_.league.at <= game.due or key in games_with_master(round_.orders.values()):
        raise InputError(_("the game {game} is not overdue").format(game=key))
    mover = round_.league.member(game.players[game.turn])
    for order in round_.orders.values():
        is_own = order.hold in _MAY_BE_THE_MOVE and round_.league.member(order.player) == mover
        if is_own and named_game(round_.league, order) == game:
            message = _("a move of {name} in this game waits for you; accept or reject it first")
            raise InputError(message.format(name=round_.league.name(order.player)))
    round_.emit(events.Ended(key, game.turn, Ending.FORFEITED))


def extend(round_: Evaluation, key: str, days: float | None = None) -> None:
    """Give more time, counted from the deadline or, if that has passed, from now."""
    league = round_.league
    since = max(_open_game(round_, key).due, league.at)
    round_.emit(events.Extended(key, since + round((days or league.rules.days) * DAY)))


def _open_game(round_: Evaluation, key: str) -> Game:
    round_.settle()
    game = round_.league.games.get(key)
    if game is None or game.is_over:
        raise InputError(_("there is no open game {game}").format(game=excerpt(key)))
    return game


def take_back(round_: Evaluation, key: str, balls: int | None = None) -> None:
    """Take back a game's ending, or else its last ball; or all that came after `balls` balls."""
    league = round_.league
    game = next((it for it in league.season_games() if it.key == key), None)
    if game is None:
        raise InputError(_("this season has no game {game}").format(game=excerpt(key)))
    most = len(game.moves) - (game.ending is None)
    if most < 0 or (balls or 0) > most:
        message = _("the game {game} has nothing to take back after {count} balls")
        raise InputError(message.format(game=key, count=balls or 0))
    balls = most if balls is None else balls
    for number, order in list(round_.orders.items()):
        # Orders that are built on what is taken back must not bring it about again.
        is_built_on = balls < len(game.moves) or number in league.pending
        if isinstance(order.deed, Move | Resign) and order.deed.game == key and is_built_on:
            round_.decide(number, Reason.LAPSED)
    round_.emit(events.TookBack(key, balls))
    if game.winner is not None:
        round_.relist(league.players[game.players[game.winner]])


def rename(round_: Evaluation, player: str, name: str) -> None:
    member, name = find_member(round_.league, player), clean_name(name)
    others = (it for it in round_.league.members.values() if it != member)
    if not name:
        raise InputError(log.reason(Reason.NO_NAME))
    if any(name_key(it.name) == name_key(name) for it in others):
        raise InputError(_("another member is called {name}").format(name=name))
    round_.emit(events.Renamed(member.id, name))


def withdraw(round_: Evaluation, player: str) -> None:
    """Withdraw a player. Their results stand, and their open games are lost."""
    round_.settle()
    league = round_.league
    member = find_member(league, player)
    losses = [
        events.Ended(game.key, side, Ending.WITHDRAWN)
        for game in league.season_games()
        for side in Side
        if not game.is_over and league.players[game.players[side]] == member.id
    ]
    if member.withdrawn and not losses:  # A take-back may have opened a game again.
        raise InputError(_("{name} has been withdrawn already").format(name=member.name))
    round_.emit(events.Withdrawn(member.id))
    for loss in losses:
        round_.emit(loss)


def find_member(league: League, word: str) -> Member:
    """Find a member by key, id or name."""
    if member := league.member(word.upper()):
        return member
    named = [it for it in league.members.values() if name_key(it.name) == name_key(word)]
    if len(named) > 1:
        message = _("several members are called {name}; give one of these instead: {keys}")
        choice = ", ".join(map(league.key_of, named))
        raise InputError(message.format(name=named[0].name, keys=choice))
    if not named:
        raise InputError(_("the league has no member '{name}'").format(name=excerpt(word)))
    return named[0]


def start_season(round_: Evaluation, rng: Random) -> None:
    round_.settle()
    league = round_.league
    if count := sum(not game.is_over for game in league.season_games()):
        message = ngettext(
            "season {season} still has {count} open game",
            "season {season} still has {count} open games",
            count,
        )
        raise InputError(message.format(season=league.season, count=count))
    if not (divisions := draw_divisions(league, rng)):
        raise InputError(_("a season needs at least two players"))
    for number, order in list(round_.orders.items()):
        if order.deed is None and number in league.pending and named_game(league, order):
            round_.decide(number, Reason.GAME_OVER)
    round_.emit(events.Started(league.season + 1, divisions))
