"""Fill up assets/tower.tsv: positions from games between the opponents, each a proven win.

    python build/run.py make.tower [--seed N]

Those that are there stay, because saved runs are checked against them. It needs the compiled core.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from random import Random

from game.ai.arena import BuiltIn, play_out, random_opening
from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.ai.search import races
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import MEGABYTE, fresh_tables
from game.ai.search.position import Position
from game.ai.search.searcher import searcher
from game.arcade.floors import FLOORS
from game.coach.moves import Pegs
from game.coach.puzzles import all_puzzles, pack, puzzle_id, unpack
from game.engine import Board
from game.resources import asset

WANTED = 32  # a floor; a run takes at most three
MAX_NODES = 400_000
MIN_PEGS = 7
THOUGHT_FROM = 5  # from this length, making threes at random must not be enough
HEADER = "win_in\tmoves"


def most_balls(win_in: int) -> int:
    """A crowded cube is hard to read, but long wins can only be proven in one."""
    return 20 + 2 * win_in


def needs_thought(moves: Pegs, win_in: int, rng: Random) -> bool:
    """Whether the two rungs that attack without looking ahead both fail to win it."""
    for name in ("classic4", "classic2") if win_in >= THOUGHT_FROM else ():
        players = contestants([name, "expert"][:: -1 if len(moves) % 2 else 1], rng)
        if Board.after(play_out(players, moves, 1.0)).winner == len(moves) % 2:
            return False
    return True


def contestants(names: Iterable[str], rng: Random) -> list[BuiltIn]:
    return [BuiltIn(find_opponent(name).brain(), rng, timed=False) for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    rng, path = Random(parser.parse_args().seed), asset("tower.tsv")
    lines = path.read_text(encoding="ascii").splitlines()[1:] if path.exists() else []
    rows = [(int(win_in), unpack(moves)) for win_in, moves in map(str.split, lines)]
    known = {puzzle.id for puzzle in all_puzzles()} | {puzzle_id(Board.after(m)) for _n, m in rows}
    tables = fresh_tables(4 * MEGABYTE, 4 * MEGABYTE)
    while lacking := _lacking(Counter(win_in for win_in, _moves in rows)):
        # Short wins come early only where somebody slips.
        choice = ("amateur", "medium") if max(lacking) <= 3 else ("hard", "expert", "expert")
        players = contestants(rng.choices(choice, k=2), rng)
        moves = tuple(play_out(players, random_opening(4, rng), 1.0))
        # Back from the end, along the winner's turns, for as long as the win is there.
        found = None
        for balls in range(len(moves) - 3, 9, -2):
            board = Board.after(moves[:balls])
            position = Position.of(board)
            engine = searcher(Budget(Stop(), nodes=MAX_NODES), tables)
            try:
                win_in = races.fastest_win(engine, position, max(lacking))
            except OutOfBudgetError:
                break
            if win_in is None:
                break
            is_open = position.safe_moves.bit_count() >= MIN_PEGS and balls <= most_balls(win_in)
            is_wanted = win_in in lacking and puzzle_id(board) not in known
            if is_open and is_wanted and needs_thought(moves[:balls], win_in, rng):
                found = win_in, moves[:balls]
        if found:
            rows.append(found)
            known.add(puzzle_id(Board.after(found[1])))
            rows.sort(key=lambda row: row[0])
            text = "\n".join([HEADER, *(f"{win_in}\t{pack(pegs)}" for win_in, pegs in rows)])
            path.write_text(text + "\n", encoding="ascii")


def _lacking(counts: Counter[int]) -> set[int]:
    return {floor.win_in for floor in FLOORS if floor.win_in and counts[floor.win_in] < WANTED}


if __name__ == "__main__":
    main()
