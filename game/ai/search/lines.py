"""The line of play that a search expects, read back from its table."""

from game.ai.search.memory import Tables
from game.ai.search.position import Position
from game.ai.search.reference.estimates import Estimates, position_key
from game.ai.search.reference.search import FORCING_LENGTH
from game.ai.search.reference.tactics import attacks_of, forcing_win
from game.engine.geometry import cells_of


def expected_line(position: Position, cell: int, tables: Tables) -> list[int]:
    """The pegs from `cell` on, until the game or the table's knowledge ends."""
    table, cells = Estimates(tables.estimates), [cell]
    while not position.winning_moves >> cells[-1] & 1:
        position = position.play(cells[-1])
        if (reply := _expected_cell(position, table)) is None:
            break
        cells.append(reply)
    return [cell % 16 for cell in cells]


def _expected_cell(position: Position, table: Estimates) -> int | None:
    moves = position.safe_moves
    if position.winning_moves or moves.bit_count() < 2:
        blocks = position.playable & position.your_threats
        return next(cells_of(position.winning_moves or moves or blocks or position.playable), None)
    if win := forcing_win(position, attacks_of(position).forcing & moves, FORCING_LENGTH):
        return win[1]
    known = table.probe(position_key(position))
    return known.cell if known and moves >> known.cell & 1 else None
