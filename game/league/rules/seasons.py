"""Promotion, relegation, and the divisions of the next season."""

from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from game.league.rules.standings import standings
from game.league.rules.state import League

LARGE_DIVISION = 6  # Between two of at least this size, two players change places.


class Zones(NamedTuple):
    """A division's player keys as the table stands, best first, without the withdrawn."""

    up: list[str]
    stay: list[str]
    down: list[str]


def zones(league: League) -> list[Zones]:
    sizes = [len(players) for players in league.divisions]
    swaps = [0, *(1 + (min(pair) >= LARGE_DIVISION) for pair in pairwise(sizes)), 0]
    found = []
    for index, players in enumerate(league.divisions):
        keys = [row.key for row in standings(league, players)]
        keys = [key for key in keys if not league.members[league.players[key]].withdrawn]
        # Withdrawals may leave few. The top division's winner stays all the same.
        up = swaps[index]
        down = max(up, 1, len(keys) - swaps[index + 1])
        found.append(Zones(keys[:up], keys[up:down], keys[down:]))
    return found


def draw_divisions(league: League, rng: Random) -> tuple[tuple[str, ...], ...]:
    """Place the members for the next season. Newcomers start at the bottom, in a drawn order."""
    nobody = Zones([], [], [])
    old = [nobody, *zones(league), nobody]
    keys: list[str] = []
    for above, own, below in zip(old, old[1:], old[2:], strict=False):
        # Those who change division stand in the middle of the new one, so that their promotion
        # or relegation holds even if the divisions are cut to other sizes.
        keys += own.stay[:1] + below.up + above.down + own.stay[1:]
    newcomers = [member.id for member in league.applicants]
    rng.shuffle(newcomers)
    members = [league.players[key] for key in keys] + newcomers
    queue = iter(members)
    sizes = division_sizes(len(members), league.rules.division_size)
    return tuple(tuple(islice(queue, size)) for size in sizes)


def division_sizes(members: int, most: int) -> list[int]:
    """Size the divisions evenly, with the larger ones below, and nobody left alone in one."""
    count = min(-(-members // most), members // 2)
    return [(members + index) // count for index in range(count)]
