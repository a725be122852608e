"""The line of play that a search expects, read back from its table."""

from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.ai.search.memory import Tables
from game.ai.search.position import Position
from game.ai.search.searcher import searcher
from game.engine.geometry import ALL_CELLS, cells_of


def expected_line(position: Position, cell: int, tables: Tables) -> list[int]:
    """The pegs from `cell` on, until the game or the table's knowledge ends."""
    cells = [cell]
    while not position.winning_moves >> cells[-1] & 1:
        position = position.play(cells[-1])
        if (reply := _expected_cell(position, tables)) is None:
            break
        cells.append(reply)
    return [cell % 16 for cell in cells]


def _expected_cell(position: Position, tables: Tables) -> int | None:
    moves = position.safe_moves
    if position.winning_moves or moves.bit_count() < 2:
        blocks = position.playable & position.your_threats
        return next(cells_of(position.winning_moves or moves or blocks or position.playable), None)
    if (cell := searcher(Budget(Stop()), tables).forcing_cell(position)) is not None:
        return cell
    # core/estimates.h describes an entry's bits.
    key, entries = position_key(position), memoryview(tables.estimates).cast("Q")
    entry = entries[key % len(entries)]
    return entry & 63 if entry >> 34 == key >> 34 and moves >> (entry & 63) & 1 else None


def position_key(position: Position) -> int:
    """The hash under which the core keeps a position's estimate."""
    return scramble(scramble(position.mine) + position.yours)


def scramble(word: int) -> int:
    """Spreads every bit of a 64-bit word over all the others."""
    word &= ALL_CELLS
    word = (word ^ word >> 32) * 0x9E3779B97F4A7C15 & ALL_CELLS
    word = (word ^ word >> 29) * 0xBF58476D1CE4E5B9 & ALL_CELLS
    return word ^ word >> 32
