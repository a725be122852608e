"""A league's tables as text."""

from collections.abc import Sequence

from game.highscore import layout
from game.highscore.lists import Entry, ListName
from game.i18n import _, columns, padded
from game.league.rules import log
from game.league.rules.seasons import Zones, zones
from game.league.rules.standings import TableRow, standings
from game.league.rules.state import Game, League
from game.league.rules.wins import PLACES, eternal_list, personal_list


def tables(league: League) -> str:
    """Print each division's standings, with its cross table beside them."""
    stamp = _("Round {number}, {time}").format(number=league.round, time=log.moment(league.at))
    parts = [f"{league.rules.title}. {log.season(league)}. {stamp}"]
    for number, (keys, zone) in enumerate(zip(league.divisions, zones(league), strict=True), 1):
        parts.append(_division(league, number, standings(league, keys), zone))
    if names := ", ".join(member.name for member in league.applicants):
        parts.append(_("Waiting for the next season") + ": " + names)
    return "\n\n".join(parts)


def everything(league: League, champions: dict[int, TableRow]) -> str:
    games = (game_line(league, it, _official_state(league, it)) for it in league.season_games())
    past = [champion(season, row) for season, row in champions.items()]
    return "\n".join([tables(league), "", *games, "", *past]).rstrip()


def champion(season: int, row: TableRow) -> str:
    return _("Champion of season {number}: {name}").format(number=season, name=row.name)


def _division(league: League, number: int, rows: Sequence[TableRow], zone: Zones) -> str:
    heads = (_("Won"), _("Drawn"), _("Lost"), _("Points"))
    key_width = max(len(row.key) for row in rows)
    name_width = max(columns(row.name) for row in rows)
    title = _("Division {number}").format(number=number)
    places = "".join(f"{place + 1:3}" for place in range(len(rows)))
    lines = [f"{padded(title, 6 + key_width + name_width)}  {'  '.join(heads)} {places}"]
    for place, row in enumerate(rows, 1):
        mark = "^" if row.key in zone.up else "v" if row.key in zone.down else " "
        counts = zip((row.won, row.drawn, row.lost, row.points), heads, strict=True)
        figures = "  ".join(f"{count:{columns(head)}}" for count, head in counts)
        cross = "".join(f"{_cell(league, row.key, rival.key):>3}" for rival in rows)
        player = f"{row.key:<{key_width}}  {padded(row.name, name_width)}"
        note = "  " + _("withdrawn") if row.withdrawn else ""
        lines.append(f"{mark}{place:2} {player}  {figures} {cross}{note}")
    return "\n".join(lines)


def _cell(league: League, own: str, rival: str) -> str:
    if own == rival:
        return "--"
    return "".join(str(it.points(own)) if it.is_over else "." for it in league.meetings(own, rival))


def game_line(league: League, game: Game, state: str) -> str:
    return f"{game.key}  {log.pairing(league, game)}: {state}"


def _official_state(league: League, game: Game) -> str:
    if game.is_over:
        return log.result(league, game)
    mover = _("{name} to move").format(name=league.name(game.players[game.turn]))
    return f"{mover}, " + _("due by {time}").format(time=log.moment(game.due))


def club_lists(league: League) -> str:
    lists = {ListName.ETERNAL: eternal_list(league), ListName.PERSONAL: personal_list(league)}
    return "\n\n".join(
        layout.as_text(
            name,
            [Entry("", league.name(it.member), it.score) for it in wins],
            max(PLACES, len(wins)),
        )
        for name, wins in lists.items()
    )
