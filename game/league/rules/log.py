"""A round in words: for the log, and for whoever is told what became of an order."""

import time
from collections.abc import Iterator

from msgspec.structs import replace

from game.engine import peg_name
from game.i18n import N_, _, ngettext
from game.league.rules import events
from game.league.rules.corrections import named_game
from game.league.rules.events import Round
from game.league.rules.order_file import is_own_name
from game.league.rules.order_line import OMITTED
from game.league.rules.order_text import public_lines
from game.league.rules.orders import DOUBTS, BadFile, Move, Order, Reason, Resign
from game.league.rules.state import Ending, Game, League

REASONS = {
    Reason.NO_END: N_("the file has no END line"),
    Reason.NO_HEAD: N_("the file has no line FOURFALL LEAGUE 1"),
    Reason.IN_WORDS: N_("the file has only plain words, and no order"),
    Reason.NOT_TEXT: N_("the file is not plain text; hand in its text instead"),
    Reason.UNREADABLE: N_("it is no plain file, or there is no permission to read it"),
    Reason.TOO_LARGE: N_("the file has more than 1 MB, or more than 2,000 lines of orders"),
    Reason.NEWER: N_("the file needs a newer Fourfall"),
    Reason.CHECKSUM: N_("the checksum is wrong"),
    Reason.KEYWORD: N_("the first word is no keyword"),
    Reason.STRAY_LINE: N_("the line belongs to no order"),
    Reason.NO_ORDER: N_("no order follows; each needs a line of its own"),
    Reason.NO_PLAYER: N_("no PLAYER line has a key from the table, such as PLAYER 1-1-3"),
    Reason.NO_GAME: N_("the league has no such game"),
    Reason.NO_BALL: N_("the ball's number must be from 1 to 64"),
    Reason.NO_PEG: N_("not a peg; pegs run from a1 to d4"),
    Reason.NO_NAME: N_("the name is missing"),
    Reason.BAD_FIELD: N_("a field is missing or wrong"),
    Reason.BAD_LINES: N_("the conditional moves cannot be played"),
    Reason.LONG_CONDITION: N_("a condition may have at most 200 characters"),
    Reason.NOT_YOUR_GAME: N_("the player is not in this game"),
    Reason.NOT_YOUR_BALL: N_("that ball is the other side's"),
    Reason.PEG_FULL: N_("that peg is full"),
    Reason.NO_WIN: N_("the moves are no win against a rung from 0 to 10"),
    Reason.TOO_MANY: N_("a ball may have at most four alternatives"),
    Reason.CONTESTED: N_("there are different orders for this ball"),
    Reason.QUESTION: N_("the master has to say whether its condition is met"),
    Reason.BALL_STANDS: N_("that ball is official already, and stands"),
    Reason.LAPSED: N_("it has lapsed, because an earlier ball turned out otherwise"),
    Reason.GAME_OVER: N_("the game is already over"),
    Reason.MET: N_("its condition is met"),
    Reason.NOT_MET: N_("its condition is not met"),
    Reason.ACCEPTED: N_("the master has accepted it"),
    Reason.CORRECTED: N_("the master has corrected it to '{correction}'"),
    Reason.REJECTED: N_("the master has rejected it"),
    Reason.TAKEN_BACK: N_("the master has taken something back; ball {correction} is next"),
    Reason.QUOTED: N_("these orders are quoted or forwarded"),
    Reason.SEVERAL: N_("the file has several blocks of orders"),
    Reason.OUTSIDE: N_("these orders stand outside of the file's block"),
    Reason.BESIDE: N_("a line next to the order cannot be read"),
    Reason.WRAPPED: N_("a mail may have wrapped or joined its lines"),
    Reason.REMARK: N_("the remark may change the move"),
    Reason.POSTSCRIPT: N_("words around the block may change the move"),
    Reason.OTHER_NAME: N_("the name is not that of the player with this key"),
    Reason.FAR_BALL: N_("that is not the player's next ball"),
    Reason.RESIGNATION: N_("a typed resignation needs accepting"),
    Reason.REPEATED: N_("it was refused or taken back before"),
    Reason.NAMESAKE: N_("the name is taken; accept it for a namesake"),
}
_LINES_QUOTED = 200
_ENDINGS = {
    Ending.RESIGNED: N_("{winner} wins: {loser} has resigned."),
    Ending.FORFEITED: N_("{winner} wins: {loser} has run out of time."),
    Ending.WITHDRAWN: N_("{winner} wins: {loser} has been withdrawn."),
    None: N_("{winner} wins against {loser}."),
}


