"""Conditional moves: "if you play b3, I play b3; if then c2, I play d1"."""

from collections.abc import Sequence

from game.engine import Board, Side, peg_name
from game.engine.geometry import PEGS, has_line
from game.errors import InputError
from game.i18n import _

MAX_LINES = 16
MAX_STEPS = 31  # pairs in a line; no game has room for more

# Pegs in the order of play: condition, reply, condition, reply. A condition of None is any move.
ConditionalLine = tuple[int | None, ...]


def answer(
    lines: Sequence[ConditionalLine], played: int, board: Board
) -> tuple[int | None, tuple[ConditionalLine, ...]]:
    """The reply that `played`, which led to `board`, calls for, and the lines still open then."""
    legal = board.legal_pegs
    matching = [line for line in lines if line[0] in (None, played) and line[1] in legal]
    if not matching:
        return None, ()
    reply = matching[0][1]
    return reply, tuple(line[2:] for line in matching if line[1] == reply and line[2:])


def line_cells(board: Board, line: Sequence[int | None]) -> list[int | None]:
    """Where the balls of a line, whole or begun, would land; None for "any move".

    `board` is the position after the move that carries the line. Raises InputError if the line
    can never be played.
    """
    balls = [board.first, board.second]
    cells: list[int | None] = []
    for index, peg in enumerate(line):
        ply = board.ball_count + index
        if ply >= 64 or any(map(has_line, balls)):
            raise InputError(_("the game is already over"))
        if peg is None and index % 2 == 0:
            cells.append(None)
            continue
        if peg is None or peg not in PEGS:
            raise InputError(_("a reply must name a peg"))
        cell = Board(*balls).landing(peg)
        if cell is None:
            raise InputError(_("that peg is full"))
        balls[Side(ply % 2)] |= 1 << cell
        cells.append(cell)
    return cells


def check_lines(board: Board, lines: Sequence[ConditionalLine]) -> None:
    """Raise InputError unless the move that led to `board` can carry these lines."""
    if len(lines) > MAX_LINES:
        raise InputError(_("a move can carry at most 16 conditional lines"))
    for line in lines:
        if not line or len(line) % 2:
            raise InputError(_("a conditional line must end with your reply"))
        line_cells(board, line)


def format_line(line: ConditionalLine) -> str:
    """As on the wire: `b3:b3,*:d1`."""
    names = ["*" if peg is None else peg_name(peg) for peg in line]
    return ",".join(":".join(names[index : index + 2]) for index in range(0, len(names), 2))
