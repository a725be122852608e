"""A division's table."""

from collections.abc import Sequence
from typing import NamedTuple

from game.i18n import _
from game.league.rules.state import League


class TableRow(NamedTuple):
    key: str
    name: str
    won: int
    drawn: int
    lost: int
    points: int
    withdrawn: bool


def tie_breaks() -> str:
    return _(
        "A win has 2 points and a draw 1. Ties go by the games between those who are level, "
        "then by wins, then by the points of those beaten, then by the order at the start."
    )


def standings(league: League, players: Sequence[str]) -> list[TableRow]:
    """Rank a division: by points, then points against those who have as many, then wins, then the
    points of the players beaten or held (Sonneborn-Berger), then the lower player number.
    """
    results: dict[str, list[tuple[str, int]]] = {key: [] for key in players}
    for game in league.games_among(players):
        if game.is_over:
            for key, rival in (game.players, game.players[::-1]):
                results[key].append((rival, game.points(key)))
    rows = {}
    for key in players:
        got = [points for _rival, points in results[key]]
        won, drawn, lost = map(got.count, (2, 1, 0))
        withdrawn = league.is_withdrawn(key, players)
        rows[key] = TableRow(key, league.name(key), won, drawn, lost, sum(got), withdrawn)

    def rank(row: TableRow) -> tuple[int, ...]:
        own = results[row.key]
        direct = sum(points for rival, points in own if rows[rival].points == row.points)
        weighted = sum(points * rows[rival].points for rival, points in own)
        return -row.points, -direct, -row.won, -weighted

    return sorted(rows.values(), key=rank)


def champions(league: League) -> dict[int, TableRow]:
    """Find the winner of the top division in each season that is over, the latest first."""
    seasons = map(league.in_season, range(league.season, 0, -1))
    return {it.season: standings(it, it.divisions[0])[0] for it in seasons if it.is_finished}
