"""Remake assets/engine/book.txt by deep searches, the positions most likely to arise first.

    cd build && python -m train.book

Each search is kept in a work file, so a stopped run goes on, and more positions can be added.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from tqdm import trange

from game.ai.brain import Stop
from game.ai.search.book import MAX_BALLS, book_key
from game.ai.search.budget import Budget
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.ai.search.values import PLY
from game.engine import Board, format_moves, parse_peg
from game.engine.geometry import cells_of
from game.engine.symmetry import canonical
from game.resources import asset

POSITIONS = 80
NODES = 12_000_000  # more than the champion searches in its two seconds
MARGIN = 25  # moves this close to the best are played too: at most 2.5% of winning chance
STRAYING = 0.25  # how often a player is expected to choose any peg at all


def good_pegs(board: Board) -> list[int]:
    position = Position.of(board)
    images = {cell: canonical(board.drop(cell % 16))[0] for cell in cells_of(position.safe_moves)}
    distinct = {image: cell for cell, image in images.items()}.values()
    root = Root(position, among=sum(1 << cell for cell in distinct))
    root.deepen(searcher(Budget(Stop(), nodes=NODES)))
    if root.is_obvious:
        return [root.cell % 16]
    engine, bar, depth = searcher(Budget(Stop())), root.value - MARGIN, root.depth - 2 * PLY
    return sorted(
        cell % 16
        for cell in distinct
        if cell == root.cell or -engine.search(position.play(cell), depth, -bar, 1 - bar) >= bar
    )


def sequels(board: Board, good: list[int]) -> dict[Board, float]:
    """The positions after each move, with the chance of that move."""
    chances: defaultdict[Board, float] = defaultdict(float)
    for pegs, share in ((good, 1 - STRAYING), (board.legal_pegs, STRAYING)):
        for peg in pegs:
            chances[canonical(board.drop(peg))[0]] += share / len(pegs)
    return chances


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--work", type=Path, default=Path(__file__).parents[2] / ".scratch/book.txt"
    )
    parser.add_argument("--out", type=Path, default=asset("engine/book.txt"))
    parser.add_argument("--positions", type=int, default=POSITIONS)
    args = parser.parse_args()
    args.work.parent.mkdir(parents=True, exist_ok=True)
    args.work.touch()
    searched = dict(line.split(": ") for line in args.work.read_text().splitlines())
    waiting, book = {Board(): 1.0}, dict[Board, str]()
    for _ in trange(args.positions, disable=None):
        board = max(waiting, key=waiting.__getitem__)
        chance, key = waiting.pop(board), book_key(board)
        pegs = searched.get(key) or format_moves(good_pegs(board))
        book[board] = f"{key}: {pegs}\n"
        if key not in searched:
            with args.work.open("a") as work:
                work.write(book[board])
        for later, share in sequels(board, list(map(parse_peg, pegs.split()))).items():
            if later not in book and later.ball_count <= MAX_BALLS and not later.is_over:
                waiting[later] = waiting.get(later, 0) + chance * share
    args.out.write_text("".join(book[b] for b in sorted(book, key=lambda b: b.ball_count)))


if __name__ == "__main__":
    main()