def moment(at: int) -> str:
    return time.strftime(_("%Y-%m-%d %H:%M"), time.localtime(at))


def reason(why: Reason, correction: str = "") -> str:
    return _(REASONS[why]).format(correction=correction)


def pairing(league: League, game: Game) -> str:
    return " – ".join(map(league.name, game.players))


def _titled(league: League, game: Game) -> str:
    """Name a game with its key, which commands and typed orders need."""
    return f"{pairing(league, game)} ({game.key})"


def about(
    league: League,
    order: Order,
    why: Reason | None = None,
    correction: str = "",
    private: bool = False,
) -> str:
    """Say what became of an order: the file, the line, the reason, and the line's text."""
    why = why or order.hold
    if why is Reason.TAKEN_BACK and isinstance(move := order.deed, Move):
        return f"{pairing(league, league.games[move.game])}: {reason(why, str(move.ball))}"
    said = reason(why, correction) if why else _("it waits for its turn")
    if is_own_name(order.file) and (asked := meaning(league, order)):
        return f"{asked}: {said}"  # Its author has never seen that file.
    text = _("{file}, line {line}: {reason}").format(file=order.file, line=order.line, reason=said)
    if quoted := quote(order, private):
        text += f": {quoted}"
    return f"{text} ({pairing(league, game)})" if (game := named_game(league, order)) else text


def meaning(league: League, order: Order) -> str:
    """Put a move or a resignation into words. Anything else gives an empty text."""
    deed, game = order.deed, named_game(league, order)
    if game is None or not isinstance(deed, Move | Resign):
        return ""
    if isinstance(deed, Resign):
        return _("{game}, resignation").format(game=pairing(league, game))
    text = _("{game}, ball {ball} on {peg}")
    return text.format(game=pairing(league, game), ball=deed.ball, peg=peg_name(deed.peg))


def quote(order: Order, private: bool = False) -> str:
    """Quote the line in question; or all lines, where the master has to judge them as a whole.

    Only the master sees plain words. Release 1.1 wrote them into its rounds.
    """
    if order.hold in DOUBTS or isinstance(order.deed, BadFile):
        lines = list(order.text[:_LINES_QUOTED])
    else:
        lines = [it for it in order.text if it.number == order.line]
    public = public_lines((it.number, it.text) for it in order.text)
    texts = [it.text for it in lines if private or public.get(it.number, OMITTED) != OMITTED]
    when = [f"WHEN {order.when}"] if order.when and order.hold not in DOUBTS else []
    more = [OMITTED] if private and len(lines) == _LINES_QUOTED else []
    return " / ".join([*when, *texts, *more])


def result(league: League, game: Game) -> str:
    """Say how a game has ended."""
    if game.winner is None:
        return _("It is a draw.")
    winner, loser = (league.name(game.players[it]) for it in (game.winner, game.winner.other))
    return _(_ENDINGS[game.ending]).format(winner=winner, loser=loser)


def overdue(league: League, game: Game) -> str:
    text = _("{game}: the move of {name} was due by {time}.")
    name = league.name(game.players[game.turn])
    return text.format(game=_titled(league, game), name=name, time=moment(game.due))


def season(league: League) -> str:
    if not league.season:
        return _("The first season has not begun")
    text = _("Season {number} is over") if league.is_finished else _("Season {number}")
    return text.format(number=league.season)


