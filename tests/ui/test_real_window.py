"""The real program in a real X window, with real mouse and key events."""

import json
import os
import shutil
import signal
import sys
import time

import pytest
from check.xwindow import CUBE, LEFT, TOP, virtual_display, wait_for

from game.engine import parse_moves
from game.play.journals import SavedGames
from game.store.folder import DataFolder
from game.ui.paint.theme import AMBER, MINT
from tests.games import HANG_GUARD, UP_A_PEG

# CI installs them, so there a missing one is a failure.
_MISSING = not (shutil.which("Xvfb") and shutil.which("xdotool")) and not (
    os.environ.get("CI") and sys.platform == "linux"
)
pytestmark = [pytest.mark.slow, pytest.mark.skipif(_MISSING, reason="needs Xvfb and xdotool")]

FOURFALL = [sys.executable, "-m", "game"]


@pytest.fixture(autouse=True)
def _real_video(monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")


@pytest.fixture
def display():
    with virtual_display() as opened:
        yield opened


def latest(data):
    games = SavedGames(DataFolder(data))
    return next(map(games.read, games.newest()), None)


def click(display, at):
    time.sleep(0.35)  # or it would be half of a double-click
    display.point(*at, "click", 1)


def press(display, *keys):
    for key in keys:
        time.sleep(0.02)  # or SDL would take the same key again for a repeat
        display.xdotool("key", "--delay", 0, key)  # and so it would one that is down for long


def has_amber(display, x, y, width):
    return any(display.pixel(x + dx, y) == AMBER for dx in range(width))


def hover(display):
    display.point(*CUBE.centre(48 + 6))
    x = round(CUBE.centre(48 + 6)[0]) - 1
    wait_for("the hover guide", lambda: any(display.pixel(x, y) == MINT for y in range(350, 360)))


def test_hover_win_sign_restart_and_the_name_is_in_both_lists(display, folder, fourfall):
    with display.showing(FOURFALL):
        display.focus()
        press(display, "Down", "Return", "Return", "Return")
        wait_for("the game", lambda: latest(folder.path))
        hover(display)
        for balls, peg in enumerate(parse_moves(UP_A_PEG), 1):
            click(display, CUBE.centre(48 + peg))
            wait_for("the ball", lambda balls=balls: len(latest(folder.path).moves) == balls)
        wait_for("the score to be counted", lambda: has_amber(display, 1130, 376, 20))
        press(display, "Return")
        wait_for("the OK of the name entry", lambda: has_amber(display, 450, 560, 20))
        display.xdotool("type", "--delay", 0, "Georg")
        press(display, "Return")
        wait_for(
            "the signature", lambda: '"Georg"' in (folder.path / "highscores.json").read_text()
        )
    with display.showing(FOURFALL):
        wait_for("a name on place 1", lambda: has_amber(display, 932, 312, 60))
    lists = json.loads(fourfall("scores", "--json").stdout)
    assert [entry["name"] for entry in lists["eternal"] + lists["personal"]] == ["Georg"] * 2


def test_after_full_screen_and_a_resize_a_click_finds_its_peg(display, folder):
    with display.showing([*FOURFALL, "play", "--against", "human", "--first", "me"]):
        window = display.focus()
        for wanted in ("true", "false"):
            press(display, "F11")
            settings = folder.path / "settings.json"
            wait_for(
                "F11",
                lambda w=wanted, s=settings: s.exists() and f'"fullscreen": {w}' in s.read_text(),
            )
        display.xdotool("windowsize", window, 960, 540, "windowmove", window, LEFT + 100, TOP + 50)
        wait_for("the smaller picture", lambda: has_amber(display, 100 + 50, 50 + 222, 60))
        x, y = CUBE.centre(48 + 11)
        click(display, (100 + 0.75 * x, 50 + 0.75 * y))
        assert wait_for("the ball", lambda: latest(folder.path).moves) == (11,)


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_saves_the_clock_and_leaves(display, folder, name):
    heeding = ["env", f"--default-signal={name}"]  # the tests themselves may run under nohup
    with display.showing([*heeding, *FOURFALL, "play", "--against", "human"]) as game:
        hover(display)  # it takes a frame, so the clock has run
        game.send_signal(getattr(signal, name))
        assert game.wait(HANG_GUARD) == 0
    assert sum(latest(folder.path).thinking) > 0


@pytest.mark.parametrize("transport", [(), ("--pipes",)], ids=["folder", "pipes"])
@pytest.mark.needs("duel")
def test_two_windows_finish_a_duel_with_identical_journals(display, tmp_path, transport):
    (shared := tmp_path / "shared").mkdir()
    data = [tmp_path / "anna", tmp_path / "bernd"]
    commands = [
        [*FOURFALL, "duel", shared, *transport, "--data-dir", it, "--name", it.name] for it in data
    ]
    with display.showing(commands[0]), virtual_display() as second:
        wait_for(
            "Anna to be first", lambda: [*shared.glob("player_1"), *shared.glob("zuege/*.000")]
        )
        with second.showing(commands[1]):
            for balls, peg in enumerate(parse_moves(UP_A_PEG)):
                side = data[balls % 2]
                wait_for(
                    "the turn",
                    lambda side=side, balls=balls: (m := latest(side)) and len(m.moves) == balls,
                )
                click((display, second)[balls % 2], CUBE.centre(48 + peg))
            wait_for("the end", lambda: all(latest(side).is_over for side in data))
    anna, bernd = (next(side.glob("games/*.jsonl")).read_bytes() for side in data)
    assert anna == bernd and not list(shared.glob("player_*"))
