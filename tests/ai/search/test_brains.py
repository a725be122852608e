import subprocess
import sys
from functools import reduce
from random import Random

import pytest

from game.ai.arena import Standing, play_match
from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.ai.search import brains, champion, expert, hint, master, races, solve
from game.ai.search.book import book_moves, book_values
from game.ai.search.budget import Budget
from game.ai.search.position import Position
from game.ai.search.searcher import searcher
from game.ai.search.timed import Timed
from game.coach.rules.puzzles import load_puzzles
from game.engine import Board, parse_peg
from game.engine.symmetry import SYMMETRIES, canonical, transform
from game.resources import asset
from tests.ai.search.helpers import board_after, minimax, quiet_boards, solved_rows
from tests.ai.search.reference import Reference

BRAINS = [expert, master, champion]


@pytest.mark.parametrize("brain", BRAINS)
@pytest.mark.parametrize(
    ("moves", "peg"),
    [
        ("a1 d4 a1 d4 a1 d4", "a1"),  # winning comes before blocking
        ("a1 d4 a1 d1 a1", "a1"),
    ],
)
def test_fours_are_made_and_blocked(brain, moves, peg):
    assert brain().choose(board_after(moves), Random(1), Stop()) == parse_peg(peg)


@pytest.mark.parametrize("brain", BRAINS)
def test_a_stopped_or_hurried_brain_still_plays_safely(brain):
    stopped = Stop()
    stopped.set()
    for board in quiet_boards(1, 15, range(60)):
        for stop, seconds in ((stopped, None), (Stop(), 0)):
            peg = brain().choose(board, Random(1), stop, seconds)
            assert Position.of(board).safe_moves >> board.landing(peg) & 1


@pytest.mark.parametrize(
    ("brain", "positions"), [(expert, 40), pytest.param(master, 6, marks=pytest.mark.slow)]
)
def test_budgets_play_the_same_moves_on_the_oracle(brain, positions, monkeypatch):
    def moves():
        rng = Random(2)
        return [brain().choose(b, rng, Stop()) for b in quiet_boards(2, positions, range(30))]

    with_core = moves()
    monkeypatch.setattr(brains, "searcher", Reference)
    assert moves() == with_core


@pytest.mark.parametrize("brain", BRAINS)
def test_games_do_not_repeat(brain):
    assert len({brain().choose(Board(), Random(seed), Stop()) for seed in range(6)}) > 1


def test_the_champion_keeps_the_result_in_endings():
    for board in quiet_boards(3, 30, range(54, 60)):
        peg = champion().choose(board, Random(1), Stop())
        assert -minimax(board.drop(peg)) == minimax(board)


def test_the_champion_keeps_known_wins():
    for board, result in solved_rows()[:40]:
        if result == "win":
            peg = champion().choose(board, Random(1), Stop(), 60)
            assert solve(board.drop(peg), Stop()).result == "loss"


def test_the_champion_and_the_hint_finish_a_short_win_and_resist_one():
    engine = searcher(Budget(Stop()))
    for puzzle in [puzzle for puzzle in load_puzzles() if puzzle.win_in == 2][:5]:
        assert hint(puzzle.board, Random(1), Stop()) in puzzle.solutions
    for puzzle in [puzzle for puzzle in load_puzzles() if puzzle.win_in == 3][::60]:
        lost = puzzle.board.drop(puzzle.solutions[0])
        after = lost.drop(champion().choose(lost, Random(1), Stop()))
        assert races.fastest_win(engine, Position.of(after), 3) == 2


SLOW_WIN_TEMPTS = (
    "d1 a4 b2 b2 d1 b2 d1 d1 a1 d4 c4 b1 c4 a1 c4 c4 d4 d4 a1 a1 a4 a4 a4 a3 a3 c2 c2 c2 c1 d3 c1 "
    "c1 d3 c2 d3 a3 a2 b2 d4 c1 d2 d2 b1 b1 b1 d2 a3"
)


@pytest.mark.parametrize("seed", range(3))
def test_the_champion_prefers_a_win_in_four_to_a_slower_one(seed):
    peg = champion().choose(board_after(SLOW_WIN_TEMPTS), Random(seed), Stop(), 60)
    assert peg == parse_peg("d2")


def test_the_champion_takes_the_shortest_win_and_the_longest_defence():
    engine, lengths = searcher(Budget(Stop())), set()
    for board in quiet_boards(7, 70, range(40, 52)):
        position = Position.of(board)
        if (result := solve(board, Stop()).result) == "draw":
            continue
        cell = board.landing(champion().choose(board, Random(1), Stop(), 60))
        if result == "win":
            moves = races.fastest_win(engine, position, 32)
            lengths.add(moves)
            assert cell in races.winning_cells(engine, position, moves)
        else:
            assert cell in races.toughest_cells(engine, position, 32)
    assert len(lengths) > 3


@pytest.mark.parametrize("seconds", [0, 0.02])
def test_the_champion_reports_a_playable_line_that_begins_with_its_move(seconds):
    for board in [Board(), *quiet_boards(8, 25, range(62))]:
        reports = []
        peg = Timed(seconds, report=reports.append).choose(board, Random(1), Stop())
        assert reports[-1].line[0] == peg
        for report in reports:
            assert 0 <= report.chance <= 1
            end = reduce(Board.drop, report.line, board)
            assert end.ball_count == board.ball_count + len(report.line)


@pytest.mark.slow
def test_the_master_beats_the_best_classic():
    rng = Random(1)
    players = master(), find_opponent("hard").brain()
    assert Standing.of(list(play_match(*players, 10, 4, rng))).score >= 0.8


def test_the_book_is_folded_and_answers_every_mirror_image():
    lines = asset("engine/book.txt").read_text().splitlines()
    boards = [Board(*(int(word, 16) for word in line.split(":")[0].split())) for line in lines]
    assert len({canonical(board)[0] for board in boards}) == len(boards) >= 50
    for board in boards[::5]:
        pegs = book_moves(board)
        assert pegs
        assert set(pegs) <= set(board.legal_pegs)
        for symmetry in SYMMETRIES:
            assert book_moves(transform(board, symmetry)) == sorted(symmetry[peg] for peg in pegs)


def test_a_book_move_is_worth_about_what_the_book_says_of_the_position_after_it():
    boards, followed = [Board()], 0
    while boards:
        board = boards.pop()
        for peg, value in book_values(board).items():
            if replies := book_values(board.drop(peg)):
                # Played-out games correct each move by itself, here by at most 5% of a chance.
                assert value == pytest.approx(-max(replies.values()), abs=50)
                followed += 1
                if board.ball_count < 2:
                    boards.append(board.drop(peg))
    assert followed > 50


def test_importing_and_small_rungs_take_no_large_tables():
    program = """
import random, sys
from game.ai import brain, search
from game.engine import Board
search.champion()
search.expert().choose(Board(), random.Random(), brain.Stop())
assert search.memory.shared_tables.cache_info().currsize == 0 and "numpy" not in sys.modules
assert sum(map(len, search.memory.shared_tables())) <= 128 << 20
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
