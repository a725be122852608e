import pytest

from game.ai.brain import Stop
from game.ai.search import races, solve
from game.ai.search.budget import Budget
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import searcher
from game.engine import Board
from tests.ai.search.helpers import (
    board_after,
    minimax,
    quiet_boards,
    reference,
    solved_rows,
    winning_by_rules,
)

SCORES = {"win": 1, "draw": 0, "loss": -1}


def check_rows(rows):
    for board, result in rows:
        solution = solve(board, Stop())
        assert solution.result == result
        assert SCORES[solve(board.drop(solution.peg), Stop()).result] == -SCORES[result]


def test_the_fullest_known_positions():
    check_rows(solved_rows()[:4])


def test_known_positions_from_32_balls():
    check_rows(row for row in solved_rows() if row[0].ball_count >= 32)


@pytest.mark.slow
def test_all_known_positions():
    check_rows(solved_rows())


def test_results_and_moves_match_plain_minimax():
    results, plain = set(), reference()
    for board in quiet_boards(1, 60, range(54, 62)):
        solution = solve(board, Stop())
        assert SCORES[solution.result] == minimax(board) == -minimax(board.drop(solution.peg))
        assert (plain.prove(Position.of(board), True) is not None) == (minimax(board) == 1)
        assert (plain.prove(Position.of(board), False) is not None) == (minimax(board) >= 0)
        results.add(solution.result)
    assert results == set(SCORES)


def test_what_the_selective_search_calls_decided_is_true():
    decided = 0
    for position in map(Position.of, quiet_boards(2, 80, range(46, 56))):
        root, engine = Root(position), searcher(Budget(Stop()))
        root.deepen(searcher(Budget(Stop(), nodes=300)))
        if root.is_decided:
            decided += 1
            assert (engine.prove(position, root.value > 0) is not None) == (root.value > 0)
    assert decided > 30


def test_races_match_the_rules():
    engine, found = searcher(Budget(Stop())), 0
    for board in quiet_boards(3, 25, range(50, 58)):
        for moves in (1, 2, 3):
            cells = races.winning_cells(engine, Position.of(board), moves)
            assert sorted(cell % 16 for cell in cells) == winning_by_rules(board, moves)
            found += len(cells)
    assert found > 10


def test_positions_keep_the_same_threats_as_boards():
    for board in quiet_boards(4, 40, range(60)):
        for peg in board.legal_pegs:
            assert Position.of(board).play(board.landing(peg)) == Position.of(board.drop(peg))


@pytest.mark.parametrize(
    ("moves", "result", "peg"),
    [
        ("a1 d4 a1 d1 a1 a4 a1", "loss", None),
        ("a1 d4 a1 d1 a1 a4", "win", 0),
        ("b1 b1 c1 c1", "unknown", None),
    ],
)
def test_finished_immediate_and_hopeless_questions(moves, result, peg):
    assert solve(board_after(moves), Stop(), 0.05)[:2] == (result, peg)


def test_a_stopped_solver_knows_nothing():
    stop = Stop()
    stop.set()
    assert solve(Board(), stop)[:3] == ("unknown", None, 0)
