import pytest
from measure.coach import analysis_faults

from game.ai.brain import Stop
from game.coach.rules.analysis import Analysis
from game.engine import Board, format_moves, peg_name
from tests.ai.search.helpers import board_after, minimax, quiet_boards, solved_rows

RESULTS = {1: "win", 0: "draw", -1: "loss"}


def analysed(board, **limits):
    analysis = Analysis(board)
    analysis.run(Stop(), **limits)
    return analysis


def test_every_move_of_an_ending_has_the_result_that_the_rules_give():
    seen = set()
    for board in quiet_boards(21, 12, range(54, 58)):
        moves = analysed(board).moves
        expected = {peg: RESULTS[-minimax(board.drop(peg))] for peg in board.legal_pegs}
        assert {worth.peg: worth.result for worth in moves} == expected
        assert analysis_faults(board, RESULTS[minimax(board)], 4) == []
        seen |= set(expected.values())
    assert seen == set(RESULTS.values())


@pytest.mark.slow
def test_solved_positions_with_their_lines_and_lengths():
    for board, result in [row for row in solved_rows() if row[0].ball_count >= 34][::8]:
        assert analysis_faults(board, result, 3) == []


def test_the_fastest_win_comes_first_and_the_fastest_loss_last():
    moves = analysed(board_after("a1 d4 a1 d4 a1 d4"), most=0).moves
    assert (peg_name(moves[0].peg), moves[0].win_in, moves[0].chance) == ("a1", 1, 1)
    assert (peg_name(moves[1].peg), moves[1].result) == ("d4", "unknown")
    assert (moves[-1].result, moves[-1].win_in) == ("loss", 1)
    assert format_moves(moves[-1].line).endswith("d4")


def test_every_peg_has_a_value_however_short_the_time_and_book_moves_are_marked():
    moves = analysed(Board(), seconds=1e-9).moves
    assert len(moves) == 16
    assert len({worth.chance for worth in moves}) > 1
    assert all(worth.result == "unknown" and 0 < worth.chance < 1 for worth in moves)
    assert {peg_name(worth.peg) for worth in moves if worth.in_book} == {"a1", "a4", "d1", "d4"}


def test_a_finished_game_has_no_moves():
    analysis = analysed(board_after("a1 d4 a1 d1 a1 a4 a1"))
    assert (analysis.moves, analysis.done) == ((), True)
