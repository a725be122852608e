"""Remake assets/engine/book.txt by best-first expansion from the engine's own searches.

    python build/run.py train.book

The position most likely to arise is searched next, and its value replaces the estimate of the move
that led to it. Then the main lines are played out, and the results correct the values along them.
Each search and game is kept in a work file, so a stopped run goes on, and more can be added.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random

from bundle import SCRATCH
from tqdm import trange

from game.ai.brain import Stop
from game.ai.search.book import MAX_BALLS, book_key, format_values, parse_values
from game.ai.search.budget import Budget
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.ai.search.values import DECIDED, PLY, WIN
from game.engine import Board
from game.engine.geometry import cells_of
from game.engine.symmetry import canonical
from game.resources import asset

from .playouts import Results, play_out

POSITIONS = 3000
NODES = 2_000_000  # for the best move; valuing the others takes about as many again
GAMES, GAME_NODES = 3000, 8000
GAMES_A_ROUND = 50  # After so many, the main lines are chosen anew.
LISTED = 60  # a move further behind the best than this gets no value
TEMPERATURE = 20  # a move this far behind is expected 1/e times as often
STRAYING = 0.12  # how often a player is expected to choose any peg at all

Values = dict[int, int]  # by peg, for the side to move


@cache
def after(board: Board, peg: int) -> Board:
    return canonical(board.drop(peg))[0]


def search(board: Board, nodes: int) -> Values:
    position = Position.of(board)
    cells = cells_of(position.safe_moves or position.playable)
    distinct = {after(board, cell % 16): cell for cell in cells}.values()
    root = Root(position, among=position.winning_moves or sum(1 << cell for cell in distinct))
    root.deepen(searcher(Budget(Stop(), nodes=nodes)))
    if root.is_decided:
        return {root.cell % 16: root.value}
    engine, bar, depth = searcher(Budget(Stop())), root.value - LISTED, root.depth - 2 * PLY
    values = {root.cell % 16: root.value}
    for cell in set(distinct) - {root.cell}:
        reply = position.play(cell)
        if -engine.search(reply, depth, -bar, 1 - bar) >= bar:
            # The root's deeper search has preferred its own move.
            values[cell % 16] = min(root.value, -engine.search(reply, depth, -WIN, 1 - bar))
    return values


def backed_up(searched: dict[Board, Values], results: Results) -> dict[Board, Values]:
    """Negamax: a move into a searched position takes that position's value, as games correct it."""
    book: dict[Board, Values] = {}
    for board in sorted(searched, key=lambda board: -board.ball_count):
        later = {peg: book[b] for peg in board.legal_pegs if (b := after(board, peg)) in book}
        values = searched[board] | {peg: -max(v.values()) for peg, v in later.items()}
        book[board] = {peg: results.correct(after(board, peg), v) for peg, v in values.items()}
    return book


def main_line(book: dict[Board, Values], rng: Random) -> list[int]:
    """Good moves by chance, until the book ends. Each is a peg of the canonical position."""
    board, pegs = Board(), []
    while values := book.get(board):
        distinct = list({after(board, peg): peg for peg in values}.values())
        best = max(values.values())
        odds = [math.exp((values[peg] - best) / TEMPERATURE) for peg in distinct]
        pegs += rng.choices(distinct, odds)
        board = after(board, pegs[-1])
    return pegs


def boards_along(pegs: Iterable[int]) -> list[Board]:
    return list(accumulate(pegs, after, initial=Board()))


def play_main_lines(searched: dict[Board, Values], work: Path, games: int, nodes: int) -> Results:
    results = Results()
    for row in work.read_text().splitlines():
        points, moves = row.split(maxsplit=1)
        results.add(boards_along(map(int, moves.split())), float(points))
    book, done = backed_up(searched, results), results.games[Board()]
    for number in trange(done, games, disable=None):
        pegs = main_line(book, rng := Random(number))
        boards = boards_along(pegs)
        results.add(boards, score := play_out(boards[-1], nodes, rng))
        with work.open("a") as file:
            print(score, *pegs, file=file)
        if number % GAMES_A_ROUND == 0:
            book = backed_up(searched, results)
    return results


def likeliest_unsearched(book: dict[Board, Values]) -> Board:
    chances = defaultdict(float, {Board(): 1.0})
    for board in sorted(book, key=lambda board: board.ball_count):
        chance, best = chances.pop(board, 0.0), max(book[board].values())
        if board.ball_count >= MAX_BALLS or abs(best) >= DECIDED:
            continue
        odds = {
            after(board, peg): math.exp((value - best) / TEMPERATURE)
            for peg, value in book[board].items()
        }
        for later, share in odds.items():
            chances[later] += chance * (1 - STRAYING) * share / sum(odds.values())
        for peg in board.legal_pegs:
            chances[after(board, peg)] += chance * STRAYING / len(board.legal_pegs)
    return max(chances, key=chances.__getitem__)


def read(path: Path) -> dict[Board, Values]:
    rows = (line.split(": ") for line in path.read_text().splitlines())
    return {Board(*(int(n, 16) for n in key.split())): parse_values(text) for key, text in rows}


def line(board: Board, values: Values) -> str:
    return f"{book_key(board)}: {format_values(values)}\n"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=SCRATCH / "book-searches.txt")
    parser.add_argument("--out", type=Path, default=asset("engine/book.txt"))
    parser.add_argument("--positions", type=int, default=POSITIONS)
    parser.add_argument("--nodes", type=int, default=NODES)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--game-nodes", type=int, default=GAME_NODES)
    args = parser.parse_args(arguments)
    args.work.parent.mkdir(parents=True, exist_ok=True)
    args.work.touch()
    searched = read(args.work)
    for _ in trange(len(searched), args.positions, disable=None):
        board = likeliest_unsearched(backed_up(searched, Results()))
        searched[board] = search(board, args.nodes)
        with args.work.open("a") as work:
            work.write(line(board, searched[board]))
    (games := args.work.with_suffix(".games")).touch()
    book = backed_up(searched, play_main_lines(searched, games, args.games, args.game_nodes))
    boards = sorted(book, key=lambda board: (board.ball_count, board.first, board.second))
    args.out.write_text("".join(line(board, book[board]) for board in boards))


if __name__ == "__main__":
    main()
