import json
import os
import shlex
import subprocess
import sys

import pytest

from game.cli.entry import all_commands
from tests.games import HUMANS, UP_A_PEG, journal_file, play, start


def program(*words):
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return "cmd:" + join([sys.executable, *words])


def test_the_engine_protocol(fourfall):
    talk = {
        "isready": "readyok",
        "perft 3": "nodes 4096",
        "position a1 d4 a1 d1 a1 a4\r\ngo movetime 50": "bestmove a1",
        "solve 1000": "result win nodes",
        "position a1 a1 a1 a1 a1": "error line 1, 'a1': that peg is full",
        "position e9": "error line 1, 'e9'",
        "go movetime 20": "bestmove a1",
        "go movetime soon": "error 'soon'",
        "perft 99": "error",
        "x" * 50_000: "error a line may have at most",
        "dance": "error unknown command 'dance'",
        f"position {UP_A_PEG}\ngo movetime 5": "bestmove none",
        "perft 1": "nodes 0",
        "position\nsolve 1": "result unknown",
    }
    done = fourfall("engine", input="\n".join(talk) + "\nquit\nisready\n")
    answers = [line for line in done.stdout.splitlines() if not line.startswith("info ")]
    assert (done.returncode, done.stderr) == (0, "")
    assert [a[: len(b)] for a, b in zip(answers, talk.values(), strict=True)] == list(talk.values())


def test_a_seed_repeats_the_engines_moves(fourfall):
    def moves(seed):
        return fourfall(
            "engine", "--as", "easy", "--seed", seed, input="go movetime 9\n" * 9
        ).stdout

    assert moves(1) == moves(1) != moves(2)


def test_an_arena_against_another_program(fourfall):
    easy = program("-m", "game", "engine", "--as", "easy", "--seed", "1")
    result = json.loads(fourfall("arena", "hard", easy, "--games", 6, "--seed", 1, "--json").stdout)
    assert (result["wins"], result["losses"], result["score"]) == (6, 0, 1.0)
    assert 0.5 < result["interval"][0] < 0.7


@pytest.mark.parametrize(
    ("side", "status", "message"),
    [
        ("cmd:no-such-program", 2, "cannot start"),
        (program("-c", "pass"), 3, "did not answer"),
        (program("-c", "print('bestmove z9')"), 1, "played 'z9'"),
    ],
    ids=["missing", "silent", "illegal"],
)
def test_a_misbehaving_program_ends_the_arena_with_a_message(fourfall, side, status, message):
    done = fourfall("arena", side, "easy")
    assert (done.returncode, done.stdout) == (status, "") and message in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_replay_reads_a_typed_list_in_any_encoding(fourfall, tmp_path, encoding):
    (file := tmp_path / "game.txt").write_bytes(
        f"Jörgs Partie\r\n{UP_A_PEG.upper()}\r\n".encode(encoding)
    )
    result = json.loads(fourfall("replay", file, "--json").stdout)
    assert (result["moves"], result["result"]) == (UP_A_PEG.split(), "first")


def test_replay_prints_a_saved_game(fourfall, folder):
    table = start(folder.path).new_game(HUMANS, 1)
    play(table, UP_A_PEG)
    printed = fourfall("replay", journal_file(folder.path, table.journal.key)).stdout
    assert (
        "Bernd wins with ball 7. Up a peg: a1/1 to a1/4." in printed and printed.count("[O]") == 4
    )
    assert (
        "Bernd siegt"
        in fourfall("--lang", "de", "replay", journal_file(folder.path, table.journal.key)).stdout
    )
    assert (
        "Bernd siegt"
        in fourfall("replay", journal_file(folder.path, table.journal.key), "--lang", "de").stdout
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("replay missing.txt", "missing.txt: no such file"),
        ("replay .", "fourfall: .: "),
        ("replay big.txt", "larger than the limit of 4 MB"),
        ("replay binary", "not text"),
        ("scores import binary", "not text"),
        ("play --against nobody", "no opponent 'nobody'"),
        ("play --name " + "W" * 31, "1 to 30 characters"),
        ("arena easy easy --games 0", "not a whole number"),
        ("--lang fr", "fr"),
        ("dance", "dance"),
    ],
)
def test_bad_input_gets_one_plain_line_and_status_2(fourfall, tmp_path, words, message):
    (tmp_path / "big.txt").write_bytes(b" " * 4_000_001)
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    done = fourfall(*words.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("words", [(), ("play",)])
def test_without_a_display_it_points_to_the_terminal(fourfall, monkeypatch, folder, words):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_VTNR"):
        monkeypatch.delenv(name, raising=False)
    done = fourfall(*words)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "play --text" in done.stderr
    assert not folder.path.exists()


def test_no_command_imports_pygame_before_it_opens_a_window():
    imports = (
        "; ".join(f"import {it.module}" for it in all_commands()) + "; import game.terminal.loop"
    )
    code = f"import sys; {imports}; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_version_says_that_the_core_is_loaded(fourfall):
    assert "core loaded" in fourfall("--version").stdout


@pytest.mark.slow
def test_the_language_is_the_flags_then_the_saved_one_then_the_systems(
    fourfall, folder, monkeypatch
):
    monkeypatch.setenv("LANGUAGE", "de_AT:en")
    assert "(LEER)" in fourfall("scores").stdout
    start(folder.path).saves.change_settings(language="en")
    assert "(EMPTY)" in fourfall("scores").stdout
    assert "(LEER)" in fourfall("scores", "--lang", "de").stdout


def test_an_unexpected_error_is_logged_and_named(folder):
    code = (
        "import sys, game.cli.scores as s, game.cli as c; s.run = 0; sys.exit(c.main(['scores']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert str(folder.path / "error.log") in done.stderr
    assert "Traceback" in (folder.path / "error.log").read_text()


@pytest.mark.slow
def test_selftest_passes_and_touches_no_real_saves(fourfall, folder, tmp_path):
    done = fourfall("selftest", "--shots", tmp_path / "shots")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "shots" / "name_entry.png").exists() and not folder.path.exists()
