import pygame
import pytest

from game.ai.ladder import find_opponent
from game.engine.actions import Seat
from game.highscore.lists import Entry, ListName
from game.play.journals import new_key
from game.play.road import stars_of
from game.ui.widgets.people import face_named
from tests.games import UP_A_PEG
from tests.players.helpers import enter
from tests.ui.player import DOWN, ENTER, ESC, LEFT, RATED, RIGHT, START, UP, A, B

CORRECTED = "A" * 29 + "B"


@pytest.fixture
def signer(player):
    player.win()
    player.press(ENTER)
    return player


def test_enter_is_deaf_for_half_a_second_while_the_score_counts_up(player):
    player.sit_down(UP_A_PEG[:-3])
    player.drop("a1")
    player.press(ENTER)
    assert player.screen == "TableScreen" and "5600" not in player.texts()
    player.wait(3)
    assert "5600" in player.texts()
    player.press(ENTER)
    assert player.screen == "NameEntryScreen"


def test_with_only_the_keyboard(signer):
    signer.press(*"A" * 33, pygame.K_BACKSPACE, "B", ENTER)
    assert signer.names() == [CORRECTED] and "Place 1" in signer.texts()


def test_with_only_the_mouse(player):
    player.win()
    player.click("next", *"A" * 33, "erase", "B", "ok")
    assert player.names() == [CORRECTED]


def test_with_only_a_pad(player):
    player.win()
    player.pad(A, *[UP] * 4, *[LEFT] * 8, *[A] * 33, B, RIGHT, A, *[DOWN] * 4, RIGHT, RIGHT, A)
    assert player.names() == [CORRECTED] and player.screen == "ScoresScreen"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("Łucja", "Łucja"), ("Иван", "Иван"), ("   ", "Anna"), ("", "Anna"), ("../x\0", "../x")],
)
def test_the_name_is_on_both_lists_after_a_restart(signer, typed, stored):
    signer.send(*(pygame.Event(pygame.TEXTINPUT, text=char) for char in typed))
    signer.press(ENTER)
    signer.restart()
    assert (
        signer.names() == signer.names(ListName.PERSONAL) == [stored] and stored in signer.texts()
    )


def test_a_pasted_line_break_becomes_a_space(signer):
    signer.window.copy("Anna\r\nLena\n")
    signer.press("v", mod=pygame.KMOD_LCTRL)
    signer.press(ENTER)
    assert signer.names() == ["Anna Lena"]


@pytest.mark.parametrize("keys", [(), (ESC, ESC), (ESC, "p")])
def test_leaving_without_signing_enters_the_players_name(signer, keys):
    signer.press("x", *keys)
    signer.restart()
    assert signer.names() == ["Anna"] and not signer.saves.scores.unsigned


def test_a_win_off_the_list_is_still_offered_name_entry(player):
    better = [Entry(new_key(), "anna", 50000) for _ in range(15)]
    enter(player.saves, *better)
    player.win()
    player.press(ENTER)
    for text in (
        "Not enough for a high score this time",
        "You have done better before",
        "Place 16",
    ):
        assert text in player.texts()


def test_one_key_signs_with_ones_own_name_and_leads_back_to_the_game(signer):
    assert "Personal Place 1" in signer.texts()
    signer.press(ENTER)
    assert signer.screen == "TableScreen" and not signer.saves.scores.unsigned


def test_a_guest_with_a_pad_begins_on_the_letters(player):
    player.click("remote", "two", "starter", "start")
    player.drop(UP_A_PEG)
    player.wait(1)
    player.pad(A, A, START)
    assert player.names() == ["A"]


def test_a_guest_who_signs_can_choose_a_portrait_by_pad(player):
    player.click("remote", "two", "starter", "start")
    player.drop(UP_A_PEG)
    player.wait(1)
    player.press(ENTER, *"Ida", ENTER)
    player.pad(UP, RIGHT)
    face = player.app.screen.focus
    player.pad(A)
    assert player.saves.players.profile("Ida").portrait == face


def test_a_row_opens_its_game(signer):
    signer.press(ENTER)
    signer.restart()
    signer.click("scores")
    signer.press(ENTER)
    signer.wait(8)
    assert "Ball 7 of 7." in signer.texts()


def test_a_caret_key_while_typing_does_not_make_enter_delete(player):
    player.win()
    player.press(ENTER, *"Jorg", pygame.K_LEFT, ENTER)
    assert (player.screen, player.names()) == ("ScoresScreen", ["Jorg"])


def test_signing_with_a_new_name_makes_that_player_who_goes_on_with_the_win(player):
    player.app.context.choose_player("Anna")
    player.sit_down(UP_A_PEG[:-3], (Seat("Anna"), find_opponent("easy").seat()), terms=RATED)
    player.drop("a1")
    player.wait(1)
    player.press(ENTER, *"Mia", ENTER, ENTER, "p")
    assert player.app.context.player == player.session.table.seats[0].name == "Mia"
    assert [player.saves.players.record(name).total.wins for name in ("Anna", "Mia")] == [0, 1]
    assert face_named(player.app.context, "Mia") == "neutral0"


def test_the_first_player_keeps_the_stars_earned_as_a_guest(player):
    for opponent in ("easy", "medium"):
        seats = player.saves.human(0), find_opponent(opponent).seat()
        player.sit_down(UP_A_PEG[:-3], seats, terms=RATED)
        player.drop("a1")
    player.wait(1)
    player.press(ENTER, *"Mia", ENTER)
    assert sum(map(len, stars_of(player.saves, "Mia").values())) == 2


def test_the_lower_of_two_unsigned_wins_is_told_its_true_place(player):
    for opponent in ("hard", "easy"):
        player.sit_down(UP_A_PEG[:-3], (Seat("Anna"), find_opponent(opponent).seat()), terms=RATED)
        player.drop("a1")
    player.wait(3, step=1)
    assert "Place 2: sign it" in player.texts() and "est score" not in player.texts()
