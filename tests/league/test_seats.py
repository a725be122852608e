"""A seat belongs to a player, whose record follows the official state."""

import io
import json
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from game.league.mode import LeagueVisit
from game.league.rules import rulings
from game.league.rules.wins import eternal_list
from game.league.terminal import TerminalLeague
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from game.terminal.commands import Commands as TerminalCommands
from tests.league.helpers import FIRST_WINS, Club, Commands
from tests.store.sample import EXPECTED, unpack

GAME, OTHER = "1-1-1-2", "1-1-2-1"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, ["Anna", "Ben"])


@pytest.fixture
def league(club, capsys):
    """The player 1-1-1 plays from the data folder `home`."""
    league = Commands(club.root, capsys)
    league.shared = club.path
    league("home", "join", "--key", "1-1-1")
    return league


def saves_of(league, who="home"):
    return Saves(DataFolder(league.root / who))


def records(league, *words):
    league("home", "play", "--headless", *words)
    saves = saves_of(league)
    totals = {name: saves.players.record(name).total for name in saves.players.names()}
    return {name: (it.wins, it.losses) for name, it in totals.items()}, len(
        saves.scores.lists.eternal
    )


def test_a_player_who_is_renamed_between_two_wins_is_one_player(club, league):
    name = club.play(GAME, FIRST_WINS).name("1-1-1")
    assert records(league) == ({name: (1, 0)}, 1)
    saves_of(league).players.rename(name, "Anne")
    club.play(OTHER, ["b2", *FIRST_WINS])
    assert records(league, "--name", "Anne") == ({"Anne": (2, 0)}, 2)
    league("home", "join", "--name", "Anne")
    assert club.run().applicants == []


def test_a_result_that_is_taken_back_leaves_the_record_and_the_lists(club, league):
    name = club.play(GAME, FIRST_WINS).name("1-1-1")
    assert records(league) == ({name: (1, 0)}, 1)
    club.run(rulings.take_back, GAME)
    assert "ball 7 is next" in league("home", "play", "--headless")
    assert records(league) == ({name: (0, 0)}, 0)
    assert saves_of(league).players.record(name).ratings == []
    club.resign(GAME, 0)
    club.run()
    assert records(league) == ({name: (0, 1)}, 0)


def test_a_member_is_told_of_an_order_that_their_copy_did_not_write(club, league, fourfall):
    fourfall(*league.words("home", "play", "--text"), input="c3\n")
    club.run()
    assert (club.moves(), league("home", "play", "--headless")) == ("c3", "")
    club.play(GAME, ["a1", "b2"])
    told = league("home", "play", "--headless")
    assert "did not come from this copy" in told and "ball 3 on b2" in told and "c3" not in told


def test_joining_under_a_members_name_is_asked_about(club, league, monkeypatch):
    answers = io.StringIO("n\ny\n")
    answers.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", answers)
    name = club.league.name("1-1-2")
    assert "--key" in league("other", "join", "--name", name, status=1)
    assert club.run().applicants == []
    league("other", "join", "--name", name)
    assert [it.name for it in club.run().applicants] == [name]


def test_a_seat_taken_by_mistake_is_asked_about_and_can_be_left(club, league, monkeypatch):
    club.post("PLAYER 1-1-2", f"WIN 4 8000 {','.join(FIRST_WINS)}")
    name = club.run().name("1-1-2")
    answers = io.StringIO("n\ny\n")
    answers.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", answers)
    assert f"1-1-2 is {name}" in league("other", "join", "--key", "1-1-2", status=1)
    assert "nobody has joined" in league("other", "play", "--headless", status=2)
    league("other", "join", "--key", "1-1-2")
    league("other", "leave", "--name", name)
    assert "has not joined" in league("other", "leave", "--name", name, status=2)
    assert len(eternal_list(club.run())) == 1 and not club.league.is_finished


def test_at_a_terminal_resign_names_the_game_and_asks(club, league, monkeypatch):
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
    with closing(Session(saves_of(league), Random(1))) as session:
        session.start(visit := LeagueVisit(session, club.path))
        visit.client.refresh()
        visit.open(OTHER)
        commands = TerminalCommands(session, TerminalLeague(session))
        for answer, is_over in (("no", False), ("yes", True)):
            assert f"({OTHER})? Type yes or no." in commands.carry_out("resign")
            commands.carry_out(answer)
            assert visit.game.is_over is is_over


def test_a_removed_player_is_gone_from_the_seats_the_cache_and_the_letters(club, league):
    league("master", "join", "--key", "1-1-1")
    name = club.league.name("1-1-1")
    club.hand_in(f"Subject: {name}\n\nDear {name},\nI play b3.\n".encode(), f"To {name}.eml")
    saves_of(league, "master").remove_player(name)
    for path in (club.root / "master").rglob("*"):
        if path.is_file() and "backups" not in path.parts:
            assert name.encode() not in path.name.encode() + path.read_bytes()
    assert "Dear ?, / I play b3." in league("master", "rule")


def test_a_league_of_the_release_goes_on_with_its_seat_and_its_master(tmp_path, capsys):
    unpack(tmp_path)
    league = Commands(tmp_path, capsys)
    league.shared = tmp_path / "league"
    table = league.table()
    assert [it.pop("withdrawn") for it in table["divisions"][0]["players"]] == [False, False]
    assert table == EXPECTED["league_table"]
    saves = saves_of(league, "data")
    record, lists = saves.players.record("Anna"), saves.scores.lists
    league("data", "play", "--headless")
    saves = saves_of(league, "data")
    assert (saves.players.record("Anna"), saves.scores.lists) == (record, lists)
    assert "Anna plays b3" in league("data", "run")
    last = json.loads(max((league.shared / "runden").iterdir()).read_bytes())
    assert last["format"] == 1 and "listed" not in str(last)
    league("data", "rule", "take-back", OTHER)
    league("data", "play", "--headless")
    assert saves_of(league, "data").players.record("Anna").total.wins == record.total.wins - 1


def test_a_letter_that_the_release_archived_is_replaced_by_its_orders(club):
    letter = "Dear Anna\nFOURFALL LEAGUE 1\nPLAYER 1-1-1\nMOVE 1-1-1-2 1 b3\nEND\nLindenweg 4\n"
    (club.path / "archiv" / "old.txt").write_text(letter)
    next((club.root / "master").rglob("*.log-head")).unlink()
    club.run()
    assert "lindenweg" not in club.published() and "move 1-1-1-2 1 b3" in club.published()
    assert next((club.root / "master").rglob("old.txt")).read_text() == letter


def test_a_seat_of_the_release_follows_a_rename_before_the_first_visit(tmp_path, capsys):
    league = Commands(tmp_path, capsys)
    league.shared = tmp_path / "league"
    Saves(DataFolder(unpack(tmp_path))).players.rename("Anna", "Anne")
    league("data", "play", "--headless", "--name", "Anne")
    assert not saves_of(league, "data").players.find("Anna")