def time_allowed(league: League) -> str:
    days = league.rules.days
    text = ngettext(
        "A move is due within {days} day.",
        "A move is due within {days} days.",
        int(days) if days == int(days) else 2,
    )
    return text.format(days=f"{days:g}")


def entry(league: League, round_: Round) -> str:
    """Write a round's entry for the log. `league` is as this or a later round has left it."""
    heading = _("Round {number}, {time}").format(number=round_.number, time=moment(round_.at))
    lines = (f"  {line}\n" for event in round_.events for line in _sentences(league, event))
    return f"{heading}\n{''.join(lines)}\n"


def brief_entry(league: League, round_: Round) -> str:
    """Write a round's entry without the files that were read. It is empty if that was all."""
    deeds = (it for it in round_.events if not isinstance(it, events.Received))
    told = tuple(it for it in deeds if any(_sentences(league, it)))
    return entry(league, replace(round_, events=told)) if told else ""


def _sentences(league: League, event: events.Event) -> Iterator[str]:  # noqa: C901 (a case each)
    match event:
        case events.Played():
            yield from _played(league, event)
        case events.Received():
            yield _("Read {file}.").format(file=event.file)
        case events.Arriving() if event.digests:
            yield _("A file may still be arriving; the next round looks again.")
        case events.Ended():
            game = replace(league.games[event.game], winner=event.loser.other, ending=event.ending)
            yield f"{_titled(league, game)}: {result(league, game)}"
        case events.TookBack():
            text = _("Taken back. The game goes on with ball {ball}.").format(ball=event.balls + 1)
            yield f"{_titled(league, league.games[event.game])}: {text}"
        case events.Renamed():
            text = _("The member with the id {id} is now called {name}.")
            yield text.format(id=event.member, name=event.name)
        case events.Recalled():
            text = _("The wins that {name} had shared are taken off the lists.")
            yield text.format(name=league.name(event.member))
        case events.Extended():
            text = _("The move is now due by {time}.").format(time=moment(event.due))
            yield f"{_titled(league, league.games[event.game])}: {text}"
        case events.Kept():
            text = _("Set aside as number {number}: {order}") if event.order.hold else "{order}"
            yield text.format(number=event.number, order=about(league, event.order))
        case events.Decided():
            yield about(league, event.order, event.reason, event.correction)
        case events.Listed():
            text = _("A win of {name} with {score} points is checked and listed.")
            yield text.format(name=league.name(event.entry.member), score=event.entry.score)
        case events.Joined():
            text = _("Asks to take part: {name}, with the id {id}.")
            yield text.format(name=event.member.name, id=event.member.id)
        case events.Withdrawn():
            yield _("Withdrawn: {name}.").format(name=league.name(event.member))
        case events.Started():
            yield from _started(league, event)
        case events.Founded():
            yield _("The league '{title}' is founded.").format(title=event.rules.title)
        case events.TookOver():
            yield _("A new master takes over.")
            for name in event.abandoned:
                yield _("The round {file} does not count, and is archived.").format(file=name)


def _played(league: League, event: events.Played) -> Iterator[str]:
    game = league.games[event.game]
    name = league.name(game.players[(event.ball - 1) % 2])
    if event.announced:
        text = _("Ball {ball}: {name} plays {peg}, as announced.")
    else:
        text = _("Ball {ball}: {name} plays {peg}.")
    title = _titled(league, game)
    yield f"{title}: {text.format(ball=event.ball, name=name, peg=peg_name(event.peg))}"
    if game.moves[event.ball - 1 :] == (event.peg,) and game.is_over and not game.ending:
        yield f"{title}: {result(league, game)}"


def _started(league: League, event: events.Started) -> Iterator[str]:
    yield _("Season {number} begins.").format(number=event.season)
    for division, members in enumerate(event.divisions, 1):
        for number, member in enumerate(members, 1):
            yield f"{event.season}-{division}-{number} {league.name(member)}"
