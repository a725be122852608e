from collections import Counter

import pytest

from game.engine import LINES, Board, InputError, LineKind, Side, cell_name, parse_moves
from game.engine.geometry import CELLS, LINES_THROUGH
from game.engine.perft import perft
from game.engine.symmetry import SYMMETRIES, canonical, transform
from tests.games import UP_A_PEG, finished_games, random_boards


def test_the_kinds_of_line_add_up_to_76():
    assert [Counter(line.kind for line in LINES)[kind] for kind in LineKind] == [
        16,
        16,
        16,
        8,
        8,
        8,
        4,
    ]


def test_perft_from_the_empty_cube():
    assert [perft(Board(), depth) for depth in range(7)] == [
        1,
        16,
        256,
        4096,
        65536,
        1048560,
        16775760,
    ]


def test_perft_agrees_with_playing_every_move_out():
    def count(board, depth):
        return sum(count(board.drop(peg), depth - 1) for peg in board.legal_pegs) if depth else 1

    for board in random_boards(1, 15):
        assert perft(board, 3) == count(board, 3)


def test_every_reference_game_ends_as_judged():
    lines = set()
    for game in finished_games():
        moves = parse_moves(game["moves"])
        board = Board.after(moves)
        assert board.is_over and not Board.after(moves[:-1]).is_over
        assert ("draw" if board.winner is None else board.winner.name.lower()) == game["result"]
        found = [set(map(cell_name, line.cells)) for line in board.winning_lines]
        assert found == ([] if game["result"] == "draw" else [set(game["line"].split())])
        lines.update(board.winning_lines)
    assert len(lines) == 76


def test_threats_match_a_count_over_the_lines():
    for board in random_boards(2, 100):
        for side in Side:
            expected = sum(
                1 << cell
                for cell in CELLS
                if not board.occupied >> cell & 1
                and any(
                    (line.mask & board.balls(side)).bit_count() == 3 for line in LINES_THROUGH[cell]
                )
            )
            assert board.threats(side) == expected


@pytest.mark.parametrize(
    ("moves", "peg", "reason"),
    [
        ("a1 a1 a1 a1", 0, "full"),
        (UP_A_PEG, 5, "over"),
        ("", 16, "no such peg"),
        ("", -1, "no such peg"),
    ],
)
def test_illegal_drops_say_why(moves, peg, reason):
    with pytest.raises(InputError, match=reason):
        Board.after(parse_moves(moves)).drop(peg)


def test_symmetries_keep_lines_and_share_one_canonical_board():
    masks = {line.mask for line in LINES}
    assert len(set(SYMMETRIES)) == 8
    for symmetry in SYMMETRIES:
        assert {transform(Board(mask), symmetry).first for mask in masks} == masks
    for board in random_boards(3, 10):
        assert len({canonical(transform(board, symmetry))[0] for symmetry in SYMMETRIES}) == 1
