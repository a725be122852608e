"""Fill up assets/puzzles.tsv from games between the game's own opponents.

    python build/run.py make.puzzles [--seed N]

The puzzles that are there stay, because players' progress names them. So a stopped run loses
nothing; go on with another seed.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

from tqdm import tqdm

from game.ai.arena import play_out, random_opening
from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.ai.search import races
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import MEGABYTE, fresh_tables
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.ai.search.values import WIN
from game.coach.rules.moves import Pegs
from game.coach.rules.proving import defence_puzzle, win_puzzle, work_out
from game.coach.rules.puzzles import Puzzle, PuzzleKind, all_puzzles
from game.engine import Board
from game.resources import asset

PLAYERS = ("amateur", "classic2", "hard", "expert", "expert", "expert", "master")
WANTED = {PuzzleKind.WIN: 2291, PuzzleKind.DEFENCE: 300}
# The most of one length and main theme, so that the common ones leave room for the rare.
MOST = {1: 30, 2: 70, 3: 70, 4: 55, 5: 40, 6: 25, 7: 15}
MOST_BLOCKS = 50  # defences that only block a three
MAX_SOLUTIONS = 2
MAX_STEPS = 40
MAX_NODES = 120_000  # so that all of them can be proven again quickly
MIN_PEGS = 4
APART = 9  # balls between two puzzles from one game, which would be much alike otherwise
PROVABLE_FROM = 30  # balls
HEADER = "id\tkind\trating\twin_in\tthemes\tmoves\tcourse"


class Collection:
    def __init__(self) -> None:
        self.puzzles = {puzzle.id: puzzle for puzzle in all_puzzles()}
        self._counts = Counter(map(self._group, self.puzzles.values()))
        self._tables = fresh_tables(MEGABYTE, 4 * MEGABYTE)

    @staticmethod
    def _group(puzzle: Puzzle) -> tuple[int, str]:
        is_block = Position.of(puzzle.board).safe_moves.bit_count() == 1
        return puzzle.win_in, "block" if is_block else puzzle.theme

    def lacking(self, kind: PuzzleKind) -> int:
        return max(0, WANTED[kind] - sum(p.kind is kind for p in self.puzzles.values()))

    def add_from(self, moves: Pegs, rng: Random) -> None:
        for kind in filter(self.lacking, WANTED):
            taken: list[int] = []
            for balls in rng.sample(range(6, len(moves)), len(moves) - 6):
                if all(abs(balls - other) >= APART for other in taken):
                    taken += [balls] * self._add(kind, moves[:balls])

    def _add(self, kind: PuzzleKind, moves: Pegs) -> bool:
        position, puzzle = Position.of(Board.after(moves)), None
        if position.playable.bit_count() >= MIN_PEGS:
            with suppress(OutOfBudgetError):
                find = self._win if kind is PuzzleKind.WIN else self._defence
                puzzle = find(moves, position)
        if puzzle is None or puzzle.id in self.puzzles:
            return False
        group = self._group(puzzle)
        if puzzle.win_in and self._counts[group] >= MOST[puzzle.win_in]:
            return False
        self.puzzles[puzzle.id] = puzzle
        self._counts[group] += 1
        return True

    def _win(self, moves: Pegs, position: Position) -> Puzzle | None:
        if position.safe_moves.bit_count() == 1:
            return None
        root = Root(position)
        root.deepen(searcher(Budget(Stop(), nodes=600), self._tables))
        # The search's win need not be the fastest, but it mostly is.
        guess = (WIN - root.value - position.balls + 1) // 2
        if guess not in MOST:
            return None
        engine = searcher(Budget(Stop(), nodes=MAX_NODES), self._tables)
        win_in = races.fastest_win(engine, position, guess)
        if win_in is None or len(races.winning_cells(engine, position, win_in)) > MAX_SOLUTIONS:
            return None
        course = dict(islice(work_out(engine, Board.after(moves), win_in), MAX_STEPS + 1))
        return win_puzzle(moves, course) if len(course) <= MAX_STEPS else None

    def _defence(self, moves: Pegs, position: Position) -> Puzzle | None:
        enough_blocks = self._counts[0, "block"] >= MOST_BLOCKS
        if len(moves) < PROVABLE_FROM or (position.safe_moves.bit_count() == 1 and enough_blocks):
            return None
        return defence_puzzle(searcher(Budget(Stop(), nodes=MAX_NODES), self._tables), moves)

    def save(self, path: Path) -> None:
        ordered = sorted(self.puzzles.values(), key=lambda p: (not p.win_in, p.win_in))
        path.write_text("\n".join([HEADER, *map(Puzzle.row, ordered), ""]), encoding="ascii")


def games(rng: Random) -> Iterator[Pegs]:
    while True:
        brains = [find_opponent(rng.choice(PLAYERS)).brain() for _side in range(2)]
        yield tuple(play_out(brains, random_opening(2, rng), rng))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=asset("puzzles.tsv"))
    args = parser.parse_args()
    collection, rng = Collection(), Random(args.seed)
    with tqdm(total=sum(WANTED.values()), unit="puzzle", disable=None) as bar:
        for moves in games(rng):
            collection.add_from(moves, rng)
            collection.save(args.out)
            bar.update(len(collection.puzzles) - bar.n)
            if not any(map(collection.lacking, WANTED)):
                return


if __name__ == "__main__":
    main()
