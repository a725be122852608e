from dataclasses import replace

import pytest

from game.ai.brain import Stop
from game.ai.search import core_name
from game.ai.search.budget import Budget
from game.ai.search.searcher import searcher
from game.coach.proving import is_sound
from game.coach.puzzles import THEMES, best_defence, load_puzzles, winning_pegs
from game.engine.symmetry import SYMMETRIES, canonical, transform
from tests.ai.search.helpers import winning_by_rules

PUZZLES = load_puzzles()


def of_length(win_in):
    return [puzzle for puzzle in PUZZLES if puzzle.win_in == win_in]


def test_the_collection_is_large_varied_and_graded():
    assert len(PUZZLES) >= 200
    assert len({canonical(puzzle.board)[0] for puzzle in PUZZLES}) == len(PUZZLES)
    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES)
    assert {puzzle.theme for puzzle in PUZZLES} == set(THEMES)
    lengths = [puzzle.win_in for puzzle in PUZZLES]
    assert lengths == sorted(lengths)
    assert set(lengths) == set(range(1, 8))


def test_every_puzzle_plays_out_to_a_four_in_its_number_of_moves():
    for puzzle in PUZZLES:
        board = puzzle.board
        assert tuple(winning_pegs(board, puzzle.win_in, Stop())) == puzzle.solutions
        for moves_left in range(puzzle.win_in, 0, -1):
            board = board.drop(winning_pegs(board, moves_left, Stop())[-1])
            if moves_left > 1:
                board = board.drop(best_defence(board, Stop()))
        assert board.winner is puzzle.board.turn


def test_short_solutions_are_those_of_the_rules():
    for puzzle in of_length(1) + of_length(2)[::8]:
        assert list(puzzle.solutions) == winning_by_rules(puzzle.board, puzzle.win_in)


def test_a_sample_is_proven_again():
    sample = PUZZLES[::6] if core_name() else of_length(2)[::4] + of_length(3)[::12]
    engine = searcher(Budget(Stop()))
    assert [puzzle.id for puzzle in sample if not is_sound(engine, puzzle)] == []


def test_a_wrong_puzzle_is_not_proven():
    engine, puzzle = searcher(Budget(Stop())), of_length(2)[0]
    other = next(peg for peg in puzzle.board.legal_pegs if peg not in puzzle.solutions)
    assert not is_sound(engine, replace(puzzle, win_in=3))
    assert not is_sound(engine, replace(puzzle, course={**puzzle.course, (): (other,)}))
    assert not is_sound(engine, replace(puzzle, theme=min(set(THEMES) - {puzzle.theme})))


@pytest.mark.parametrize("puzzle", of_length(3)[::14], ids=lambda puzzle: puzzle.id)
def test_a_position_off_the_stored_course_is_searched(puzzle):
    mirror = SYMMETRIES[5]
    board, solutions = transform(puzzle.board, mirror), {mirror[peg] for peg in puzzle.solutions}
    assert set(winning_pegs(board, 3, Stop())) == solutions
    assert winning_pegs(board, 2, Stop()) == []
    board = board.drop(min(solutions))
    board = board.drop(best_defence(board, Stop()))
    assert winning_pegs(board, 2, Stop())
    assert not winning_pegs(board, 1, Stop())


def test_a_wrong_move_still_gets_a_legal_reply():
    puzzle = of_length(4)[0]
    board = puzzle.board.drop(min(set(puzzle.board.legal_pegs) - set(puzzle.solutions)))
    assert best_defence(board, Stop()) in board.legal_pegs
