"""A family at one screen: everybody has their own games, and nobody types a name twice."""

from threading import Event
from unittest.mock import patch

import pygame
import pytest

from game.ai.ladder import LADDER, find_opponent
from game.engine.actions import Seat, TimeControl
from game.players.rating import Rating
from tests.games import UP_A_PEG
from tests.ui.player import DOWN, ENTER, ESC, LEFT, RATED, RIGHT, UP, A

LONG_GAME = "a1 b2 c3 d4 b1 c2 d1 a4"


def add(player, name, face):
    player.click("players", "new")
    player.press(*name, ENTER)
    player.click(face, "play_as")


@pytest.fixture
def family(player):
    for name, face in (("Mama", "human6"), ("Ben", "human2"), ("Oma", "human4")):
        add(player, name, face)
    return player


def beat(player, name, opponent):
    player.sit_down(UP_A_PEG[:-3], (Seat(name), find_opponent(opponent).seat()), terms=RATED)
    player.drop("a1")
    player.wait(3)


def test_what_was_spelt_is_discarded_only_after_asking(player):
    player.click("players", "new")
    player.press(*"Id", ESC, ENTER, "a")
    assert "Ida" in player.texts()
    player.press(ESC, ESC)
    assert "new" in player.ids and not player.saves.players.names()


def test_the_plus_on_the_title_asks_for_a_name_until_faces_are_left_out(family):
    family.saves.remove_player("Oma")
    family.click("players", "play_as", "more")
    family.wait(0.1)
    family.press(*"Ida", ENTER)
    family.click("human5", "play_as")
    assert family.app.context.player == "Ida"
    add(family, "Papa", "human1")
    assert "Player 1" not in family.texts()
    add(family, "Opa", "human2")
    family.click("more")
    family.wait(0.1)
    assert "names" in family.ids


def test_each_has_their_own_continue(family):
    for number, peg in ((0, "a1"), (1, "d4")):  # Ben and Mama, by the alphabet
        family.click(f"player{number}")
        assert "continue" not in family.ids
        family.click("remote", "two", "starter", "start")
        family.drop(peg)
        family.press(ESC)
    family.restart()
    family.click("player0", "continue")
    assert (family.moves, family.session.table.seats[0].name) == ("a1", "Ben")
    family.press(ESC)
    family.click("player2")
    assert "continue" not in family.ids


def test_a_pad_picks_who_plays_without_spelling(family):
    family.fill_in_new_game("cancel", "back")
    family.pad(*[DOWN] * 4, RIGHT, A)
    assert family.app.screen.focus == "player0" and family.app.context.player == "Ben"


def test_new_game_offers_the_known_names_but_not_one_for_both_seats(family):
    family.click("remote", "two", "pick1-0")
    assert not family.control("pick0-0").enabled and not family.control("pick1-2").enabled
    family.click("name0")
    family.press(*"BEN", ENTER, ENTER)
    assert "Two players need two names." in family.texts()
    family.click("ok", "pick0-1", "start")
    assert [seat.name for seat in family.session.table.seats] == ["Mama", "Ben"]


def test_a_name_typed_in_new_game_gets_a_profile_and_a_portrait(player):
    player.fill_in_new_game()
    player.press(*"Ida")
    player.click("human9-0", "start")
    player.restart()
    assert player.saves.players.profile("ida").portrait == "human9" and "Ida" in player.texts()


def test_who_begins_and_the_clock_are_chosen_and_remembered(player):
    player.click("remote", "two", "starter", "starter", "clock", "start")
    player.restart()
    player.click("remote", "two", "start")
    setup = player.session.table.match.setup
    assert (setup.starter, setup.terms.clock) == (1, TimeControl(60, 2))
    player.wait(61, step=1)
    assert player.session.table.match.winner == 0 and "PLAYER 1 WINS!" in player.texts()


def test_two_new_names_are_typed_in_a_row_and_keep_the_clock_that_was_shown(player):
    player.click("remote", "two", "clock", "start")
    player.restart()
    player.click("remote", "two", "name0")
    player.press(*"Uwe")
    player.press(pygame.K_RETURN)
    player.press(*"Eva")
    player.press(pygame.K_RETURN, pygame.K_RETURN)
    setup = player.session.table.match.setup
    assert [seat.name for seat in setup.seats] == ["Uwe", "Eva"]
    assert setup.terms.clock == TimeControl(60, 2)
    assert player.saves.players.profile("Uwe").clock == (60, 2)


def test_new_game_offers_each_player_their_own_opponent_and_clock(family):
    def terms():
        setup = family.session.table.match.setup
        return setup.seats[0].name, setup.seats[1].name, setup.terms.clock

    family.click("player0")
    family.fill_in_new_game("classic41", "clock", "start", "menu0", "title")
    family.click("player1")
    family.fill_in_new_game("start")
    assert terms() == ("Mama", "Pip", None)
    family.restart()
    family.click("player0", "play", "next")
    assert terms() == ("Ben", "Mira", TimeControl(60, 2))


@pytest.mark.parametrize(("arrows", "name"), [((), "Pip"), ((LEFT,), "Echo")])
def test_the_opponent_who_is_arrowed_to_is_played_and_passing_by_changes_nothing(
    player, arrows, name
):
    player.fill_in_new_game()
    player.pad(UP, UP, UP, *arrows)
    assert name.upper() in player.texts()
    player.pad(DOWN, DOWN)
    player.click("start")
    assert player.session.table.seats[1].name == name


