"""The window as a screen reader finds it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from game.ai.ladder import LADDER
from game.engine.actions import Seat, Terms, TimeControl
from game.ui.narrator import Narrator
from game.ui.platform.reader import REQUEST, Role
from tests.games import HANG_GUARD
from tests.ui.inspection import parts_of

LAUNCHER, DEBIANS_PYTHON = "/usr/libexec/at-spi-bus-launcher", "/usr/bin/python3"


@pytest.fixture
def reader(player):
    """Stands in for AccessKit: it keeps the latest tree, and all that was announced."""
    fake = SimpleNamespace(is_listening=True, parts={}, news=[])

    def show(screen, _scale, news):
        fake.parts = dict(enumerate(screen.walk()))
        fake.news += news.splitlines()

    def press(name):
        target = next(id_ for id_, part in fake.parts.items() if part.name.startswith(name))
        player.send(pygame.Event(REQUEST, target=target, presses=True))

    fake.show, fake.press = show, press
    player.app._narrator = Narrator(fake)
    return fake


def pegs(player):
    return {part.name for part in parts_of(player.app) if part.role is Role.CELL}


def test_pegs_say_what_they_hold_and_a_hidden_cube_says_nothing(player):
    table = player.sit_down("a1 a1 b2", terms=Terms(clock=TimeControl(60)))
    assert {"a1: Anna, Bernd", "b2: Anna", "d4: empty"} <= pegs(player) and len(pegs(player)) == 16
    table.paused = True
    player.wait(0.25)
    names = [part.name for part in parts_of(player.app)]
    assert all(name.endswith(": hidden") for name in names if "a1" in name or "b2" in name)


def test_a_reader_drops_balls_and_hears_each_move_and_the_result_once(player, reader):
    player.sit_down("a1 d4 a1 d1 a1")
    for peg in ("a4", "a1"):
        reader.press(peg)
    player.wait(2)
    assert player.moves.endswith("a4 a1")
    for sentence in ("Ball 6: Bernd, a4, layer 1.", "Ball 7: Anna, a1, layer 4.", "ANNA WINS!"):
        assert reader.news.count(sentence) == 1


def test_a_programs_saying_can_be_read_but_is_not_announced_before_each_move(player, reader):
    player.sit_down("a1 b2", (Seat("Anna"), LADDER[0].seat()))
    names = [part.name for part in reader.parts.values()]
    assert any(name.startswith("Peep!") for name in names) and "Peep!" not in reader.news
    assert sum(name.startswith(("Point at", "Enter drops")) for name in names) == 1


def test_portraits_are_described_and_a_record_names_its_figures(player):
    player.saves.players.change("Anna")
    player.app.context.choose_player("Anna")
    player.click("players")
    assert "10, TETRA, Won: 0, Drawn: 0, Lost: 0" in [part.name for part in parts_of(player.app)]
    player.click("portrait")
    names = {part.name for part in parts_of(player.app) if part.role is Role.OPTION}
    assert len(names) == 12 and "Grandmother" in names


def test_nothing_is_described_while_no_reader_listens(player, reader):
    reader.is_listening = False
    player.sit_down("a1")
    assert (reader.parts, player.app.frame.parts) == ({}, [])


@pytest.mark.slow
def test_through_at_spi_alone_a_client_beats_rung_1_signs_and_reads_its_place(tmp_path):
    tools = (LAUNCHER, DEBIANS_PYTHON, "dbus-run-session", "xvfb-run")
    if not all(map(shutil.which, tools)) or subprocess.call(
        [DEBIANS_PYTHON, "-c", "import pyatspi"]
    ):
        pytest.skip("needs at-spi2-core, python3-pyatspi, dbus and xvfb")
    script = """
        "$1" --launch-immediately --a11y=1 --screen-reader=1 >&2 & bus=$!
        until dbus-send --session --print-reply --dest=org.freedesktop.DBus / \\
            org.freedesktop.DBus.ListNames | grep -q org.a11y.Bus; do sleep 0.1; done
        "$2" -m game --mute >&2 & game=$!
        shift 2; "$@"; status=$?
        kill $game $bus; wait; exit $status
    """
    steps = ["Play$", "Skip", "Play against Pip", "play", "New high", "A$", "D$", "A$", "OK$"]
    client = [DEBIANS_PYTHON, Path(__file__).with_name("atspi_client.py"), *steps]
    private = ["xvfb-run", "-a", "dbus-run-session", "--", "sh", "-c", script, "sh"]
    env = {**os.environ, "XDG_RUNTIME_DIR": str(tmp_path), "HOME": str(tmp_path)}
    for name in ("AT_SPI_BUS_ADDRESS", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        env.pop(name, None)
    command = [*private, LAUNCHER, sys.executable, *client]
    said = subprocess.check_output(command, env=env, text=True, timeout=HANG_GUARD).splitlines()
    assert said[-1].startswith("PLACE 1: ADA ")
    assert any(line.startswith("Ball 3: ") for line in said) and "YOU WIN!" in said
