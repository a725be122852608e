"""How a cup of either format stands: who is called next, what is left, and who leads."""

from collections import Counter
from itertools import takewhile

from game.cup.rules import round_robin
from game.cup.rules.cup import Cup, Format, Pair, Place
from game.cup.rules.knockout import Bracket

_MOST_IN_A_ROW = 2


def open_pairs(cup: Cup) -> list[tuple[int, Pair]]:
    """The games still to be played whose players are known, each with its round."""
    if cup.is_stopped:
        return []
    is_knockout = cup.plan.format is Format.KNOCKOUT
    return Bracket(cup).open_pairs() if is_knockout else round_robin.open_pairs(cup)


def games_left(cup: Cup) -> int:
    if cup.plan.format is Format.KNOCKOUT and not cup.is_stopped:
        return len(list(Bracket(cup).final.undecided()))
    return len(open_pairs(cup))


def next_pair(cup: Cup) -> Pair | None:
    """The two who are called next; None when the cup is over.

    First, nobody should play three times in a row, now or later. Then come the earlier round, those
    who did not just play, those with the fewest games, and those who have waited longest.
    """
    pairs, past = open_pairs(cup), [game.pair for game in reversed(cup.games)]
    to_play = Counter(entrant for _round, pair in pairs for entrant in pair)
    played = Counter(entrant for pair in past for entrant in pair)
    in_a_row = {n: len(list(takewhile(lambda it: n in it, past))) for n in to_play}  # noqa: B023
    waited = {n: len(list(takewhile(lambda it: n not in it, past))) for n in to_play}  # noqa: B023

    def overwork(entrant: int, plays_now: bool) -> int:
        """How many of their games must follow two others of theirs."""
        run = (min(in_a_row[entrant], _MOST_IN_A_ROW) + 1) * plays_now
        own = to_play[entrant] - plays_now
        rests = len(pairs) - 1 - own
        room = max(0, _MOST_IN_A_ROW - run) + _MOST_IN_A_ROW * rests
        return (run > _MOST_IN_A_ROW) + max(0, own - room)

    def urgency(game: tuple[int, Pair]) -> tuple[int, ...]:
        round_, pair = game
        return (
            sum(overwork(entrant, entrant in pair) for entrant in to_play),
            round_,
            sum(in_a_row[entrant] for entrant in pair),
            sum(played[entrant] for entrant in pair),
            -sum(waited[entrant] ** 2 for entrant in pair),
        )

    # Two who meet twice play their games in order.
    first = {frozenset(pair): (round_, pair) for round_, pair in reversed(pairs)}
    return min(reversed(first.values()), key=urgency)[1] if pairs else None


def ranking(cup: Cup) -> list[Place]:
    """Lists the places, the best first. Entrants without a place come last."""
    is_knockout = cup.plan.format is Format.KNOCKOUT
    places = Bracket(cup).ranking() if is_knockout else round_robin.ranking(cup)
    return sorted(places, key=lambda place: place.number or len(places) + 1)


def winners(cup: Cup) -> list[int]:
    """Those who get the trophy. Nobody does while the cup runs, or without a point."""
    if open_pairs(cup):
        return []
    return [place.entrant for place in ranking(cup) if place.number == 1 and place.points]
