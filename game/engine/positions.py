"""A position as text, and whether a game could lead to it.

Four rows from front to back are set apart by `/`, and a row's pegs by commas. A peg is its balls
from the bottom: `x` for the side that began, `o` for the other. After `a1 a1 d4` the position is
`xo,,,/,,,/,,,/,,,x`.
"""

from collections.abc import Iterator

from game.engine.board import Board, Side
from game.engine.geometry import PEG_A1, PEGS, cells_of, has_line
from game.engine.names import excerpt
from game.engine.notation import peg_name
from game.errors import InputError
from game.i18n import _

_MAX_LENGTH = 1000
_MAX_TRIES = 50_000  # in the search for an order of moves


def format_position(board: Board) -> str:
    pegs = [
        "".join("xo"[board.second >> cell & 1] for cell in cells_of(board.occupied & PEG_A1 << peg))
        for peg in PEGS
    ]
    return "/".join(",".join(pegs[start : start + 4]) for start in range(0, 16, 4))


def parse_position(text: str) -> Board:
    """Letter case, spaces and quotes around it do not matter. Raises InputError."""
    if len(text) > _MAX_LENGTH:
        raise InputError(_("a position may have at most 1,000 characters"))
    rows = "".join(text.split()).strip("\"'").lower().split("/")
    if len(rows) != 4:
        message = _("a position has 4 rows set apart by '/', and this has {count}")
        raise InputError(message.format(count=len(rows)))
    balls = {"x": 0, "o": 0}
    for row, pegs in enumerate(row.split(",") for row in rows):
        if len(pegs) != 4:
            message = _("a row has 4 pegs set apart by commas, and row {row} has {count}")
            raise InputError(message.format(row=row + 1, count=len(pegs)))
        for peg, letters in enumerate(pegs, 4 * row):
            if len(letters) > 4 or letters.strip("xo"):
                message = _("peg {peg}, '{word}': a peg holds up to 4 balls, each x or o")
                raise InputError(message.format(peg=peg_name(peg), word=excerpt(letters)))
            for layer, letter in enumerate(letters):
                balls[letter] |= 1 << 16 * layer + peg
    board = Board(balls["x"], balls["o"])
    if reason := impossibility(board):
        raise InputError(reason)
    return board


def impossibility(board: Board) -> str:
    """Why play cannot go on from these balls, or have ended with them; empty if it can."""
    first, second = board.first.bit_count(), board.second.bit_count()
    if first - second not in (0, 1):
        message = _(
            "the side that began has {first} of the balls and the other {second}; "
            "it must have as many, or one more"
        )
        return message.format(first=first, second=second)
    if has_line(board.balls(board.turn)):
        return _("a ball was played after a side had four in a line")
    return ""


def moves_to(board: Board) -> list[int] | None:
    """An order of moves that leads to the position. None if none is found."""
    seen: set[Board] = set()

    def order(board: Board) -> list[int] | None:
        if not board.occupied:
            return []
        for peg, before in _taking_back(board):
            if before not in seen and len(seen) < _MAX_TRIES:
                seen.add(before)
                if (pegs := order(before)) is not None:
                    return [*pegs, peg]
        return None

    return None if impossibility(board) else order(board)


def _taking_back(board: Board) -> Iterator[tuple[int, Board]]:
    """The moves that may have been the last. High balls first, as they uncover more to choose."""
    side = board.turn.other
    tops = board.balls(side) & ~(board.occupied >> 16)
    for cell in sorted(cells_of(tops), reverse=True):
        before = Board(board.first & ~(1 << cell), board.second & ~(1 << cell))
        if not has_line(before.balls(side)):
            yield cell % 16, before


def with_ball(board: Board, peg: int, side: Side) -> Board:
    """For setting a position up: one more ball, whoever's turn it is. A full peg stays as it is."""
    ball = board.playable & PEG_A1 << peg
    return (
        Board(board.first, board.second | ball) if side else Board(board.first | ball, board.second)
    )


def without_ball(board: Board, peg: int) -> Board:
    """With the peg's top ball taken off."""
    rest = ~(board.occupied & ~(board.occupied >> 16) & PEG_A1 << peg)
    return Board(board.first & rest, board.second & rest)
