"""Add a calendar of two years to assets/daily.txt: a week a line, with longer wins towards Sunday.

    python build/run.py make.daily FIRST_DATE [--seed N]

The calendars that are there stay, because every release must show the same puzzle on a date. If too
few puzzles are worth a day, more are found in games and added to assets/puzzles.tsv.
"""

import argparse
from collections import Counter
from contextlib import suppress
from datetime import date
from itertools import islice
from random import Random

from game.ai.brain import Stop
from game.ai.search import races
from game.ai.search.budget import OutOfBudgetError
from game.ai.search.position import Position
from game.arcade.rules.daily import puzzle_of
from game.coach.rules.effort import Effort
from game.coach.rules.guessing import candidates
from game.coach.rules.moves import DECISIVE, Motif, Pegs, describe
from game.coach.rules.proving import win_puzzle, work_out
from game.coach.rules.puzzles import Puzzle, main_line
from game.engine import Board
from game.resources import asset
from make.puzzles import MAX_NODES, MAX_STEPS, Collection, games

WEEKS = 104
WIN_IN = (2, 2, 3, 3, 4, 4, 5)  # from Monday
MIN_CANDIDATES = 8
MAX_BALLS = 47
FRESH_DAYS = 90  # what was shown so shortly before the first date comes last


def is_worth_a_day(puzzle: Puzzle) -> bool:
    """One solution among many, and a decisive ball after threes and at most one quiet one."""
    if len(puzzle.moves) > MAX_BALLS or len(puzzle.solutions) > 1:
        return False
    if puzzle.win_in not in WIN_IN or candidates(puzzle) < MIN_CANDIDATES:
        return False
    *leading, decisive, _four = (it.motif for it in main_line(puzzle.board, puzzle.course)[::2])
    quiet = [motif for motif in leading if motif is not Motif.THREAT]
    return decisive in DECISIVE and quiet in ([], [Motif.QUIET], [Motif.BUILDS])


def found_in(game: Pegs, lengths: set[int], effort: Effort) -> Puzzle | None:
    """The first position of the game that is worth a day, and a win of one of these lengths."""
    for balls in range(10, min(len(game), MAX_BALLS)):
        board = Board.after(game[:balls])
        position, engine = Position.of(board), effort.engine(MAX_NODES)
        if position.safe_moves.bit_count() < MIN_CANDIDATES or not _has_two_threes(board):
            continue
        with suppress(OutOfBudgetError):
            win_in = races.fastest_win(engine, position, max(lengths))
            if win_in in lengths and len(races.winning_cells(engine, position, win_in)) == 1:
                course = dict(islice(work_out(engine, board, win_in), MAX_STEPS + 1))
                if len(course) <= MAX_STEPS and is_worth_a_day(
                    it := win_puzzle(game[:balls], course)
                ):
                    return it
    return None


def _has_two_threes(board: Board) -> bool:
    """Whether two moves or more are forcing. With only one, the puzzle would give itself away."""
    forcing = (Motif.THREAT, *DECISIVE)
    return sum(describe(board, peg).motif in forcing for peg in board.legal_pegs) > 1


def worthy_puzzles(rng: Random) -> list[Puzzle]:
    collection, effort = Collection(), Effort(Stop(), megabytes=4)
    worthy = list(filter(is_worth_a_day, collection.puzzles.values()))
    for game in games(rng):
        lacking = Counter(WIN_IN * WEEKS) - Counter(puzzle.win_in for puzzle in worthy)
        if not lacking:
            break
        puzzle = found_in(game, set(lacking), effort)
        if puzzle and puzzle.id not in collection.puzzles:
            worthy.append(collection.puzzles.setdefault(puzzle.id, puzzle))
            collection.save(asset("puzzles.tsv"))
    return worthy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=date.fromisoformat)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, first = Random(args.seed), args.first.toordinal()
    recent = {puzzle_of(first - back).id for back in range(1, FRESH_DAYS + 1)}
    pile = worthy_puzzles(rng)
    rng.shuffle(pile)
    pile.sort(key=lambda puzzle: puzzle.id in recent)
    ids = {n: iter([puzzle.id for puzzle in pile if puzzle.win_in == n]) for n in WIN_IN}
    week = [WIN_IN[(args.first.weekday() + day) % 7] for day in range(7)]
    with asset("daily.txt").open("a", encoding="ascii", newline="\n") as file:
        print("from", args.first, file=file)
        for _week in range(WEEKS):
            print(*(next(ids[n]) for n in week), file=file)


if __name__ == "__main__":
    main()
