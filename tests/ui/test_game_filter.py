from game.ai.ladder import find_opponent
from game.engine.actions import Seat
from game.ui.screen import FromTitle, Push
from game.ui.screens.records.games import GamesScreen
from tests.games import UP_A_PEG, lay, match_of
from tests.ui.player import ENTER, ESC


def test_games_are_filtered_by_opponent_and_result(player):
    anna, ben, bruno = Seat("Anna"), Seat("Ben"), find_opponent("medium").seat()
    player.app.context.choose_player("Anna")
    games = ((anna, bruno), 0), ((anna, bruno), 1), ((ben, anna), 0), ((ben, anna), 0)
    for seats, starter in games:
        lay(player.session, match_of(UP_A_PEG, seats, starter))
    player.app.follow(Push(screen := GamesScreen(player.app.context)))
    player.send()
    counts = []
    for clicked in ("result", "result", "opponent", "opponent", "result"):
        player.control(clicked).activate()
        player.send()
        counts.append(len(screen._keys))
    assert counts == [1, 3, 2, 1, 0]  # won, lost, lost to Ben, lost to Bruno, drawn with Bruno
    assert "Bruno" in player.texts() and "No game fits." in player.texts()


def test_a_game_without_a_ball_is_not_listed(player):
    player.press(ENTER, ESC)  # the first game, skipped
    player.sit_down("")
    player.sit_down("a1")
    player.app.follow(FromTitle("games"))
    player.send()
    player.click("all")
    assert len(player.app.screen._keys) == 1 and "Aborted" not in player.texts()
