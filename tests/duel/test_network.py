"""Duels by link through iroh, between two network namespaces, with relays off.

FOURFALL_LINK_DUELS=50 plays that many duels over a bad network.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from check.namespaces import can_make_machines, two_machines
from check.xwindow import CUBE, virtual_display, wait_for

from game.duel.protocol.link import find_link
from game.duel.transports.network import has_network
from tests.duel.helpers import ROOT, Processes, result_of, until
from tests.games import HANG_GUARD

pytestmark = pytest.mark.slow

DUEL = (sys.executable, "-m", "game", "duel")
RUDE = (sys.executable, Path(__file__).with_name("rude_caller.py"))


@pytest.fixture(autouse=True)
def _needs_namespaces():
    if not (has_network() and can_make_machines()):
        pytest.skip("needs iroh, network namespaces, iproute2 and nftables")


@pytest.fixture
def machines():
    with two_machines() as both:
        yield both


@pytest.fixture
def processes(machines):
    with Processes() as started:
        yield started


def headless(processes, machine, data, *words):
    options = "--headless", "--as", "easy", "--name", data.name, "--data-dir", data
    return processes.start(*machine.prefix, *DUEL, *words, *options)


def log_of(data):
    return "".join(it.read_text(encoding="utf-8") for it in data.glob("duels/logs/*.log"))


def test_strangers_are_refused_and_the_game_goes_on(machines, processes, tmp_path):
    here, there = machines
    pipe, words = subprocess.PIPE, ["--invite", "--text", "--data-dir", tmp_path / "Anna"]
    with subprocess.Popen(
        [*here.prefix, *DUEL, *words], stdin=pipe, stdout=pipe, text=True
    ) as anna:
        link = anna.stdout.readline().strip()
        wrong = find_link(link)._replace(secret="0" * 32).text

        def refusal(text):
            cleo = headless(processes, there, tmp_path / "Cleo", text)
            out, err = cleo.communicate(timeout=HANG_GUARD)
            assert (cleo.returncode, out) == (2, "")
            return err

        assert "does not know this link" in refusal(wrong)
        ben = headless(processes, there, tmp_path / "Ben", link[:60], link[60:])
        until(lambda: "Game 1" in log_of(tmp_path / "Ben"))
        assert "already used" in refusal(link)
        flood = processes.start(*there.prefix, *RUDE, link, "calls")
        assert "wrong secret" in flood.communicate(timeout=HANG_GUARD)[0]
        assert "Player" not in log_of(tmp_path / "Cleo")
        out = anna.communicate("say hello\nb2\nresign\n", timeout=HANG_GUARD)[0]
    assert result_of(ben)["moves"][0] == "b2" and "Ben" in out
    assert "says: hello" in log_of(tmp_path / "Ben")


def test_even_the_guest_is_held_to_the_limits(machines, processes, tmp_path):
    anna = headless(processes, machines[0], tmp_path / "Anna", "--invite")
    link = anna.stdout.readline().strip()

    def answer(manner):
        caller = processes.start(*machines[1].prefix, *RUDE, link, manner)
        return caller.communicate(timeout=HANG_GUARD)[0]

    assert "at most 8192 bytes" in answer("oversized")
    # The first window of QUIC holds about 156,000 of these frames. Nothing more is taken.
    assert int(answer("frames")) < 200_000
    assert "at most 8192 bytes" in answer("oversized") and anna.poll() is None


_LOOK_FOR_SOCKETS = """
import os, sys
from pathlib import Path
from game.duel.connecting import JoinOptions
from game.duel.mode import Duel
from game.ui.platform.window import Window
from tests.ui.player import Player

def sockets():
    kinds = ("udp", "udp6", "tcp", "tcp6", "raw", "raw6")
    tables = (path for kind in kinds if (path := Path("/proc/net", kind)).exists())
    return sum(len(path.read_text().splitlines()) - 1 for path in tables)

os.environ["SDL_VIDEODRIVER"] = "dummy"
player = Player(Window((1280, 720), exact=True), Path(sys.argv[1]))
player.wait(1)
shared = Path(sys.argv[1]).parent / "shared"
player.session.start(folder_duel := Duel(player.session, JoinOptions(shared)))
player.until(lambda: folder_duel.connection.has_worked)
player.session.leave()
player.click("remote", "duel")
player.wait(1)
assert "By link" in player.texts() and not sockets() and "iroh" not in sys.modules
for _visit in range(2):
    player.press(13)
    player.until(lambda: player.session.mode.link)
    assert sockets()
    print(player.session.mode.link)
    player.click("stop")
