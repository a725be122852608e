"""Every command works from the executable."""

import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest
from check.namespaces import can_make_machines, two_machines

from game import __version__, i18n
from game.cli.entry import all_commands
from game.resources import asset
from tests.games import HANG_GUARD

pytestmark = pytest.mark.slow

WON = "a1 b1 a2 b2 a3 b3 a4"
LATE = (
    "b1 d1 b1 b1 a1 a3 a4 a3 b1 c2 d3 a4 d4 c4 c3 b2 c3 b2 a3 d2 a2 b2 b2 a2 "
    "a1 a1 d2 b3 d3 d2 d1 d4 c3 c3 d3 d3"
)


def test_no_command_is_left_untested():
    assert not [it for it in all_commands() if f"test_{it.name}" not in globals()]


def test_selftest(game):
    """From a folder with a space and an umlaut, with an empty environment."""
    empty = game.env if sys.platform == "win32" else {}
    shots = game.folder / "Bilder"
    assert "passed" in game("selftest", "--shots", shots, env=empty, cwd=game.folder)
    assert (shots / "help_licences.png").read_bytes().startswith(b"\x89PNG")


def test_version(game):
    assert game("--version").startswith(f"fourfall {__version__} (compiled search core loaded")


@pytest.mark.parametrize("language", sorted(set(i18n.languages()) - {"en"}))
def test_each_language_is_inside(game, fourfall, language):
    translated = game("scores", "--lang", language)
    assert translated == fourfall("scores", "--lang", language).stdout != game("scores")


def test_play(game):
    game.win()
    assert [entry["name"] for entry in json.loads(game("scores", "--json"))["eternal"]] == ["Jörg"]
    assert "1 ok" in game("scores", "verify")


def test_scores(game):
    typed = game.folder / "Liste.txt"
    typed.write_text("1. JÜRGEN 678\n", encoding="cp1252")
    game("scores", "import", typed)
    assert re.search(r"JÜRGEN\.+ +678", game("scores"))


def test_players(game):
    game.win()
    game("players", "rename", "Jörg", "Zoë")
    assert "Zoë" in game("players")
    assert [entry["name"] for entry in json.loads(game("scores", "--json"))["eternal"]] == ["Zoë"]


def test_backup(game):
    game.win()
    game("backup", "Sicherung.db")
    assert (game.home / "Sicherung.db").read_bytes().startswith(b"SQLite format 3")


def test_restore(game):
    game.win("--data-dir=old")
    game("backup", "Sicherung.db", "--data-dir=old")
    assert "1 game" in game("restore", "Sicherung.db")
    assert "Nothing was added" in game("restore", "old")
    assert [entry["name"] for entry in json.loads(game("scores", "--json"))["eternal"]] == ["Jörg"]


@pytest.mark.needs("coach")
def test_insights(game, fourfall):
    moves = "".join(f"{peg}\n" for peg in ("a1", "b1", "c1", "d1") for _ball in range(4))
    game(
        "play",
        "--text",
        "--against=amateur",
        "--name=Jörg",
        "--seed=1",
        input=moves + "resign\ny\n",
    )
    words = "insights", "--name=Jörg", "--json"
    frozen = json.loads(game(*words))
    assert frozen["games"] == 1
    assert frozen == json.loads(fourfall(*words, "--data-dir", game.saves).stdout)


@pytest.mark.needs("league")
def test_league(game):
    club = game.folder / "Verein"
    game("league", "new", club)
    for name in ("Pip", "Jörg"):
        game("league", "join", club, "--name", name, "--as", "medium")
    game("league", "start", club)
    game("league", "play", club, "--headless")
    assert "Season 1 is over" in game("league", "run", club)
    report = (club / "index.html").read_text(encoding="utf-8")
    assert "Jörg" in report
    assert asset("league/report.css").read_text(encoding="utf-8").strip() in report


@pytest.mark.needs("league")
def test_a_league_reads_mail(game):
    game("league", "new", "Verein")
    head = "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable"
    body = "<p>FOURFALL LEAGUE 1<br>JOIN J=C3=B6rg<br>END</p>"
    (game.home / "mail.eml").write_text(f"From: j@example.org\nSubject: Liga\n{head}\n\n{body}\n")
    assert "Jörg" in game("league", "hand-in", "Verein", "mail.eml")


