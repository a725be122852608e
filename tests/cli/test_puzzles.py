import json

import pytest

from game.engine import Board, parse_moves, parse_peg
from tests.ai.search.helpers import needs_core


def test_json_and_text_list_the_same_puzzles(fourfall):
    puzzles = json.loads(fourfall("puzzles", "--json").stdout)
    lines = fourfall("puzzles").stdout.splitlines()
    assert len(lines) == len(puzzles) >= 200
    first, moves = puzzles[0], " ".join(puzzles[0]["moves"])
    assert first["win_in"] == 1
    assert lines[0].endswith(moves)
    assert Board.after(parse_moves(moves)).drop(parse_peg(first["solutions"][0])).is_over


@needs_core
@pytest.mark.slow
def test_all_are_proven(fourfall):
    done = fourfall("puzzles", "--prove", timeout=600)
    assert done.returncode == 0
    assert done.stdout.endswith("puzzles are proven.\n")
