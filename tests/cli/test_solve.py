import json

import pytest

WON = "a1 d4 a1 d1 a1 a4"


def test_a_win_and_its_move(fourfall):
    done = fourfall("solve", *WON.split())
    assert done.returncode == 0
    assert done.stdout == "The first player is to move and wins.\nA best move is a1.\n"


@pytest.mark.parametrize(
    ("moves", "result", "best"),
    [(WON.upper(), "win", "a1"), (WON + " a1", "loss", None), ("", "unknown", None)],
)
def test_json(fourfall, moves, result, best):
    record = json.loads(fourfall("solve", moves, "--time", "0.1", "--json").stdout)
    assert (record["result"], record["best"]) == (result, best)


@pytest.mark.parametrize(
    "words", [["e5"], ["a1"] * 5, ["--time", "nan"], ["--time", "0"], ["--threads", "0"]]
)
def test_bad_input(fourfall, words):
    done = fourfall("solve", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    "words",
    [["--position", "xxx,,,o/,,,/,,,/o,,,o"], ["a1", "a4", "--position", "xx,,,o/,,,/,,,/,,,o"]],
)
def test_a_position_with_or_without_moves_after_it(fourfall, words):
    record = json.loads(fourfall("solve", *words, "--threads", "2", "--json").stdout)
    assert (record["result"], record["best"], record["to_move"]) == ("win", "a1", "first")


def test_a_position_that_no_game_has_is_refused(fourfall):
    done = fourfall("solve", "--position", "xxx,,,/,,,/,,,/,,,")
    assert (done.returncode, done.stdout) == (2, "")
    assert "3" in done.stderr
