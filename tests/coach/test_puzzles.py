import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

from game.ai.brain import Stop
from game.coach.rules.effort import Effort
from game.coach.rules.proving import is_sound
from game.coach.rules.puzzles import (
    THEMES,
    all_puzzles,
    load_puzzles,
    main_line,
    pack_course,
    puzzle_id,
)
from tests.ai.search.helpers import minimax, winning_by_rules

PUZZLES = all_puzzles()


def of_length(win_in):
    return [puzzle for puzzle in PUZZLES if puzzle.win_in == win_in]


def test_the_collection_is_large_varied_and_rated():
    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES) >= 2000
    themes = Counter(theme for puzzle in PUZZLES for theme in puzzle.themes)
    assert set(themes) == set(THEMES)
    assert min(themes.values()) >= 100
    lengths = [puzzle.win_in for puzzle in load_puzzles()]
    assert lengths == sorted(lengths)
    assert set(lengths) == set(range(1, 8))
    assert {puzzle.rating // 100 for puzzle in PUZZLES} >= set(range(5, 22))


def test_the_released_puzzles_keep_their_ids():
    released = json.loads((Path(__file__).parent / "released_puzzles.json").read_text())
    assert len(released) > 200
    assert set(released) <= {puzzle.id for puzzle in PUZZLES}


def test_a_solution_ends_with_a_four_in_its_number_of_moves():
    for puzzle in load_puzzles()[::10]:
        line = main_line(puzzle.board, puzzle.course)
        assert (len(line), line[-1].after.winner) == (2 * puzzle.win_in - 1, puzzle.board.turn)
        assert puzzle.id == puzzle_id(puzzle.board)


def test_short_solutions_are_those_of_the_rules():
    for puzzle in of_length(1)[::5] + of_length(2)[::100]:
        assert list(puzzle.solutions) == winning_by_rules(puzzle.board, puzzle.win_in)


def test_a_late_defence_is_the_only_move_that_holds_by_the_rules():
    late = [puzzle for puzzle in of_length(0) if len(puzzle.moves) >= 53][:6]
    assert late
    for puzzle in late:
        holding = [peg for peg in puzzle.board.legal_pegs if minimax(puzzle.board.drop(peg)) < 1]
        assert holding == list(puzzle.solutions)


def test_a_sample_is_proven_again():
    sample = PUZZLES[::40]
    engine = Effort(Stop()).engine()
    assert [puzzle.id for puzzle in sample if not is_sound(engine, puzzle)] == []


def test_a_wrong_puzzle_is_not_proven():
    engine, defence = Effort(Stop()).engine(), max(of_length(0), key=lambda p: len(p.moves))
    for puzzle in (of_length(2)[0], defence):
        other = next(peg for peg in puzzle.board.legal_pegs if peg not in puzzle.solutions)
        course = pack_course({**puzzle.course, (): (other,)})
        assert is_sound(engine, puzzle)
        assert not is_sound(engine, replace(puzzle, win_in=3))
        assert not is_sound(engine, replace(puzzle, packed_course=course))
        assert not is_sound(engine, replace(puzzle, themes=("peg", "zugzwang")))
