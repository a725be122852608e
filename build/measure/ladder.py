"""The opponents' ratings, and how well the sparring partner fits a player.

python build/run.py measure.ladder rungs    a round robin, for the ratings in game/ai/ladder.py
python build/run.py measure.ladder stages   for the ratings in game/ai/sparring.py
python build/run.py measure.ladder fit      rungs stand in for a new player against the partner
"""

import argparse
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from random import Random
from statistics import mean
from typing import NamedTuple

from tqdm import tqdm

from game.ai.arena import play_match, play_out
from game.ai.ladder import LADDER, Opponent, find_opponent, sparring_partner
from game.ai.sparring import STAGES
from game.engine import Board
from game.players.rating import Rating, program_rating, update

ANCHOR = {"rookie": 800.0}  # so that a beginner who sees every four is near 1000
SETTLING_GAMES = 15
_LOPSIDED = 800  # rating points; games between opponents further apart tell next to nothing


class Pairing(NamedTuple):
    a: str
    b: str
    games: int
    points: float  # of a


def play(a: Opponent, b: Opponent, games: int, seconds: float, rng: Random) -> Pairing:
    """Plays from paired two-ball openings, so that games do not repeat."""
    times = seconds if a.timed else None, seconds if b.timed else None
    points = play_match(a.brain(), b.brain(), games, 2, rng, times)
    return Pairing(a.word, b.word, games, sum(points))


def fit_ratings(pairings: Sequence[Pairing], fixed: Mapping[str, float]) -> dict[str, float]:
    """The ratings under which these results are likeliest (Bradley-Terry, Zermelo's iteration).

    Each pairing gets a sliver of a drawn game more, or a clean sweep would have no finite rating.
    """
    sides = [*pairings, *(Pairing(b, a, games, games - points) for a, b, games, points in pairings)]
    strength = {it.a: 10 ** (fixed.get(it.a, 1500) / 400) for it in sides}
    free = {name: [it for it in sides if it.a == name] for name in strength if name not in fixed}
    for _round in range(20_000):
        for name, own in free.items():
            weight = sum((it.games + 0.02) / (strength[name] + strength[it.b]) for it in own)
            strength[name] = sum(it.points + 0.01 for it in own) / weight
    return {name: 400 * math.log10(value) for name, value in strength.items()}


def rungs(args: argparse.Namespace, rng: Random) -> None:
    pairings = []
    for a, b in tqdm(list(combinations(LADDER[: args.top], 2)), leave=False, disable=None):
        games = args.timed_games if b.timed else args.games
        if b.rating - a.rating > _LOPSIDED:
            games //= 20
        pairings.append(play(a, b, games, args.movetime / 1000, rng))
        print(f"{a.id} - {b.id}: {pairings[-1].points} of {games}", flush=True)
    ratings = fit_ratings([pairing for pairing in pairings if pairing.games], ANCHOR)
    for opponent in LADDER[: args.top]:
        print(f"{opponent.id}: measured {ratings[opponent.id]:.0f}, listed {opponent.rating}")


def stages(args: argparse.Namespace, rng: Random) -> None:
    rungs = [opponent for opponent in LADDER if not opponent.timed]
    fixed = {opponent.id: float(opponent.rating) for opponent in rungs}
    for level in args.levels or [stage[0] for stage in STAGES]:
        partner = sparring_partner(level)
        below = [it for it in rungs if it.rating <= level][-1:]
        above = [it for it in rungs if it.rating > level][:1]
        pairings = [play(partner, rung, args.games, 0, rng) for rung in below + above]
        scores = ", ".join(f"{it.points / it.games:.0%} against {it.b}" for it in pairings)
        print(f"{level}: measured {fit_ratings(pairings, fixed)[partner.word]:.0f}; {scores}")


def career(stand_in: Opponent, rng: Random) -> Iterator[tuple[float, Rating]]:
    """A new player's games against the sparring partner: the points, and the rating after each."""
    player, rating, side = stand_in.brain(), Rating(), rng.randrange(2)
    while True:
        partner = sparring_partner(rating.value)
        players = [player, partner.brain()]
        winner = Board.after(play_out(players[::-1] if side else players, [], rng)).winner
        points = 0.5 if winner is None else float(winner == side)
        rating = update(rating, program_rating(partner.seat()), points)
        yield points, rating
        side = int(points == 1) if winner is not None else 1 - side  # as in Play again


def fit(args: argparse.Namespace, rng: Random) -> None:
    for stand_in in map(find_opponent, args.rungs):
        for _career in range(args.careers):
            games = list(islice(career(stand_in, rng), SETTLING_GAMES + args.games))
            score = mean(points for points, _rating in games[SETTLING_GAMES:])
            print(
                f"rung {stand_in.rung} ({stand_in.rating}): "
                f"rated {games[SETTLING_GAMES - 1][1].whole} after {SETTLING_GAMES} games, "
                f"scored {score:.1%} of the next {args.games}, rated {games[-1][1].whole} then"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    commands = parser.add_subparsers(required=True)
    for run, games in ((rungs, 400), (stages, 300), (fit, 200)):
        command = commands.add_parser(run.__name__)
        command.add_argument("--games", type=int, default=games)
        command.set_defaults(run=run)
    add = commands.choices["rungs"].add_argument
    add("--top", type=int, help="leave out the rungs above this")
    add("--timed-games", type=int, default=100, help="for a rung that thinks by the clock")
    add("--movetime", type=int, default=50, help="its milliseconds a move")
    commands.choices["stages"].add_argument("levels", type=int, nargs="*")
    commands.choices["fit"].add_argument("rungs", nargs="*", default=["2", "3", "4", "7", "8"])
    commands.choices["fit"].add_argument("--careers", type=int, default=1)
    args = parser.parse_args()
    args.run(args, Random(args.seed))


if __name__ == "__main__":
    main()
