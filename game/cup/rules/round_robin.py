"""Everyone against everyone.

Nobody gets a point for a game that was not played. If somebody leaves before they have met all the
others in a round, their games of that round leave the table, so that the others are compared on
the same opponents. They count again if that player comes back.
"""

from collections import Counter
from itertools import combinations

from msgspec.structs import replace

from game.cup.rules.cup import Cup, Left, Pair, Place, Played, numbered


def open_pairs(cup: Cup) -> list[tuple[int, Pair]]:
    """The games that are still to be played, each with its round."""
    met = Counter(frozenset(game.pair) for game in cup.games)
    return [
        # Over a round, this gives each as many first moves as second ones, or one more or less.
        (round_, (one, other) if (one + other + round_) % 2 else (other, one))
        for one, other in combinations(sorted(cup.present), 2)
        for round_ in range(met[frozenset((one, other))], cup.plan.rounds)
    ]


def counted_games(cup: Cup) -> list[Played]:
    met, rounds = Counter[frozenset[int]](), []
    for game in cup.games:
        rounds.append(met[frozenset(game.pair)])
        met[frozenset(game.pair)] += 1
    completed = {}  # the rounds in which each who has left met all whom they left behind
    for index, event in enumerate(cup.events):
        if isinstance(event, Left) and event.entrant not in cup.present:
            stayed = set(cup.present) & set(replace(cup, events=cup.events[:index]).present)
            meetings = (met[frozenset((event.entrant, other))] for other in stayed)
            completed[event.entrant] = min(meetings, default=cup.plan.rounds)
    return [
        game
        for game, round_ in zip(cup.games, rounds, strict=True)
        if all(round_ < completed.get(entrant, cup.plan.rounds) for entrant in game.pair)
    ]


def ranking(cup: Cup) -> list[Place]:
    """Ranks by points, then by fewer games, then by the games among those still level."""
    games, present = counted_games(cup), cup.present
    own = {n: [game for game in games if n in game.pair] for n in range(len(cup.entrants))}
    totals = {n: (sum(game.points(n) for game in own[n]), -len(own[n])) for n in own}

    def among_equals(entrant: int) -> float:
        level = (it for it in own[entrant] if totals[it.pair[0]] == totals[it.pair[1]])
        return sum(game.points(entrant) for game in level)

    numbers = numbered({n: (*totals[n], among_equals(n)) for n in own if own[n] or n in present})
    return [Place(n, numbers.get(n), totals[n][0], len(own[n])) for n in own]
