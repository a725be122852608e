"""Fastest wins and longest defences, exactly. Moves are counted for the winner alone."""

from collections.abc import Iterator

from game.ai.search.position import Position
from game.ai.search.searcher import Searcher
from game.engine.geometry import cells_of


def wins_within(core: Searcher, position: Position, moves: int) -> bool:
    if position.winning_moves:
        return moves >= 1
    return core.wins_within(position, moves)


def fastest_win(core: Searcher, position: Position, most: int) -> int | None:
    """The fewest moves in which the side to move forces a win, unless those are over `most`."""
    return next((n for n in range(1, most + 1) if wins_within(core, position, n)), None)


def winning_cells(core: Searcher, position: Position, moves: int) -> list[int]:
    """Every move that begins a win in at most so many."""
    return sorted(each_winning_cell(core, position, moves))


def each_winning_cell(core: Searcher, position: Position, moves: int) -> Iterator[int]:
    if moves >= 1:
        yield from cells_of(position.winning_moves)
    for cell in cells_of(position.safe_moves & ~position.winning_moves if moves > 1 else 0):
        after = position.play(cell)
        replies = (after.play(reply) for reply in cells_of(after.safe_moves))
        if after.playable and all(wins_within(core, later, moves - 1) for later in replies):
            yield cell


def toughest_cells(core: Searcher, position: Position, most: int) -> list[int]:
    """The moves that put off a loss longest, looking `most` moves of the opponent ahead."""
    if position.winning_moves:
        return list(cells_of(position.winning_moves))
    # When all lose at once, it still looks better to block.
    left = list(
        cells_of(
            position.safe_moves or position.playable & position.your_threats or position.playable
        )
    )
    for moves in range(2, most + 1):
        if len(left) == 1:
            break
        holding = [cell for cell in left if not wins_within(core, position.play(cell), moves)]
        if not holding:
            break
        left = holding
    return left
