import json
import os
import signal
import subprocess
import sys
import time

import pytest
from check.xwindow import wait_for

from tests.games import HANG_GUARD, UP_A_PEG, start
from tests.players.helpers import saves_in

TWO = ("play", "--text", "--against", "human", "--first", "me")


def typed(text):
    return text.replace(" ", "\n") + "\n"


def test_a_whole_game_with_undo_hint_name_and_lists(fourfall):
    done = fourfall(
        *TWO,
        "--name",
        "Anna",
        input=typed("b2 undo e9 a1 d4 a1 d1 a1 a4 hint a1 Łucja why scores quit"),
    )
    assert (done.returncode, done.stderr) == (0, "")
    for text in (
        "'e9': not a peg",
        "Hint: a1",
        "Anna wins with ball 7.",
        "The personal list: Place 1",
        "did not block",
    ):
        assert text in done.stdout
    assert json.loads(fourfall("scores", "--json").stdout)["eternal"][0]["name"] == "Łucja"


def test_piped_moves_wait_for_the_program_and_a_seed_repeats_the_game(fourfall):
    words = ("play", "--text", "--against", "medium", "--seed", 4, "--first", "them")
    first, second = (fourfall(*words, input=typed("a1 b2 c3 moves")).stdout for _ in range(2))
    assert first == second and first.count("Bruno ") >= 4 and "Saved. Go on with" in first


def test_input_that_ends_at_name_entry_keeps_the_score(fourfall):
    fourfall(*TWO, "--name", "Anna", input=typed(UP_A_PEG).replace("\n", "\r\n"))
    assert json.loads(fourfall("scores", "--json").stdout)["personal"][0]["name"] == "Anna"


def test_a_game_is_continued_in_words_for_a_screen_reader(fourfall):
    fourfall(*TWO, input=typed("a1 a1"))
    done = fourfall("play", "--text", "--continue", "--lang", "de", input=typed("still b2 kugeln"))
    assert (
        done.stdout.count("Ebene 4") == 1 and "Player 1: a1/1, b2/1\nPlayer 2: a1/2" in done.stdout
    )


@pytest.mark.slow
@pytest.mark.parametrize("transport", [(), ("--pipes",)] if sys.platform != "win32" else [()])
@pytest.mark.needs("duel")
def test_two_terminals_duel(tmp_path, transport):
    def terminal(name, moves):
        (script := tmp_path / f"{name}.txt").write_text(moves)
        command = [
            sys.executable,
            "-m",
            "game",
            "duel",
            shared,
            "--text",
            "--name",
            name,
            *transport,
        ]
        with script.open() as keys:
            return subprocess.Popen(
                [*command, "--data-dir", tmp_path / name],
                stdin=keys,
                stdout=subprocess.PIPE,
                text=True,
            )

    (shared := tmp_path / "shared").mkdir()
    with terminal("Anna", "a1 *:a1,*:a1\na1\nSigned\n") as anna:
        wait_for(
            "Anna to be first", lambda: [*shared.glob("player_1"), *shared.glob("zuege/*.000")]
        )
        with terminal("Bernd", typed("d4 d1 a4")) as bernd:
            assert "Anna wins with ball 7." in bernd.communicate(timeout=HANG_GUARD)[0]
        anna.communicate(timeout=HANG_GUARD)
    assert (anna.returncode, bernd.returncode) == (0, 0)
    assert [entry.name for entry in start(tmp_path / "Anna").saves.scores.lists.eternal] == [
        "Signed"
    ]
    assert start(tmp_path / "Bernd").saves.scores.lists.entries() == []


def test_moves_are_read_as_people_write_them(fourfall):
    done = fourfall(*TWO, input="1. A1, d4;\nregeln\nfoo\n2. a1 d1 3. a1 a4 4. a1\nZoë\n")
    for text in (
        "Player 1 wins with ball 7.",
        "16 pegs",
        "'foo': not a peg",
        "help lists",
        "Zoë...",
    ):
        assert text in done.stdout


@pytest.mark.needs("duel")
def test_a_duel_in_a_plain_file_is_bad_input(fourfall, tmp_path):
    (tmp_path / "notes").touch()
    done = fourfall("duel", tmp_path / "notes", "--text", input="")
    assert done.returncode == 2 and "a file stands where a folder should be" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.needs("duel")
def test_ctrl_d_at_a_terminal_stops_waiting_for_a_player(tmp_path):
    keys, terminal = os.openpty()
    command = [sys.executable, "-m", "game", "duel", tmp_path, "--text"]
    try:
        os.write(keys, b"\x04")
        done = subprocess.run(command, stdin=terminal, capture_output=True, timeout=HANG_GUARD)
    finally:
        os.close(keys)
        os.close(terminal)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs job control")
def test_suspending_the_game_at_the_prompt_does_not_stop_the_clock(folder):
    words = "-m game play --text --against human --first me --clock 1"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *words.split()], **pipes) as game:
        while game.stdout.read(1) not in (b">", b""):
            pass
        game.send_signal(signal.SIGSTOP)
        time.sleep(2.5)
        game.send_signal(signal.SIGCONT)
        game.communicate(b"a1\nquit\n")
    assert saves_in(folder.path).latest_game().match.thinking[0] >= 2.4
