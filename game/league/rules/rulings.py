"""What the master can decide. Each is part of a round, and raises InputError if it cannot be."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from game.engine import Side
from game.engine.names import excerpt, name_key
from game.errors import InputError
from game.i18n import _, ngettext
from game.league.rules import events, log
from game.league.rules.corrections import corrected
from game.league.rules.evaluation import Evaluation
from game.league.rules.order_text import parse_orders, text_line
from game.league.rules.orders import BadFile, Move, Order, Reason
from game.league.rules.seasons import draw_divisions
from game.league.rules.state import DAY, Ending, Game, League, Member, games_with_master

Ruling = Callable[[Evaluation], None]

_READABLE_FILES = (Reason.NO_END, Reason.NO_HEAD, Reason.CHECKSUM)


def can_accept(order: Order) -> bool:
    return order.hold is Reason.CONTESTED or (order.hold in _READABLE_FILES and bool(order.text))


def can_correct(order: Order) -> bool:
    return order.hold is Reason.IN_WORDS or not isinstance(order.deed, BadFile)


def reject(round_: Evaluation, number: int) -> None:
    _case(round_, number)
    _close(round_, number, Reason.REJECTED)


def accept(round_: Evaluation, number: int) -> None:
    """Choose one of two orders for a ball, or read a file in spite of its missing END."""
    order = _case(round_, number)
    if not can_accept(order):
        raise InputError(_("this order cannot be accepted as it is; correct or reject it"))
    if isinstance(move := order.deed, Move):
        round_.emit(events.Decided(order, Reason.ACCEPTED))
        round_.orders[number] = replace(order, when=None)
        for other, rival in list(round_.orders.items()):
            deed = rival.deed
            same_ball = isinstance(deed, Move) and (deed.game, deed.ball) == (move.game, move.ball)
            if same_ball and other != number:
                round_.decide(other, Reason.REJECTED)
        return
    _close(round_, number, Reason.ACCEPTED)
    text = order.text[:-1] if order.hold is Reason.CHECKSUM else order.text  # less its END
    for each in parse_orders(order.file, [(line.number, line.text) for line in text]):
        round_.add(each)


def correct(round_: Evaluation, number: int, lines: Sequence[str]) -> None:
    order = _case(round_, number)
    if not can_correct(order):
        raise InputError(_("a whole file is corrected by editing it in the folder"))
    lines = [text_line(0, line).text for line in lines]
    orders = parse_orders(order.file, corrected(order, lines))
    if not orders:
        raise InputError(_("the correction holds no order"))
    _close(round_, number, Reason.CORRECTED, " / ".join(lines))
    before = set(round_.orders)
    for each in orders:
        round_.add(each)
    for added in (it for number, it in round_.orders.items() if number not in before):
        if added.hold and added.quote in lines:  # a fault in another line is a case of its own
            raise InputError(f"{log.reason(added.hold)}: {added.quote}")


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
    if isinstance(order.deed, BadFile):
        round_.emit(events.Received(order.file, order.deed.digest))


def forfeit(round_: Evaluation, key: str) -> None:
    """Against the player to move. An order that has come in the meantime saves the game."""
    game = _open_game(round_, key)
    if round_.league.at <= game.due or key in games_with_master(round_.orders.values()):
        raise InputError(_("the game {game} is not overdue").format(game=key))
    round_.emit(events.Ended(key, game.turn, Ending.FORFEITED))


def extend(round_: Evaluation, key: str, days: float | None = None) -> None:
    """From the deadline or, if that has passed, from now."""
    league = round_.league
    since = max(_open_game(round_, key).due, league.at)
    round_.emit(events.Extended(key, since + round((days or league.rules.days) * DAY)))


def _open_game(round_: Evaluation, key: str) -> Game:
    round_.settle()
    game = round_.league.games.get(key)
    if game is None or game.is_over:
        raise InputError(_("there is no open game {game}").format(game=excerpt(key)))
    return game


def withdraw(round_: Evaluation, player: str) -> None:
    """The player's results stand, and their open games are lost."""
    round_.settle()
    league = round_.league
    member = find_member(league, player)
    if member.withdrawn:
        raise InputError(_("{name} has been withdrawn already").format(name=member.name))
    round_.emit(events.Withdrawn(member.id))
    for game in list(league.season_games()):
        for side in Side:
            if not game.is_over and league.players[game.players[side]] == member.id:
                round_.emit(events.Ended(game.key, side, Ending.WITHDRAWN))


def find_member(league: League, word: str) -> Member:
    """By key, id or name."""
    if member := league.member(word.upper()):
        return member
    named = [it for it in league.members.values() if name_key(it.name) == name_key(word)]
    if len(named) > 1:
        keys = {member: key for key, member in league.players.items()}  # the latest season's
        message = _("several members are called {name}; give one of these instead: {keys}")
        choice = ", ".join(keys.get(it.id, it.id) for it in named)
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
    round_.emit(events.Started(league.season + 1, divisions))
