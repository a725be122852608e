"""Whatever is official can be changed by a later round, and a league keeps its past."""

import json

import pytest

from game.errors import InputError
from game.league.rules import rulings
from game.league.rules.orders import Reason
from game.league.rules.state import DAY
from game.league.rules.wins import eternal_list
from tests.league.helpers import FIRST_WINS, Club, Commands

GAME, OTHER = "1-1-1-2", "1-1-2-1"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, ["Anna", "Ben"])


def formats(club):
    rounds = sorted((club.path / "runden").iterdir())
    return [json.loads(path.read_bytes())["format"] for path in rounds]


def test_an_ending_is_taken_back_first_and_then_ball_after_ball(club):
    club.play(GAME, ["a1", "b2", "c3"])
    club.resign(GAME, 0)
    club.run()
    club.now += 9 * DAY
    for balls, moves in ((None, "a1 b2 c3"), (None, "a1 b2"), (0, "")):
        game = club.run(rulings.take_back, GAME, balls).games[GAME]
        assert (club.moves(), game.result, game.due) == (moves, "open", club.now + 3 * DAY)
    assert club.told("1-1-2") == [Reason.TAKEN_BACK] * 3
    assert formats(club) == [1, 1, 1, 1, 2, 2, 2]
    with pytest.raises(InputError, match="nothing to take back"):
        club.run(rulings.take_back, GAME)
    before = club.log
    (club.path / "league.log").unlink()
    assert club.run() and club.log == before


def test_nothing_that_waits_or_comes_again_undoes_a_take_back(club):
    club.move(GAME, 1, "a1", "IF *:d4")
    club.move(GAME, 3, "a2")
    club.run()
    club.run(rulings.take_back, GAME)
    assert (club.league.pending, club.league.games[GAME].lines) == ({}, ())
    club.move(GAME, 1, "a1", "IF *:d4")
    club.run()
    assert (club.moves(), club.holds()) == ("", [Reason.REPEATED])
    assert club.run(rulings.accept, club.case()).games[GAME].moves == (0,)


def test_a_win_leaves_the_lists_when_it_is_taken_back_or_recalled(club):
    wins = [f"WIN {rung} 1 {','.join(FIRST_WINS)}" for rung in range(1, 11)]
    club.post("PLAYER 1-1-1", *wins)
    club.run()
    assert all(it.win.rung for it in eternal_list(club.play(GAME, FIRST_WINS)))
    club.post("PLAYER 1-1-1", "RECALL")
    club.post("PLAYER 1-1-1", wins[-1].replace(" 1 ", " 1 b2,"))
    assert [it.win.rung for it in eternal_list(club.run())] == [0]
    assert (club.run(rulings.take_back, GAME).wins, club.moves()) == ({}, " ".join(FIRST_WINS[:6]))


def test_rulings_and_earlier_seasons_by_command(tmp_path, capsys):
    league = Commands(tmp_path, capsys)
    club = Club(tmp_path, ["Anna", "Ben", "Cem"])
    league.shared = club.path
    assert "another member is called" in league("master", "rule", "rename", "Ben", "anna", status=2)
    league("master", "rule", "rename", "Ben", "Bernd")
    for name in ("Anna", "Cem"):
        league("master", "rule", "withdraw", name)
    (tmp_path / "mail.txt").write_text("Hello\nFOURFALL LEAGUE 1\nJOIN Anna\nEND\n")
    assert "Asks to take part: Anna" in league("master", "hand-in", str(tmp_path / "mail.txt"))
    assert "read before" in league("master", "hand-in", str(tmp_path / "mail.txt"))
    assert "nothing.eml" in league("master", "hand-in", "nothing.eml", status=2)
    league("master", "start")
    past = json.loads(league("anyone", "table", "--season", "1", "--json"))
    rows = [(it["name"], it["points"], it["withdrawn"]) for it in past["divisions"][0]["players"]]
    assert rows == [("Bernd", 8, False), ("Cem", 4, True), ("Anna", 0, True)]
    assert (past["season"], past["finished"], len(past["games"])) == (1, True, 6)
    assert not any(it["withdrawn"] for it in league.table()["divisions"][0]["players"])
    assert "withdrawn" in league("anyone", "table", "--season", "1")
    for text in (league("anyone", "table"), (club.path / "index.html").read_text("utf-8")):
        assert "Champion of season 1: Bernd" in text
    assert "has not begun" in league("anyone", "table", "--season", "3", status=2)
    assert "this season has no game" in league("master", "rule", "take-back", GAME, status=2)
    assert " 1 ??\nEND" in league("anyone", "table", "--mail", "bernd")


def test_a_move_that_came_after_a_forfeit_can_be_sent_again_once_that_is_taken_back(club):
    club.now += 9 * DAY
    club.run(rulings.forfeit, GAME)
    club.play(GAME, ["a1"])
    club.run(rulings.take_back, GAME)
    club.play(GAME, ["a1"])
    assert club.run(rulings.accept, club.case()).games[GAME].moves == (0,)


def test_a_withdrawn_player_whose_game_is_open_again_can_be_withdrawn_again(tmp_path):
    club = Club(tmp_path, ["Anna", "Ben"])
    club.run(rulings.withdraw, "Anna")
    assert not club.run(rulings.take_back, "1-1-1-2").is_finished
    assert club.run(rulings.withdraw, "Anna").is_finished
