import json
from contextlib import closing
from random import Random

import pytest

from game.play.saves import Saves
from game.play.session import Session
from tests.coach.test_review import DOUBLE_THREAT
from tests.games import HANG_GUARD, HUMANS, play


def test_json_lists_every_legal_move_best_first(fourfall):
    # So late in a game it ends long before its time.
    done = fourfall("analyse", *DOUBLE_THREAT.split()[:53], "--time", HANG_GUARD, "--json")
    record = json.loads(done.stdout)
    assert (record["to_move"], len(record["moves"])) == ("second", 5)
    best = record["moves"][0]
    assert best.items() >= {"peg": "c4", "result": "win", "in": 2, "chance": 1}.items()
    assert (best["line"][0], len(best["line"])) == ("c4", 3)
    chances = [move["chance"] for move in record["moves"]]
    assert chances == sorted(chances, reverse=True)


def test_moves_go_on_from_a_position(fourfall):
    done = fourfall("analyse", "d4", "--position", "xxx,,,/,,,/,,,/,,,oo", "--time", "0.01")
    first, second = done.stdout.splitlines()[:2]
    assert (first, second.split()) == (
        "The first player is to move.",
        ["a1", "Win", "in", "1", "a1"],
    )


@pytest.mark.parametrize(
    ("words", "reason"),
    [(["--position", "xx,,,/,,,/,,,/,,,"], "2 of the balls"), (["a1", "e5"], "e5")],
)
def test_bad_input_is_refused_with_the_reason(fourfall, words, reason):
    done = fourfall("analyse", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr


@pytest.mark.slow
def test_analysing_an_open_game_counts_as_help(fourfall):
    fourfall("play", "--text", "--against", "human", input="a1\nb2\nc3\nd1\n")
    first, again = (fourfall("analyse", "a1 b2 c3 d1", "--time", "0.01") for _ in range(2))
    assert "played with help" in first.stderr
    assert (again.returncode, again.stderr) == (0, "")


@pytest.mark.slow
def test_analyse_and_solve_refuse_the_position_of_a_running_game(fourfall, folder):
    moves = "a1 b2 a1 b2 a1 b2"
    with closing(Session(Saves(folder), Random(1))) as session:
        play(session.new_game(HUMANS, 0), moves)
        refused, solved = (fourfall(command, moves) for command in ("analyse", "solve"))
    assert (refused.returncode, solved.returncode) == (2, 2)
    assert "another window" in refused.stderr
    assert refused.stdout == solved.stdout == ""


def test_a_study_from_a_set_up_position_is_analysed_and_reviewed(fourfall, tmp_path):
    study = tmp_path / "study.txt"
    study.write_text("xxx,,,/,,,/,,,/o,o,,o\nb2 (a1) {Oops}\n")
    best = json.loads(fourfall("analyse", "--file", study, "--time", "0.01", "--json").stdout)
    assert best["to_move"] == "second" and best["moves"][0]["peg"] == "c4"
    record = json.loads(fourfall("review", study, "--json").stdout)
    assert [(it["ball"], it["kind"]) for it in record["mistakes"]] == [(7, "missed_win")]
