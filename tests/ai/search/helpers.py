from functools import cache
from pathlib import Path
from random import Random

from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.ai.search.memory import fresh_tables
from game.ai.search.position import Position
from game.engine import Board, parse_moves
from game.engine.geometry import cells_of
from tests.ai.search.reference import Reference


def board_after(text):
    return Board.after(parse_moves(text))


def reference(budget=None, table_bytes=1 << 16):
    return Reference(budget or Budget(Stop()), fresh_tables(table_bytes, table_bytes))


def quiet_boards(seed, count, ball_counts):
    """Random positions, reached by safe moves, in which the side to move has a choice."""
    rng, found = Random(seed), []
    while len(found) < count:
        position, balls = Position(), rng.choice(ball_counts)
        while position.balls < balls and position.safe_moves:
            # Random moves make so many threats that few games would last; the best of two do.
            cells = rng.choices(list(cells_of(position.safe_moves)), k=2)
            position = min(map(position.play, cells), key=lambda p: p.your_threats.bit_count())
        if position.safe_moves.bit_count() > 1:
            found.append(Board(*position.sides))
    return found


def solved_lines():
    lines = (Path(__file__).parents[2] / "data" / "solved.tsv").read_text().splitlines()
    return [line.split("\t") for line in lines[1:]]


@cache
def solved_rows():
    """Board and result of each row of solved.tsv, the fullest boards first."""
    rows = [(board_after(row[3]), row[1]) for row in solved_lines()]
    return sorted(rows, key=lambda row: -row[0].ball_count)


@cache
def minimax(board):
    """1, 0 or -1 for the side to move, from nothing but the rules."""
    if board.is_over:
        return 0 if board.winner is None else -1
    best = -1
    for peg in board.legal_pegs:
        best = max(best, -minimax(board.drop(peg)))
        if best == 1:
            break
    return best


def winning_by_rules(board, moves):
    """The pegs that win within so many own moves, from nothing but the rules."""

    def wins(after):
        if after.is_over or moves == 1:
            return after.winner is not None
        replies = map(after.drop, after.legal_pegs)
        return all(winning_by_rules(later, moves - 1) for later in replies)

    return [peg for peg in board.legal_pegs if wins(board.drop(peg))]
