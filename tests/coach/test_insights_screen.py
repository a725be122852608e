import json

import pytest

from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.coach import reports
from game.engine.actions import Seat
from game.ui import loop
from tests.games import HANG_GUARD, UP_A_PEG, lay, match_of
from tests.ui.player import ENTER

SEATS = (Seat("Anna"), find_opponent("medium").seat())


@pytest.fixture
def anna(player, monkeypatch):
    """She has lost five games, each by an unblocked peg."""
    monkeypatch.setattr(reports, "PACE", 0.001)
    player.app.context.choose_player("Anna")
    for _game in range(5):
        lay(player.session, match_of(UP_A_PEG, SEATS, 1))
    player.restart()
    return player


def test_one_button_trains_the_worst(anna):
    anna.click("players", "insights")
    anna.until(lambda: "next" in anna.ids)
    assert "5 of 5" in anna.texts() and "0 won, 0 drawn, 5 lost" in anna.texts()
    anna.press(ENTER)
    assert anna.app.screen.trainer.topic == "peg"


def test_it_says_when_there_are_too_few_games(player):
    player.click("players", "insights")
    player.until(lambda: "Too few games" in player.texts())


def test_the_command(anna, fourfall):
    reports.catch_up(anna.saves, Stop())
    anna.saves.close()
    record = json.loads(fourfall("insights", "--name", "anna", "--json").stdout)
    assert (record["games"], record["second"]["losses"]) == (5, 5) and 0 <= record["accuracy"] < 100
    assert record["weaknesses"][0] == {"theme": "peg", "missed": 5, "chances": 5}
    assert fourfall("insights", "--name", "Nobody").returncode == 2


def test_games_are_reviewed_at_the_title_but_never_during_a_game(anna):
    chores, count = loop._Chores(anna.app), "SELECT count(*) FROM reports"
    anna.sit_down("a1 b1")
    chores.follow(is_untouched=True)
    assert chores._job is None
    anna.restart()
    chores = loop._Chores(anna.app)
    chores.follow(is_untouched=True)
    chores._job.wait(HANG_GUARD)
    assert anna.saves.folder.db.value(count) == 1
    anna.click("learn", "lessons")
    chores.follow(is_untouched=True)
    assert chores._job is None
