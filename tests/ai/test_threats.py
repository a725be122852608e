from functools import cache
from itertools import product

import pytest

from game.ai.threats import COUNT_FROM, open_lines, threat_map, warnings
from game.engine import Side
from game.engine.geometry import CELLS, cells_of, coordinates
from tests.ai.search.helpers import quiet_boards
from tests.games import random_boards


def lines_by_walking(cell):
    """Independent of the engine's tables: walk from the cell in all 13 directions."""
    for direction in (d for d in product((-1, 0, 1), repeat=3) if d > (0, 0, 0)):
        spots = [
            [c + k * d for c, d in zip(coordinates(cell), direction, strict=True)]
            for k in range(-3, 4)
        ]
        inside = {x + 4 * y + 16 * z for x, y, z in spots if min(x, y, z) >= 0 and max(x, y, z) < 4}
        if len(inside) == 4:
            yield inside


LINES_AT = [list(lines_by_walking(cell)) for cell in CELLS]


def test_the_lens_matches_a_brute_force_count():
    for board, side in product(random_boards(11, 60), Side):
        others = set(cells_of(board.balls(side.other)))
        for cell in CELLS:
            expected = sorted(sorted(line) for line in LINES_AT[cell] if not line & others)
            assert sorted(list(line.cells) for line in open_lines(board, cell, side)) == expected


def test_the_warnings_match_a_brute_force_count():
    seen = [0, 0, 0]
    for board in random_boards(12, 200):
        own, others = (set(cells_of(board.balls(side))) for side in (board.turn, board.turn.other))
        expected = [0, 0, 0]
        for cell in map(board.landing, board.legal_pegs):
            for kind, (balls, spot) in enumerate(
                [(own, cell), (others, cell), (others, cell + 16)]
            ):
                if spot < 64 and any(line - {spot} <= balls for line in LINES_AT[spot]):
                    expected[kind] |= 1 << cell
                    seen[kind] += 1
                    break
        assert list(warnings(board)) == expected
    assert min(seen) > 15


def winning_cells(board, side):
    own, free = set(cells_of(board.balls(side))), set(CELLS) - set(cells_of(board.occupied))
    return {cell for cell in free if any(line - {cell} <= own for line in LINES_AT[cell])}


def test_the_threat_map_matches_a_brute_force_count():
    stacked = 0
    for board in random_boards(13, 150):
        cells = {side: winning_cells(board, side) for side in Side}
        threats = threat_map(board).threats
        assert {(t.side, t.cell) for t in threats} == {(s, c) for s in Side for c in cells[s]}
        for cell, side, lines, playable, is_stacked in threats:
            own = {cell, *cells_of(board.balls(side))}
            expected = sorted(sorted(line) for line in LINES_AT[cell] if line <= own)
            assert sorted(list(line.cells) for line in lines) == expected
            assert playable == (board.landing(cell % 16) == cell)
            assert is_stacked == bool({cell - 16, cell + 16} & cells[side])
            stacked += is_stacked
    assert stacked > 10


def loser_if_no_threat_is_added(board):
    cells = {side: winning_cells(board, side) for side in Side}

    @cache
    def result(tops, side):
        if cells[side] & tops:
            return 1
        later = (tops - {cell} | {cell + 16} & set(CELLS) for cell in tops)
        return max((-result(after, side.other) for after in later), default=0)

    outcome = result(frozenset(cells_of(board.playable)), board.turn)
    return [None, board.turn.other, board.turn][outcome]


@pytest.mark.slow
def test_the_countdown_matches_playing_every_order_of_moves():
    losers = set()
    for board in quiet_boards(14, 120, range(50, 60)):
        threats = winning_cells(board, Side.FIRST) | winning_cells(board, Side.SECOND)
        spare = {
            cell
            for cell in set(CELLS) - set(cells_of(board.occupied))
            if not threats & set(range(cell % 16, cell + 17, 16))
        }
        countdown = threat_map(board).countdown
        if not threats or threats & set(cells_of(board.playable)) or len(spare) > COUNT_FROM:
            assert countdown is None
            continue
        assert set(cells_of(countdown.spare)) == spare
        assert countdown.runs_out is loser_if_no_threat_is_added(board)
        losers.add(countdown.runs_out)
    assert losers >= set(Side)
