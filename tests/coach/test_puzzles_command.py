import json

import pytest

from game.engine import Board, parse_moves, parse_peg


def test_json_and_text_list_the_same_puzzles(fourfall):
    puzzles = json.loads(fourfall("puzzles", "--json").stdout)
    lines = fourfall("puzzles").stdout.splitlines()
    assert len(lines) == len(puzzles) >= 200
    first, moves = puzzles[0], " ".join(puzzles[0]["moves"])
    assert first["win_in"] == 1
    assert lines[0].endswith(moves)
    assert Board.after(parse_moves(moves)).drop(parse_peg(first["solutions"][0])).is_over


@pytest.mark.slow
def test_all_are_proven(fourfall):
    done = fourfall("puzzles", "--prove", timeout=600)
    assert done.returncode == 0
    assert done.stdout.endswith("puzzles are proven.\n")


@pytest.mark.slow
def test_all_adds_the_defences(fourfall):
    wins = json.loads(fourfall("puzzles", "--json").stdout)
    every = json.loads(fourfall("puzzles", "--json", "--all").stdout)
    assert every[: len(wins)] == wins
    assert {puzzle["kind"] for puzzle in wins} == {"win"}
    assert {(p["kind"], p["win_in"]) for p in every[len(wins) :]} == {("defence", None)}
    assert all(puzzle["rating"] > 0 for puzzle in every)
