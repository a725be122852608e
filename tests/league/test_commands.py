"""The league's commands, as real processes and with a data folder for each member."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from game.engine import peg_name
from tests.games import HANG_GUARD
from tests.league import referee
from tests.league.helpers import FIRST_WINS, Commands, typed
from tests.processes import Processes, needs_posix, until


@pytest.fixture
def league(tmp_path, capsys):
    return Commands(tmp_path, capsys)


@pytest.fixture
def keys(league):
    """Of a league of Anna and Ben, each with a data folder. `game` is the one that Anna begins."""
    league("master", "new")
    for name in ("Anna", "Ben"):
        league(name, "join", "--name", name)
    league("master", "start")
    found = {it["name"]: it["key"] for it in league.table()["divisions"][0]["players"]}
    return found | {"game": f"{found['Anna']}-{found['Ben'][-1]}"}


def type_moves(league, table, name):
    """As somebody without the game would, on Windows, always under the same file name."""
    key = next(p["key"] for it in table["divisions"] for p in it["players"] if p["name"] == name)
    lines = ["Liebe Grüße!", "fourfall league 1", f"PLAYER {key} {name}"]
    for game in table["games"]:
        moves = game["moves"]
        if game["result"] == "open" and game[("first", "second")[len(moves) % 2]] == key:
            peg = next(it for it in map(peg_name, range(16)) if moves.count(it) < 4)
            lines.append(f"MOVE {game['key']} {len(moves) + 1} {peg} größer")
    if lines[-1].startswith("MOVE"):  # A letter without an order would be put to the master.
        league.post("Züge von mir.txt", "\r\n".join([*lines, "END", ""]).encode("cp1252"))


@pytest.mark.slow
def test_six_programs_and_a_typist_play_two_seasons(league):
    programs = ["easy", "rookie", "amateur", "medium", "classic4", "hard"]
    league("master", "new", "--name", "Büro", "--division-size", "4")
    for program in programs:
        league(program, "join", "--name", program, "--as", program)
    league.post("join.txt", "FOURFALL LEAGUE 1\r\nJOIN Jörg Weiß\r\nEND\r\n".encode("cp1252"))
    places, played = [], []
    for season in (1, 2):
        league("master", "start")
        while not (table := league.table())["finished"]:
            for program in programs:
                league(program, "play", "--headless")
            type_moves(league, table, "Jörg Weiß")
            assert "Set aside" not in league("master", "run")
        referee.check_table(table)
        assert (table["season"], len(table["games"])) == (season, 6 + 12)
        places.append([[it["name"] for it in each["players"]] for each in table["divisions"]])
        played += table["games"]
    (top, bottom), (new_top, _new_bottom) = places
    assert set(new_top) == {*top[:-1], bottom[0]}
    league("hard", "play", "--headless")
    own = {it["key"]: it["moves"] for it in played}
    journals = list((league.root / "hard" / "games").glob("*.jsonl"))
    assert len(journals) == sum(2 * len(it) - 2 for each in places for it in each if "hard" in it)
    for path in journals:
        setup, *actions = map(json.loads, path.read_text("utf-8").splitlines())
        assert [it["peg"] for it in actions] == own[setup["game"].split("-", 2)[2]]


@pytest.mark.slow
def test_programs_of_one_data_folder_play_each_other_in_one_go(league):
    league("home", "new", "--delete")
    assert [league.table()[it] for it in ("season", "finished", "games")] == [0, False, []]
    for name in ("Pip", "Bruno"):
        league("home", "join", "--name", name, "--as", "medium")
    league("home", "start")
    assert "MOVE 1-1-1-2 7 " in league("home", "play", "--headless")
    assert [game["moves"] for game in league.table()["games"]] == [[], []]
    assert "Season 1 is over" in league("home", "run")
    referee.check_table(league.table())
    assert league("home", "play", "--headless") == ""
    assert sorted(it.name for it in league.shared.iterdir()) == [
        "index.html",
        "league.log",
        "runden",
        "zuege",
    ]


def test_a_faulty_order_is_shown_told_to_its_author_and_ruled_on(league, keys, fourfall):
    league.post("anna.txt", typed(f"PLAYER {keys['Anna']}", f"MOVE {keys['game']} 1 e5 good luck"))
    done = fourfall(*league.words("master", "run"))
    shown = (
        f"anna.txt, line 3: not a peg; pegs run from a1 to d4: MOVE {keys['game']} 1 e5 good luck"
    )
    assert (done.returncode, done.stderr, f"[1] Anna, {shown}" in done.stdout) == (0, "", True)
    assert shown in league("Anna", "play", "--headless") and shown in league("master", "rule")
    assert league("Ben", "play", "--headless") == ""
    assert "no order with the number 2" in league("master", "rule", "reject", "2", status=2)
    assert "another copy is the master" in league("Ben", "rule", "reject", "1", status=1)
    league("Ben", "rule", "take-over")
    assert "Anna plays d4" in league("Ben", "rule", "correct", "1", f"MOVE {keys['game']} 1 d4")
    assert "not overdue" in league("Ben", "rule", "forfeit", keys["game"], status=2)
    assert "now due by" in league("Ben", "rule", "extend", keys["game"], "--days", "1,5")
    assert "Season 1 is over" in league("Ben", "rule", "withdraw", "anna")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["table"], "there is no league in"),
        (["join", "--name", "Anna"], "there is no league in"),
        (["run", "--watch"], "there is no league in"),
        (["new", "--days", "nan"], "not a number of days"),
        (["new", "--division-size", "1"], "from 2 to 64"),
        (["join", "--name", "Anna", "--as", "nobody"], "there is no opponent"),
    ],
)
def test_bad_input_names_its_cause_and_creates_nothing(league, words, message):
    assert message in league("anyone", *words, status=2)
    assert not league.shared.exists()


@pytest.mark.slow
def test_a_game_in_the_terminal_is_live_then_official_and_rated(league, keys, fourfall):
    def play(who, *lines):
        done = fourfall(*league.words(who, "play", "--text"), input="\n".join((*lines, "")))
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def scores(who):
        return json.loads(fourfall("scores", "--json", "--data-dir", league.root / who).stdout)

    out = play("Anna", "hint", "undo", "a1 *:a1,*:a1,*:a1", "b2")
    assert "no help is allowed" in out and "(provisional)" in out and "No move is due" in out
    out = play("Ben", f"open {keys['game']}", *FIRST_WINS[1::2])
    assert "Anna wins against Ben. The next round makes it official." in out
    assert "Your name" not in play("Anna", "games")
    league("master", "run")
    assert "Your name" not in play("Anna", "quit")
    assert [it["name"] for it in scores("Anna")["eternal"]] == ["Anna"]
    assert "Your name" not in play("Anna") + play("Ben")
    for who, record in (("Anna", [1, 0]), ("Ben", [0, 1])):
        players = json.loads(fourfall("players", "--json", "--data-dir", league.root / who).stdout)
        assert [[it["name"], it["won"], it["lost"]] for it in players] == [[who, *record]]
    assert str(scores("Anna")["eternal"][0]["score"]) in (league.shared / "index.html").read_text(
        "utf-8"
    )


@pytest.mark.slow
@needs_posix
def test_a_watching_master_publishes_rounds_until_it_is_stopped(league, keys):
    with Processes() as processes:
        master = processes.start(
            sys.executable, "-m", "game", *league.words("master", "run", "--watch", "--yes")
        )
        for ball, player in enumerate(("Anna", "Ben"), 1):
            league.post(
                "x.txt",
                typed(f"PLAYER {keys[player]}", "WHEN so", f"MOVE {keys['game']} {ball} b2"),
            )
            until(lambda: not (league.shared / "zuege" / "x.txt").exists())
        master.send_signal(signal.SIGTERM)
        out, err = master.communicate(timeout=HANG_GUARD)
    assert (master.returncode, err, "Ball 2: Ben plays b2" in out) == (0, "", True)


@needs_posix
def test_at_a_terminal_the_master_is_asked(league, keys):
    game, other = keys["game"], f"{keys['Ben']}-{keys['Anna'][-1]}"
    lines = ["WHEN it rains", f"MOVE {game} 1 a1", f"MOVE {other} 2 z9", "TIME 9", "JOIN", "WIN"]
    league.post("anna.txt", typed(f"PLAYER {keys['Anna']}", *lines))
    ours, theirs = os.openpty()
    os.write(ours, f"y\nMOVE {other} 2 b2\n-\n\n".encode())
    command = [sys.executable, "-m", "game", *league.words("master", "run")]
    os.write(ours, b"\4")  # A question too many must not wait for ever.
    with subprocess.Popen(command, stdin=theirs, stdout=theirs) as master:
        os.close(theirs)
        with suppress(OSError):  # which is how Linux says that the other end has closed
            while os.read(ours, 4096):
                pass
    os.close(ours)
    league.post("ben.txt", typed(f"PLAYER {keys['Ben']}", f"MOVE {other} 1 d4"))
    left = league("master", "run").partition("For the master")[2]
    assert (master.returncode, ": WIN" in left, "JOIN" in left) == (0, True, False)
    assert {it["key"]: it["moves"] for it in league.table()["games"]} == {
        game: ["a1"],
        other: ["d4", "b2"],
    }
