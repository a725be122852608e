"""Fill up assets/tower.tsv with proven wins: from the puzzles, then from games between opponents.

    python build/run.py make.tower [--seed N]

Those that are there stay, because saved runs are checked against them.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from random import Random

from game.ai.arena import play_out, random_opening
from game.ai.brain import Brain, Stop
from game.ai.ladder import find_opponent
from game.ai.search import races
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import MEGABYTE, fresh_tables
from game.ai.search.position import Position
from game.ai.search.searcher import searcher
from game.arcade.rules.floors import FLOORS
from game.coach.rules.moves import Pegs
from game.coach.rules.puzzles import load_puzzles, pack, puzzle_id, unpack
from game.engine import Board
from game.resources import asset

WANTED = 32  # the least for a floor; a run takes at most three
MAX_NODES = 400_000
MAX_BALLS = 44
MIN_PEGS = 7  # that do not lose at once
THOUGHT_FROM = 5  # from this length, making threes at random must not be enough
LENGTHS = [floor.win_in for floor in FLOORS if floor.win_in]
HEADER = "win_in\tmoves"

Win = tuple[int, Pegs]  # its length, and the moves that lead to its position


def brains(names: Iterable[str]) -> list[Brain]:
    return [find_opponent(name).brain() for name in names]


def from_puzzles() -> list[Win]:
    """The emptiest cubes first, as they are the easiest to read."""
    return sorted(((it.win_in, it.moves) for it in load_puzzles()), key=lambda win: len(win[1]))


def from_games(rng: Random) -> Iterator[Win]:
    """Of each game, the earliest position that is proven to be a win of one of the lengths."""
    tables = fresh_tables(4 * MEGABYTE, 4 * MEGABYTE)
    while True:
        players = brains(rng.choices(("hard", "expert", "expert"), k=2))
        moves, wins = tuple(play_out(players, random_opening(4, rng), rng)), []
        with suppress(OutOfBudgetError):
            for balls in range(len(moves) - 3, 9, -2):
                engine = searcher(Budget(Stop(), nodes=MAX_NODES), tables)
                position = Position.of(Board.after(moves[:balls]))
                if (win_in := races.fastest_win(engine, position, max(LENGTHS))) is None:
                    break
                wins.append((win_in, moves[:balls]))
        yield from [win for win in wins if win[0] in LENGTHS][-1:]


def is_fit(win_in: int, moves: Pegs, rng: Random) -> bool:
    if len(moves) > MAX_BALLS or Position.of(Board.after(moves)).safe_moves.bit_count() < MIN_PEGS:
        return False
    # The two rungs that attack without looking ahead.
    for name in ("classic4", "classic2") if win_in >= THOUGHT_FROM else ():
        players = brains([name, "expert"][:: -1 if len(moves) % 2 else 1])
        if Board.after(play_out(players, moves, rng)).winner == len(moves) % 2:
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    rng, path = Random(parser.parse_args().seed), asset("tower.tsv")
    lines = path.read_text(encoding="ascii").splitlines()[1:]
    wins = [(int(win_in), unpack(moves)) for win_in, moves in map(str.split, lines)]
    known = {puzzle_id(Board.after(moves)) for _win_in, moves in wins}
    lacking = Counter(LENGTHS * WANTED) - Counter(win_in for win_in, _moves in wins)
    for win_in, moves in chain(from_puzzles(), from_games(rng)):
        if not lacking:
            break
        if (
            win_in in lacking
            and (position := puzzle_id(Board.after(moves))) not in known
            and is_fit(win_in, moves, rng)
        ):
            known.add(position)
            lacking -= Counter([win_in])
            wins = sorted([*wins, (win_in, moves)], key=lambda win: win[0])
            rows = [HEADER, *(f"{length}\t{pack(pegs)}" for length, pegs in wins)]
            path.write_text("\n".join(rows) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
