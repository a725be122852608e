"""Words for how a league and its games stand, shared by the window and the terminal."""

from collections.abc import Callable

from game.engine import Side
from game.engine.names import excerpt
from game.i18n import _, ngettext
from game.league.client import Client
from game.league.rules import log
from game.league.rules.corrections import named_game
from game.league.rules.orders import Move, Order, Resign
from game.league.rules.state import DAY, Game, League, Member, games_with_master

_QUOTED = 480  # letters


def time_left(due: float, now: float) -> str:
    seconds = due - now
    if seconds < 0:
        return _("overdue")
    if (count := round(seconds / DAY)) >= 2 and seconds >= 2 * DAY:
        text = ngettext("{count} day left", "{count} days left", count)
    elif (count := round(seconds / 3600)) >= 2:
        text = ngettext("{count} hour left", "{count} hours left", count)
    else:
        count = int(seconds / 60)
        text = ngettext("{count} minute left", "{count} minutes left", count)
    return text.format(count=count)


def timing(client: Client, game: Game, now: float, side: Side = Side.FIRST) -> str:
    """Give the time left, why none is running, or the points with those of `side` first."""
    if client.official.games[game.key].is_over:
        return ":".join(str(game.points(game.players[it])) for it in (side, side.other))
    if game.key in games_with_master(client.league.pending.values()):
        return _("with the master")
    due = client.deadline(game)
    return _("provisional") if due is None else time_left(due, now)


def status(client: Client, game: Game, now: float) -> str:
    """Say how one game stands."""
    league = client.league
    if game.is_over:
        is_official = client.official.games[game.key].is_over
        note = (
            _("The result is official.") if is_official else _("The next round makes it official.")
        )
        return f"{log.result(league, game)} {note}"
    mover = _("{name} to move").format(name=league.name(game.players[game.turn]))
    return f"{mover} ({timing(client, game, now)})."


def trouble(reason: str) -> str:
    if not reason:
        return _("The folder works again.")
    return _("Trouble with the folder: {reason}").format(reason=reason)


def why_no_games(client: Client, member: Member) -> str:
    """Say why a member has no games. The text is empty if they have some."""
    if member.withdrawn:
        return _("{name} has been withdrawn.").format(name=member.name)
    if member in client.league.applicants:
        return _("{name} plays from the next season on.").format(name=member.name)
    return ""


def namesake(member: Member) -> str:
    text = _("Another member is called {name} too. If that is you, join with --key instead.")
    return text.format(name=member.name)


def news(client: Client, members: list[Member]) -> list[str]:
    """Say what these members should know about their orders."""
    cases = [log.about(client.official, order) for order in client.cases_of(members)]
    notices = client.unread_notices(members)
    foreign = _(
        "An order in the name of {name} did not come from this copy: {orders}. "
        "If it is not yours, ask the master to take it back."
    )

    def in_words(deed: Move | Resign) -> str:
        return log.meaning(client.official, Order("", 0, (), deed=deed)) or deed.game

    return [
        *(
            foreign.format(name=member.name, orders="; ".join(map(in_words, receipt.deeds)))
            for member, receipt in client.foreign_orders(members)
        ),
        *(_("Set aside for the master: {order}").format(order=case) for case in cases),
        *(log.about(client.official, it.order, it.reason, it.correction) for it in notices),
    ]


def case(league: League, order: Order, mark: Callable[[str], str]) -> str:
    """Tell the master an order's game, what it says, and why it is set aside."""
    assert order.hold
    game = named_game(league, order)
    lines = (
        log.meaning(league, order) or (log.pairing(league, game) if game else ""),
        mark(quoted) if (quoted := excerpt(log.quote(order, private=True), _QUOTED)) else "",
        _("The rest is in league-mail, in your data folder.") if len(quoted) > _QUOTED else "",
        _("{file}, line {line}: {reason}").format(
            file=order.file, line=order.line, reason=log.reason(order.hold)
        ),
    )
    return "\n".join(filter(None, lines))


def moves_due(count: int) -> str:
    text = ngettext("{count} league move is due.", "{count} league moves are due.", count)
    return text.format(count=count)
