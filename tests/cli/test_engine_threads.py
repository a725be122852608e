"""`fourfall engine`: its `info` lines and `--threads`."""

import re

import pytest

from game.engine import Board, parse_moves
from tests.ai.search.helpers import solved_lines
from tests.release.helpers import running

OPEN = "b1 d4 a1 d1 a4 b1 b1 a4 d2"
INFO = re.compile(r"info depth (\d+) chance ([01]\.\d{3}) line ((?:[a-d][1-4] ?)+)")


def last_info(fourfall, moves, millis, *options):
    done = fourfall("engine", *options, input=f"position {moves}\ngo movetime {millis}\n")
    *infos, best = done.stdout.splitlines()
    depth, chance, line = [INFO.fullmatch(info).groups() for info in infos][-1]
    assert best == f"bestmove {line[:2]}"
    return int(depth), float(chance), Board.after(parse_moves(f"{moves} {line}"))


@pytest.mark.parametrize("threads", ["1", "3"])
def test_the_last_info_line_is_playable_and_begins_with_the_move(fourfall, threads):
    _depth, chance, _end = last_info(fourfall, OPEN, 30, "--threads", threads)
    assert 0 < chance < 1


def test_info_lines_come_while_it_thinks():
    with running("engine", "--threads", 3, keys=f"position {OPEN}\ngo movetime 999999\n") as engine:
        depth, chance, _line = INFO.fullmatch(engine.stdout.readline().strip()).groups()
    assert int(depth) > 0 and 0 < float(chance) < 1


def test_the_line_of_a_short_win_ends_in_the_four(fourfall):
    _depth, chance, end = last_info(fourfall, "a1 d4 b1 d4 c2 a3 c3 a3", 999_999)
    assert (chance, end.winner.name) == (1, "FIRST")


def test_solve_on_two_threads(fourfall):
    _balls, result, _solvers, moves = max(solved_lines(), key=lambda row: int(row[0]))
    done = fourfall("engine", "--threads", "2", input=f"position {moves}\nsolve\n")
    assert done.stdout.split()[:2] == ["result", result]


@pytest.mark.parametrize("threads", ["0", "65", "two"])
def test_a_bad_number_of_threads_is_refused(fourfall, threads):
    done = fourfall("engine", "--threads", threads, input="")
    assert done.returncode == 2
    assert "1 to 64" in done.stderr
