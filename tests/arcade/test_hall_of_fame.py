"""A signed run makes its player, and stands in High scores and on the title."""

from game.arcade.rules.runs import Contest
from game.highscore.lists import Entry
from tests.ui.player import LEFT


def test_a_guest_who_signs_a_run_is_known_everywhere(player):
    player.saves.scores.enter(Contest.TOWER, Entry("run", "Player 1", 4321, rung=10))
    player.session.sign_entry("run", "ADA")
    player.restart()
    assert player.app.context.player == "ADA"
    assert "THE TOWER" in player.texts() and "4321" in player.texts()
    player.click("scores")
    assert {"eternal", "personal", "today", "fastest", "tower", "rush"} <= set(player.ids)
    player.pad(LEFT, LEFT)
    assert [row.name for row in player.app.screen.rows if row.entry] == ["ADA"]
    player.click("remove", "yes")
    assert not player.saves.scores.ranking(Contest.TOWER)
