"""Remake assets/puzzles.json from games between the game's own opponents.

    python build/run.py make.puzzles

What it has found is kept in a work file, so a stopped run goes on. It needs the compiled core.
"""

import argparse
import json
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

from tqdm import tqdm

from game.ai.arena import BuiltIn, play_out
from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.ai.search import races
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import MEGABYTE, fresh_tables
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.ai.search.values import WIN
from game.coach.proving import main_line, theme_of, work_out
from game.coach.puzzles import MAX_WIN_IN, THEMES, ZUGZWANG, Puzzle
from game.engine import Board
from game.resources import asset

PLAYERS = ("classic2", "classic5", "hard", "expert", "expert", "master")
EACH = 5  # puzzles of one length and theme
MAX_SOLUTIONS = 2
MAX_STEPS = 40
MAX_NODES = 1_500_000  # so that all of them can be proven again in a minute
MAX_GAMES = 800

GameStore = Counter[tuple[int, str]]
WANTED = GameStore({(n, theme): EACH for n in range(1, MAX_WIN_IN + 1) for theme in THEMES})
del WANTED[1, ZUGZWANG]


def play(rng: Random) -> list[int]:
    players = [BuiltIn(find_opponent(rng.choice(PLAYERS)).brain(), rng, timed=False) for _ in "ab"]
    return play_out(players, [], 0)


def puzzle_at(moves: list[int], wanted: GameStore) -> Puzzle | None:
    board = Board.after(moves)
    position = Position.of(board)
    if position.playable.bit_count() < 4 or position.safe_moves.bit_count() == 1:
        return None  # too little to choose from
    root, tables = Root(position), fresh_tables(MEGABYTE // 16, MEGABYTE)
    root.deepen(searcher(Budget(Stop(), nodes=3000), tables))
    # The search's win need not be the fastest, but it mostly is.
    guess = (WIN - root.value - position.balls + 1) // 2
    if not any(win_in == guess for win_in, _theme in wanted):
        return None
    engine = searcher(Budget(Stop(), nodes=MAX_NODES), tables)
    with suppress(OutOfBudgetError):
        win_in = races.fastest_win(engine, position, guess)
        if win_in is None or len(races.winning_cells(engine, position, win_in)) > MAX_SOLUTIONS:
            return None
        course = dict(islice(work_out(engine, moves, win_in), MAX_STEPS + 1))
        if len(course) <= MAX_STEPS:
            return Puzzle(tuple(moves), win_in, theme_of(main_line(board, course)), course)
    return None


def puzzle_from_game(number: int, found: dict[str, Puzzle], wanted: GameStore) -> Puzzle | None:
    """At most one, since two from the same game would be much alike."""
    rng = Random(number)
    moves = play(rng)
    for balls in rng.sample(range(6, len(moves)), len(moves) - 6):
        puzzle = puzzle_at(moves[:balls], wanted)
        if puzzle and wanted[puzzle.win_in, puzzle.theme] and puzzle.id not in found:
            return puzzle
    return None


def difficulty(puzzle: Puzzle) -> tuple[int, int, int]:
    """Length first. Then moves that threaten nothing yet, which are the hard ones to see."""
    replies = map(Position.of, main_line(puzzle.board, puzzle.course)[1:-1:2])
    quiet = sum(not position.playable & position.your_threats for position in replies)
    return puzzle.win_in, quiet, len(puzzle.moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path(".scratch/puzzles.jsonl"))
    parser.add_argument("--out", type=Path, default=asset("puzzles.json"))
    args = parser.parse_args()
    args.work.parent.mkdir(parents=True, exist_ok=True)
    args.work.touch()
    records = [json.loads(line) for line in args.work.read_text().splitlines()]
    found = {puzzle.id: puzzle for puzzle in map(Puzzle.from_record, records)}
    wanted = WANTED - GameStore((puzzle.win_in, puzzle.theme) for puzzle in found.values())
    with tqdm(total=WANTED.total(), initial=len(found), unit="puzzle", disable=None) as bar:
        for number in range(records[-1]["game"] + 1 if records else 0, MAX_GAMES):
            if wanted and (puzzle := puzzle_from_game(number, found, wanted)):
                found[puzzle.id] = puzzle
                wanted -= GameStore([(puzzle.win_in, puzzle.theme)])
                with args.work.open("a") as work:
                    print(json.dumps(puzzle.record() | {"game": number}), file=work)
                bar.update()
    lines = [json.dumps(puzzle.record()) for puzzle in sorted(found.values(), key=difficulty)]
    args.out.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