def test_the_sparring_partner_meets_the_players_rating(player):
    beat(player, "Anna", "hard")
    player.press(ESC)
    player.app.context.choose_player("Anna")
    player.fill_in_new_game("sparring1", "start")
    level = player.session.table.seats[1].rating
    assert level == player.saves.players.record("Anna").rating.whole > 1200
    assert f"ECHO Rating {level}" in player.texts() and "Rung" not in player.texts()


def test_a_first_win_earns_a_star_and_leads_to_the_next_opponent(player):
    beat(player, "Anna", "medium")
    player.press(ENTER, ENTER)
    assert "A NEW STAR" in player.texts() and "Next: Mira" in player.texts()
    player.press(ENTER)
    assert "Take the corners" in player.texts()
    player.press(ENTER)
    assert [seat.name for seat in player.session.table.seats] == ["Anna", "Mira"]


def test_the_card_shows_a_rough_rating_at_first_and_each_change_once_it_has_settled(player):
    beat(player, "Anna", "medium")
    rating = player.saves.players.record("Anna").rating.whole
    assert f"Rating near {round(rating, -2)}" in player.texts() and "(+" not in player.texts()
    with patch.object(Rating, "is_provisional", False):
        player.send()
        assert f"{rating} (+{rating - 1000})" in player.texts()


def test_a_new_player_with_a_taken_name_is_asked_who_they_are(family):
    family.click("player0", "players", "new")
    family.press(*"mama", ENTER)
    assert "called Mama already" in family.texts() and family.app.context.player == "Ben"
    family.click("yes")
    assert family.app.context.player == "Mama"


@pytest.mark.parametrize("route", ["again", "new", "menu0 title play next"])
def test_giving_up_a_rated_game_is_announced_and_then_a_loss(player, route):
    player.app.context.choose_player("Anna")
    player.sit_down(LONG_GAME, (Seat("Anna"), LADDER[0].seat()), terms=RATED)
    player.click(*route.split())
    assert "loss" in player.texts() and player.saves.players.record("Anna").total.losses == 0
    player.click("yes", *["start"] * (route == "new"))
    assert player.moves == "" or len(player.moves) == 2
    assert player.saves.players.record("Anna").total.losses == 1


def test_resigning_leads_to_the_review(player):
    player.sit_down(LONG_GAME, (Seat("Anna"), LADDER[0].seat()), terms=RATED)
    player.click("menu1", "resign", "yes")
    player.wait(1)
    player.press(ENTER)
    assert player.screen == "ReviewScreen"
    assert player.saves.players.record("Anna").rating.whole < 1000


def test_the_profile_shows_the_record_against_programs_and_people(player):
    beat(player, "Anna", "medium")
    player.win()
    player.press(ESC)
    player.app.context.choose_player("Anna")
    player.click("players")
    assert "BRUNO ★ 1 0 0" in player.texts() and "Bernd 1 0 0" in player.texts()
    assert "2 rated games" in player.texts()


def test_renaming_merges_after_a_question_and_removing_keeps_the_games(family):
    beat(family, "Ben", "easy")
    family.press(ESC)
    family.click("player0", "players", "rename")
    family.press(*"mama", ENTER)
    family.click("yes")
    assert sorted(family.saves.players.names()) == ["Mama", "Oma"] and family.names() == ["Mama"]
    family.click("remove")
    family.press(ENTER)  # a hasty one
    assert family.names() == ["Mama"]
    family.click("remove", "yes")
    assert family.saves.players.names() == ["Oma"] and family.names() == []
    assert len(list(family.saves.games.newest())) == 1
    assert family.control(family.app.screen.focus).enabled


def test_merging_has_a_button_and_a_slow_edit_leaves_the_window_running(family, monkeypatch):
    rename, may_go_on = family.saves.players.rename, Event()

    def slow_rename(old, new):
        may_go_on.wait()
        return rename(old, new)

    monkeypatch.setattr(family.saves.players, "rename", slow_rename)
    family.click("player0", "players", "merge")
    family.press(ENTER)
    family.app.follow(family.control("yes").activate())
    family.app.step([pygame.Event(pygame.KEYDOWN, key=ESC, mod=0, unicode="", scancode=0)], 1)
    waiting = family.texts()
    may_go_on.set()
    family.until(lambda: family.screen == "PlayersScreen")
    assert "ONE MOMENT" in waiting and family.saves.players.names() == ["Mama", "Oma"]
    assert "✓ Mama 1000?" in family.texts()


def test_a_continued_game_shows_the_players_new_name(player):
    player.sit_down(LONG_GAME, (Seat("Anna"), LADDER[0].seat()))
    player.press(ESC)
    player.app.context.choose_player(player.saves.players.rename("Anna", "Anke"))
    player.restart()
    player.click("continue")
    assert "Anke" in player.texts() and "anna" not in player.texts().lower()


def test_games_shows_ones_own_first(family):
    beat(family, "Ben", "easy")
    beat(family, "Oma", "medium")
    family.press(ESC)
    family.click("learn", "games")
    assert "Bruno" in family.texts() and "Pip" not in family.texts()
    family.click("all")
    assert "Pip" in family.texts()
