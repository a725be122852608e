"""The release's commands, flags, JSON fields and exit statuses."""

import re
import signal
import sys

import pytest

from tests.release.helpers import as_released, finished, printed, running

WON = ["a1", "d4", "a1", "d1", "a1", "a4", "a1"]
WINDOW = "--fullscreen --mute"
FLAGS = {
    "": f"--version {WINDOW}",
    "play": f"--against --name --first --seed --text --continue {WINDOW}",
    "duel": f"--name --as --pipes --timeout --delete --new --text --headless {WINDOW}",
    "scores": "--json import verify",
    "replay": f"--json --watch {WINDOW}",
    "review": "--json",
    "puzzles": "--json --prove",
    "solve": "--time --json",
    "engine": "--as --seed",
    "arena": "--games --movetime --opening --seed --json",
    "bench": "--json",
    "selftest": "--shots --size",
}
OPPONENTS = "classic1 rookie amateur classic2 classic4 classic5 classic3 expert master champion"


@pytest.fixture
def moves(tmp_path):
    path = tmp_path / "moves.txt"
    path.write_text("Sunday's game\n1. a1 d4  2. A1, D1   # look up\n3. a1 a4  4. a1\n")
    return path


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [pytest.param(it, marks=[pytest.mark.needs(it)] * (it == "duel")) for it in FLAGS]
)
def test_every_flag_is_still_there(fresh_fourfall, command):
    done = fresh_fourfall(*command.split(), "--help")
    wanted = {*FLAGS[command].split(), "--data-dir", "--lang"}
    assert (done.returncode, wanted - set(re.findall(r"[\w-]+", done.stdout))) == (0, set())


@pytest.mark.slow
def test_the_version_names_the_core(fourfall):
    assert re.match(r"fourfall \d+\.\d+\.\d+ \(.*core loaded", fourfall("--version").stdout)


def test_replay_of_a_list_of_moves(fourfall, moves):
    released = {
        "moves": WON,
        "result": "first",
        "line": ["a1/1", "a1/2", "a1/3", "a1/4"],
        "ending": None,
        "players": ["Amber", "Blue"],
        "assisted": False,
        "score": None,
    }
    assert as_released(printed(fourfall("replay", moves, "--json")), released) == released


def test_review(fourfall, moves):
    mistake = {"ball": 6, "kind": "missed_block", "played": "a4", "better": "a1", "proven": True}
    released = {"deciding": mistake | {"cells": ["a1/4"]}, "moves": WON}
    review = printed(fourfall("review", moves, "--json"))
    assert as_released(review, released) == released
    assert as_released(review["mistakes"][-1], mistake) == mistake
    assert review["deciding"]["better_proven"] in (True, False)
    assert len(review["points"]) == 8
    point = {"chance": 1.0, "proven": True, "best": "a1"}
    assert as_released(review["points"][6], point) == point


def test_solve(fourfall):
    answer = printed(fourfall("solve", *WON[:-1], "--time", 5, "--json"))
    assert (answer["result"], answer["best"], answer["to_move"]) == ("win", "a1", "first")
    assert answer["nodes"] >= 0 and answer["seconds"] >= 0


def test_puzzles_are_wins_in_n_under_their_old_ids(fourfall):
    puzzles = {puzzle["id"]: puzzle for puzzle in printed(fourfall("puzzles", "--json"))}
    assert all(it["moves"] and it["win_in"] >= 1 and it["solutions"] for it in puzzles.values())
    released = {"win_in": 1, "solutions": ["a4"], "theme": "row"}
    assert as_released(puzzles["49f3ca0be0"], released) == released


@pytest.mark.slow
def test_arena_with_a_program_that_speaks_the_engine_protocol(fourfall):
    program = f'cmd:"{sys.executable}" -m game engine --as medium --seed 1'
    options = ("--games", 2, "--movetime", 20, "--opening", 1, "--seed", 1, "--json")
    match = printed(fourfall("arena", program, "easy", *options))
    assert (match["a"], match["b"], match["games"]) == (program, "easy", 2)
    assert match["wins"] + match["draws"] + match["losses"] == 2
    assert match["interval"][0] <= match["score"] <= match["interval"][1]


def test_the_engine_protocol(fourfall):
    script = [
        "isready",
        "perft 2",
        "position " + " ".join(WON[:-1]),
        "position a1 a1 a1 a1 a1",
        "go movetime 50",
        "solve 1000",
        "dance",
        "position " + " ".join(WON),
        "go movetime 50",
        "quit",
        "isready",
    ]
    done = fourfall("engine", input="\n".join(script))
    answers = "\n".join(line for line in done.stdout.splitlines() if not line.startswith("info"))
    assert done.returncode == 0
    assert re.fullmatch(
        r"readyok\nnodes 256\nerror .+\nbestmove a1\nresult win nodes \d+ time_ms [\d.]+\n"
        r"error .+\nbestmove none",
        answers,
    )


@pytest.mark.slow
def test_bench(fourfall):
    bench = printed(fourfall("bench", "--json"))
    assert bench.keys() >= {"core", "nodes", "nodes_per_second", "parts"}
    assert all(part.keys() >= {"name", "nodes", "seconds"} for part in bench["parts"])


@pytest.mark.slow
@pytest.mark.parametrize(("rung", "opponent"), list(enumerate(OPPONENTS.split(), 1)))
def test_an_opponent_keeps_its_id_and_rung(fourfall, rung, opponent):
    by_id, by_rung = (
        fourfall("play", "--text", "--against", word, "--first", "me") for word in (opponent, rung)
    )
    assert (by_id.returncode, by_rung.returncode) == (0, 0)
    assert by_id.stdout.splitlines()[:2] == by_rung.stdout.splitlines()[:2]


@pytest.mark.parametrize(
    "words",
    [
        "replay missing.txt",
        pytest.param("play --text --continue", marks=pytest.mark.slow),
        pytest.param("play --text --against nobody", marks=pytest.mark.slow),
        pytest.param("solve a1 e9", marks=pytest.mark.slow),
        pytest.param("scores import missing.txt", marks=pytest.mark.slow),
        pytest.param("duel shared --headless", marks=pytest.mark.slow),
    ],
)
def test_bad_input_is_one_message_and_status_2(fourfall, tmp_path, words):
    done = fourfall(*words.split(), cwd=tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_a_wrong_score_is_status_1(home, fourfall):
    for path in (home / "data").glob("highscores*.json"):
        path.write_bytes(path.read_bytes().replace(b"44229", b"44230"))
    assert fourfall("scores", "verify").returncode == 1


@pytest.mark.slow
@pytest.mark.needs("duel")
def test_a_time_out_is_status_3(fourfall, tmp_path):
    done = fourfall("duel", tmp_path / "shared", "--headless", "--as", "easy", "--timeout", 0.1)
    assert (done.returncode, done.stdout) == (3, "")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_is_status_130():
    def heed_ctrl_c():  # a shell ignores it in jobs that it starts in the background
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with running("engine", keys="isready\nsolve 100000\n", preexec_fn=heed_ctrl_c) as engine:
        assert engine.stdout.readline() == "readyok\n"
        engine.send_signal(signal.SIGINT)
        assert finished(engine).returncode == 130
