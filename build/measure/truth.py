"""How far the search is from perfect play, on level positions that the solver has proven.

    python build/run.py measure.truth judge [FILE] [--against COMMAND] [--movetime MS ...]
    python build/run.py measure.truth grow [FILE] [--won N] [--balls N ...]

A row of FILE has the moves, every winning move, and the result for the side to move, which is a
win if it is left out. No network is trained on these positions.
"""

import argparse
import csv
import subprocess
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from tqdm import tqdm
from train.playouts import SCORES

from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.ai.search.position import Position
from game.ai.search.searcher import searcher
from game.ai.search.solving import settle
from game.engine import Board, format_moves, parse_moves, parse_peg
from game.engine.geometry import cells_of
from game.engine.symmetry import SYMMETRIES
from measure import DATA
from measure.engine import level_game, programs


class Truth(NamedTuple):
    moves: list[int]
    winning: list[int]
    result: str

    def image(self, symmetry: tuple[int, ...]) -> "Truth":
        moves, winning = ([symmetry[peg] for peg in pegs] for pegs in (self.moves, self.winning))
        return Truth(moves, winning, self.result)


def read(path: Path) -> list[Truth]:
    rows = csv.DictReader(path.read_text().splitlines(), delimiter="\t")
    return [
        Truth(
            list(parse_moves(row["moves"])),
            [parse_peg(word) for word in row["winning"].split()],
            row.get("result", "win"),
        )
        for row in rows
    ]


def prove(moves: list[int], hopeful: bool) -> Truth:
    position, core = Position.of(Board.after(moves)), searcher(Budget(Stop()))
    result, _cell = settle(position, core, hopeful)
    cells = cells_of(position.safe_moves if result == "win" else 0)
    winning = [cell % 16 for cell in cells if core.prove(position.play(cell), False) is None]
    return Truth(moves, sorted(winning), result)


def grow(args: argparse.Namespace) -> None:
    """Adds rows until there are enough won ones. A stopped run goes on."""
    if not args.file.exists():
        args.file.write_text("moves\twinning\tresult\n")
    rows = read(args.file)
    won, rng, balls = sum(row.result == "win" for row in rows), Random(len(rows)), cycle(args.balls)
    with tqdm(initial=won, total=args.won, disable=None) as progress:
        while won < args.won:
            moves, value = level_game(next(balls), rng)
            row = prove(moves, value > 0)
            with args.file.open("a") as file:
                print(
                    format_moves(moves), format_moves(row.winning), row.result, sep="\t", file=file
                )
            won += row.result == "win"
            progress.update(row.result == "win")


def answers(command: list[str], rows: list[Truth], movetime: int) -> Iterator[tuple[int, float]]:
    """The move that the program plays in each position, and the chance that it states last."""
    asked = "".join(f"position {format_moves(row.moves)}\ngo movetime {movetime}\n" for row in rows)
    chance = 0.5
    for line in subprocess.check_output(command, input=asked, text=True).splitlines():
        match line.split():
            case ["info", "depth", _, "chance", stated, *_]:
                chance = float(stated)
            case ["bestmove", peg]:
                yield parse_peg(peg), chance


def figures(command: list[str], rows: list[Truth], movetime: int, images: int) -> str:
    wrong, errors, for_first = [], [], []
    for symmetry in SYMMETRIES[:images]:  # a process for each, so that no proof is remembered
        asked = [row.image(symmetry) for row in rows]
        for row, (peg, chance) in zip(asked, answers(command, asked, movetime), strict=True):
            errors.append(chance - SCORES[row.result])
            for_first.append(-errors[-1] if len(row.moves) % 2 else errors[-1])
            if row.result == "win":
                wrong.append(peg not in row.winning)
    return (
        f"{sum(wrong)} of {len(wrong)} moves throw a win away ({mean(wrong):.1%}); "
        f"the chances' mean squared error is {mean(error**2 for error in errors):.4f}, "
        f"and they are {mean(for_first):+.1%} off for the first player"
    )


def judge(args: argparse.Namespace) -> None:
    commands, rows = programs(args), read(args.file)
    for movetime in args.movetime:
        for name, command in commands.items():
            print(f"{movetime} ms, {name}: {figures(command, rows, movetime, args.images)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("judge", "grow"))
    parser.add_argument("file", nargs="?", type=Path, default=DATA / "truth.tsv")
    parser.add_argument("--against", metavar="COMMAND")
    parser.add_argument("--cpu-time", action="store_true", help="see measure.engine")
    parser.add_argument("--movetime", type=int, nargs="+", default=[5, 20])
    parser.add_argument("--images", type=int, default=1, help="how many mirror images, up to 8")
    parser.add_argument("--won", type=int, default=500)
    parser.add_argument("--balls", type=int, nargs="+", default=[27, 28])
    args = parser.parse_args()
    (judge if args.what == "judge" else grow)(args)


if __name__ == "__main__":
    main()
