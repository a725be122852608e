import pygame
import pytest

from game import i18n
from game.ai.ladder import LADDER
from game.cup.saved import latest_cup
from game.engine import parse_moves
from game.ui.screen import FromTitle
from tests.games import UP_A_PEG
from tests.processes import until
from tests.ui.hands import Keyboard, Mouse, Pad
from tests.ui.inspection import parts_of
from tests.ui.player import ENTER, ESC
from tests.ui.soak.gestures import keystroke

FAMILY = "Anna", "Jonas", "Mia", "Opa", "Papa"


def set_up(player, hand, count):
    for name in FAMILY:
        player.saves.players.change(name)
    player.app.follow(FromTitle("cup"))
    player.wait(0.25)
    for number in range(count):
        hand.choose(f"person{number}")
    hand.choose("start")
    player.wait(1, 1)
    return player.session.mode


@pytest.mark.parametrize(
    ("device", "language"),
    [(Pad, "de"), *(pytest.param(it, "en", marks=pytest.mark.slow) for it in (Mouse, Keyboard))],
)
def test_a_cup_is_played_to_the_podium_with_one_device(player, device, language):
    i18n.set_language(language)
    hand = device(player)
    evening = set_up(player, hand, 4)
    hand.choose("next")
    hand.drop(0)
    hand.back()
    hand.choose("attendance")
    hand.choose("person4")
    hand.choose("done")
    assert len(evening.cup.present) == 5
    player.wait(1, 1)
    hand.choose("next")
    for peg in parse_moves(UP_A_PEG)[1:]:
        hand.drop(peg)
    player.wait(2, 1)
    hand.choose("next")
    hand.choose("finish")
    hand.choose("yes")
    player.wait(6, 2)
    winner = evening.seats[evening.cup.games[0].winner].name
    assert winner.upper() in player.texts()
    hand.choose("next")
    assert (player.screen, player.control("start").enabled) == ("SetupScreen", True)
    hand.choose("last")
    player.wait(6, 2)
    assert winner.upper() in player.texts()
    hand.choose("next")
    player.press(ESC)
    assert player.screen == "TitleScreen"
    player.app.context.choose_player(winner)
    player.app.follow(FromTitle("players"))
    player.wait(0.25)
    assert {"en": "1 cup won", "de": "1 Pokal gewonnen"}[language] in player.texts()


def test_a_program_is_told_apart_from_a_person_of_its_name(player):
    player.saves.players.change("LOTTE")
    player.app.follow(FromTitle("cup"))
    player.wait(0.25)
    assert "Bot Lotte" in player.texts()
    player.click("person0", "classic1", "rookie", "start")
    assert "Bot Lotte" in player.texts()
    assert {it.name for it in player.session.mode.named} == {"LOTTE", "Bot Lotte", "Pip"}


def test_a_screen_reader_is_told_what_the_tables_figures_are(player):
    set_up(player, Mouse(player), 3)
    names = [part.name for part in parts_of(player.app)]
    assert [names.count(it) for it in ("Place: 1", "Games: 0", "Points: 0")] == [3, 3, 3]


def test_a_ball_goes_back_only_if_the_other_agrees_and_there_are_no_hints(player):
    evening = set_up(player, Mouse(player), 3)
    player.click("next")
    player.drop("a1 b2")
    player.press("h", "t", "n", "p")
    assert (player.screen, evening.table.match.assisted) == ("TableScreen", False)
    player.press("u")
    assert f"{evening.call.seats[0].name}, may" in player.texts()
    player.press(ENTER)
    assert player.moves == "a1 b2"
    player.click("undo", "yes")
    assert player.moves == "a1"


def test_the_clocks_stand_at_the_standings_and_a_cup_survives_quitting(player):
    evening = set_up(player, Mouse(player), 3)
    player.click("next")
    player.drop("a1")
    player.press(ESC)
    left = evening.table.time_left(1)
    player.wait(30, 10)
    assert evening.table.time_left(1) == left
    player.restart()
    assert "An unfinished cup waits" in player.texts()
    player.click("remote", "cup")
    player.wait(1, 1)
    player.click("next")
    assert (player.screen, player.moves) == ("TableScreen", "a1")


def test_the_screen_says_when_the_evening_can_get_too_long(player):
    set_up(player, Mouse(player), 4)
    assert "more than planned" not in player.texts()
    player.click("attendance", "person4", "classic1", "rookie", "done")
    assert "more than planned" in player.texts()


def test_a_key_right_after_a_latecomer_finds_the_standings_up_to_date(player):
    evening = set_up(player, Mouse(player), 3)
    player.click("attendance", "classic1", "person0", "yes", "person1", "yes")
    assert 3 in evening.call.pair
    player.send(*keystroke(ESC), *keystroke(pygame.K_TAB))
    assert player.screen == "EveningScreen" and "Pip" in player.texts()


def test_a_game_between_programs_can_be_paused_and_skipped(player):
    player.session.paced = True
    player.app.follow(FromTitle("cup"))
    player.wait(0.25)
    player.click(*(it.id for it in LADDER[:3]), "start")
    player.wait(1, 1)
    player.click("next", "pause")
    table = player.session.table
    assert table.paused
    player.click("skip")
    until(lambda: (player.app.step([], 0.0), table.match.is_over)[1])  # in no time at all


def test_a_long_pause_counts_against_the_evening(player):
    set_up(player, Mouse(player), 4)
    player.wait(80, 40)
    assert "more than planned" not in player.texts()
    player.wait(1200, 600)
    assert "That can be 18 more than planned" in player.texts()


@pytest.mark.slow
def test_new_players_who_just_press_enter_get_different_faces(player):
    player.app.follow(FromTitle("cup"))
    player.wait(0.25)
    for name in FAMILY[:3]:
        player.click("new")
        player.press(*name, ENTER, ENTER)
    assert len({player.saves.players.profile(name).portrait for name in FAMILY[:3]}) == 3
    player.click("new")
    player.press(*"Zia", ENTER)
    player.click("cancel")
    assert player.saves.players.find("Zia") and not player.saves.players.profile("Zia").portrait


def test_a_cup_that_is_called_off_does_not_hide_the_last_podium(player):
    hand = Mouse(player)
    first = set_up(player, hand, 3)
    hand.choose("next")
    for peg in parse_moves(UP_A_PEG):
        first.table.drop(peg)
    player.wait(2, 1)
    first.finish()
    player.app.follow(FromTitle("cup"))
    player.wait(0.25)
    for number in range(3):
        hand.choose(f"person{number}")
    hand.choose("start")
    player.session.mode.finish()
    assert latest_cup(player.saves, is_over=True)[1] == first.cup