@pytest.mark.needs("coach")
def test_analyse(game):
    """It ends as soon as every move is proven."""
    moves = json.loads(game("analyse", *LATE.split(), "--time=300", "--json"))["moves"]
    assert moves
    assert {move["result"] for move in moves} <= {"win", "draw", "loss"}


def test_replay(game):
    (game.home / "game.txt").write_text(WON, encoding="utf-16")
    assert json.loads(game("replay", "game.txt", "--json"))["result"] == "first"


def test_replay_writes_pictures(game):
    (game.home / "game.txt").write_text(WON)
    for name, signature in (("game.gif", b"GIF89a"), ("game.png", b"\x89PNG")):
        game("replay", "game.txt", "--to", name)
        assert (game.home / name).read_bytes().startswith(signature)


@pytest.mark.needs("coach")
def test_review(game):
    (game.home / "game.txt").write_text(WON)
    assert json.loads(game("review", "game.txt", "--json"))["deciding"]["better"] == "a4"


@pytest.mark.needs("coach")
def test_puzzles(game, fourfall):
    assert json.loads(game("puzzles", "--json")) == json.loads(fourfall("puzzles", "--json").stdout)


def test_solve(game, fourfall):
    words = ["solve", *LATE.split(), "--threads=2", "--time=300", "--json"]
    frozen, source = json.loads(game(*words)), json.loads(fourfall(*words).stdout)
    assert frozen["result"] == source["result"] != "unknown"


def test_engine(game):
    answers = game("engine", input="perft 2\nposition a1 b1 a2 b2 a3 b3\ngo movetime 200\n")
    assert "nodes 256" in answers
    assert "bestmove a4" in answers


def test_arena(game):
    """One side is a second copy of the executable."""
    side = f'cmd:"{game.path}" engine --as classic3'
    options = ["--games=2", "--seed=1", "--movetime=300000", "--json"]  # neither side uses the time
    match = json.loads(game("arena", side, "classic1", *options))
    assert match["wins"] == 2


def test_bench(game, fourfall):
    frozen, source = (
        re.findall(r"(\d+) nodes", t) for t in (game("bench"), fourfall("bench").stdout)
    )
    assert frozen
    assert frozen == source


@pytest.mark.parametrize("transport", [[], ["--pipes"]] if hasattr(os, "mkfifo") else [[]])
@pytest.mark.needs("duel")
def test_duel(game, transport):
    def side(opponent):
        options = ["--headless", "--timeout=300", "--as", opponent, "--data-dir", opponent]
        return json.loads(game("duel", game.folder, *options, *transport))

    with ThreadPoolExecutor() as pool:
        one, other = pool.map(side, ["classic2", "classic3"])
    assert one["moves"] == other["moves"]
    assert one["result"] == other["result"] != "open"
    assert {one["side"], other["side"]} == {"first", "second"}


@pytest.mark.needs("duel")
def test_a_duel_by_link_loads_iroh(game):
    if not (find_spec("iroh") and can_make_machines()):
        pytest.skip("needs iroh, network namespaces, iproute2 and nftables")

    def side(machine, opponent, place):
        options = ["--headless", "--relay=off", "--as", opponent, "--data-dir", opponent]
        command = [*machine.prefix, game.path, "duel", place, *options]
        env = game.env | {"PATH": os.defpath}
        return subprocess.Popen(command, env=env, cwd=game.home, stdout=subprocess.PIPE, text=True)

    with (
        two_machines() as (here, there),
        side(here, "classic2", "--invite") as host,
        side(there, "classic3", host.stdout.readline().strip()) as guest,
    ):
        try:
            one, other = (json.loads(it.communicate(timeout=HANG_GUARD)[0]) for it in (guest, host))
        finally:
            host.terminate()
            guest.terminate()
    assert one["moves"] == other["moves"]
    assert one["result"] == other["result"] != "open"


def test_bad_input_is_one_line_and_status_2(game):
    done = game.run("solve", "z9", status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_ends_quietly_and_clears_up(game):
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [game.path, "engine"],
        env={**game.env, "TMPDIR": str(game.home)},
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as engine:
        print("isready", file=engine.stdin, flush=True)
        assert engine.stdout.readline() == "readyok\n"
        os.killpg(engine.pid, signal.SIGINT)  # as a terminal does
        assert engine.wait(300) in (130, -signal.SIGINT)
        assert engine.stderr.read() == ""
    assert not list(game.home.glob("_MEI*"))