player.close()
"""


def test_no_socket_is_open_until_a_duel_by_link_is(machines, processes, tmp_path):
    here, data = machines[0], tmp_path / "Anna"
    words = "--invite", "--text", "--timeout", "0.01", "--data-dir", data
    link = (
        processes.start(*here.prefix, *DUEL, *words).communicate(timeout=HANG_GUARD)[0].split()[0]
    )
    command = [*here.prefix, sys.executable, "-c", _LOOK_FOR_SOCKETS, data]
    done = subprocess.run(command, cwd=ROOT, text=True, stdout=subprocess.PIPE, check=True)
    # The host is back on the same port each time, or the link would be stale.
    assert done.stdout.split()[-2:] == [link, link]


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb")
def test_two_real_windows_play_chat_and_rematch(machines, tmp_path, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    data, printed = [tmp_path / "Anna", tmp_path / "Ben"], tmp_path / "link"
    own = [[*DUEL, "--name", it.name, "--data-dir", it] for it in data]

    def both_log(text):
        wait_for(text, lambda: all(text in log_of(it) for it in data), patience=HANG_GUARD)
        time.sleep(0.6)  # The ball falls, and a second click is no double-click.

    with virtual_display() as anna, virtual_display() as ben:
        to_file = ["sh", "-c", 'exec "$@" > "$0"', printed]
        with (
            anna.showing([*machines[0].prefix, *to_file, *own[0], "--invite"]),
            ben.showing([*machines[1].prefix, *own[1], printed.read_text().strip()]),
        ):
            anna.focus()
            ben.focus()
            both_log("Game 1: Anna begins.")
            for ball, peg in enumerate((0, 1, 0, 1, 0, 1, 0)):
                (anna, ben)[ball % 2].point(*CUBE.centre(48 + peg), "click", 1)
                both_log(f"Ball {ball + 1}:")
            ben.xdotool("key", "k", "sleep", 1, "key", "--delay", 60, "g", "g", "Return")
            both_log("Ben says: gg")
            ben.xdotool("key", "p")
            both_log("Ben wants a rematch.")

            def accept():  # Enter leads through the celebration and the name entry.
                anna.xdotool("key", "Return", "sleep", 1)
                return "Anna wants a rematch." in log_of(data[0])

            wait_for("Anna's answer", accept, patience=HANG_GUARD)
            both_log("Game 2: Ben begins.")


def play_over_a_bad_network(seed, folder):
    """Returns both sides' results. Each mishap comes when a log has reached a certain length."""
    rng, names = Random(seed), [folder / "Anna", folder / "Ben"]
    with two_machines() as machines, Processes() as processes:
        for machine in machines:
            machine.lose(20)
        host = headless(processes, machines[0], names[0], "--invite")
        link = host.stdout.readline().strip()
        sides, printed = [host, headless(processes, machines[1], names[1], link)], ["", ""]
        for length in sorted(rng.sample(range(2, 20), 3)):
            side = rng.randrange(2)
            while log_of(names[side]).count("\n") < length and sides[side].poll() is None:
                time.sleep(0.005)
            if rng.random() < 0.35:
                machines[side].lose(100)
                time.sleep(rng.choice((1, 3, 8)))
                machines[side].lose(20)
            elif not printed[side]:
                sides[side].kill()
                printed[side] = sides[side].communicate()[0]
                listing = [*DUEL, "--list", "--json", "--data-dir", names[side]]
                if not printed[side] or json.loads(subprocess.check_output(listing))["duels"]:
                    sides[side] = headless(processes, machines[side], names[side], link)
                    printed[side] = ""
        return [
            json.loads(line) if line else result_of(process)
            for line, process in zip(printed, sides, strict=True)
        ]


def test_both_ends_agree_despite_loss_partitions_and_kills(tmp_path):
    seeds = range(int(os.environ.get("FOURFALL_LINK_DUELS", "2")))
    with ThreadPoolExecutor(5) as pool:
        games = pool.map(lambda seed: play_over_a_bad_network(seed, tmp_path / str(seed)), seeds)
        for host, guest in games:
            assert (host.pop("side"), guest.pop("side")) == ("first", "second")
            assert host == guest and host["result"] != "open"
