"""The executable in a real window."""

import json
import subprocess
from pathlib import Path

import pytest
from check.window_game import TWO_PLAYERS, click_pegs, is_signed, play_and_sign
from check.xwindow import wait_for

pytestmark = pytest.mark.slow


def test_a_score_is_there_after_the_window_has_closed(game, display):
    with display.showing([game.path, *TWO_PLAYERS], game.env) as process:
        play_and_sign(display, display.focus())
        wait_for("the signed score", lambda: is_signed(game("scores", "--json")))
    assert process.returncode == 0
    assert is_signed(game("scores", "--json"))


def test_a_renamed_file_still_matches_the_desktop_entry(game, display):
    with display.showing([game.path.rename(game.folder / "spiel")], game.env):
        assert display.windows("--class", "^fourfall$")


def test_the_cpp_runtime_and_x11_come_from_the_system(game, display):
    with display.showing([game.path], game.env):
        pid = display.xdotool("getwindowpid", display.focus()).strip()
        loaded = Path(f"/proc/{pid}/maps").read_text().splitlines()

    def is_bundled(library):
        return {"/_MEI" in line for line in loaded if f"/{library}" in line}

    assert is_bundled("libSDL2") == {True}
    for library in ("libstdc++", "libgcc_s", "libX11"):
        assert is_bundled(library) == {False}


def test_an_unexpected_error_is_logged_and_shown_and_the_game_survives(game, display):
    env = {**game.env, "TMPDIR": str(game.home)}
    with display.showing([game.path, *TWO_PLAYERS], env, subprocess.PIPE) as process:
        window = display.focus()
        click_pegs(display, window, "b3 c2")
        # As when something clears the temporary folder: one page of the help needs this file.
        (needed,) = game.home.glob("_MEI*/game/assets/licences.txt")
        needed.unlink()
        before = set(display.windows("--name", ""))
        display.xdotool("key", "--delay", 0, "F1", "Left")  # round to the last page
        box = wait_for("the message", lambda: set(display.windows("--name", "")) - before)
        display.xdotool("windowfocus", "--sync", *box, "key", "Return")
        message = process.communicate(timeout=300)[1].decode()
    log = game.saves / "error.log"
    assert process.returncode == 1
    assert str(log) in message
    assert "Traceback" not in message
    assert "FileNotFoundError" in log.read_text(encoding="utf-8")
    (journal,) = game.saves.glob("games/*.jsonl")
    assert json.loads(game("replay", journal, "--json"))["moves"] == ["b3", "c2"]
