"""Renaming and removing rows, and lists from other machines, with each device alone."""

import shutil

import pygame
import pytest

from tests.players.helpers import game, played, saves_in
from tests.ui.player import DOWN, ENTER, ESC, LEFT, START, UP, A, B, X, Y


@pytest.fixture
def reader(player):
    """On the lists, which hold Anna above Ben."""
    played(player.saves, game("Anna", "expert"))
    played(player.saves, game("Ben"))
    player.restart()
    player.click("scores")
    return player


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Where the browser begins. It holds only another machine's list, with Zoe on it."""
    played(saves_in(tmp_path / "other"), game("Zoe", "master"))
    (home := tmp_path / "home").mkdir()
    shutil.copy(tmp_path / "other" / "highscores.json", home)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    return home


def click_row(player, index, height):
    rect = player.target("rows").rect
    player.click_at((rect.centerx, rect.y + height * index + 14))


def wait_for(player, text):
    player.until(lambda: text in player.texts())


def test_by_mouse(reader, home):
    click_row(reader, 1, 26)
    reader.click("rename", "B", "O", "ok")
    assert reader.names() == ["Anna", "BO"] and "BO" in reader.texts()
    reader.click("remove", "yes", "open")
    wait_for(reader, "highscores.json")
    click_row(reader, 1, 30)
    wait_for(reader, "Zoe")
    assert reader.names() == ["Anna"]
    reader.click("add")
    assert reader.names() == ["Zoe", "Anna"] and "Zoe" in reader.texts()
    reader.click("take-back")
    reader.restart()
    assert reader.names() == ["Anna"]


def test_by_keyboard(reader, home):
    reader.press(pygame.K_DOWN, "n", *"Benno", ENTER, pygame.K_UP, "x", ENTER)
    assert reader.names() == ["Anna", "Benno"]  # a hasty Enter removes nothing
    reader.press("x", pygame.K_LEFT, ENTER, "o")
    wait_for(reader, "highscores.json")
    reader.press(pygame.K_DOWN, ENTER)
    wait_for(reader, "Zoe")
    reader.press("a")
    reader.restart()
    assert reader.names() == ["Zoe", "Benno"]


def test_by_pad(reader, home):
    reader.pad(DOWN, Y, LEFT, A, UP, X, *[UP] * 4, *[LEFT] * 9, A, START)
    assert reader.names() == ["A"]
    reader.pad(START)
    wait_for(reader, "highscores.json")
    reader.pad(DOWN, A)
    wait_for(reader, "Zoe")
    reader.pad(A)
    assert reader.screen == "ReviewScreen"
    reader.pad(B, X)
    assert reader.names() == ["Zoe", "A"]


def test_a_list_that_is_only_looked_at_changes_nothing(reader, tmp_path):
    (file := tmp_path / "club.txt").write_text("Our club\nHEINZ 678\n")
    reader.send(pygame.Event(pygame.DROPFILE, file=str(file)))
    wait_for(reader, "HEINZ")
    assert "line 1, 'Our club'" in reader.texts()
    reader.press(ESC)
    assert (reader.screen, reader.names()) == ("ScoresScreen", ["Anna", "Ben"])


@pytest.mark.parametrize("device", ["mouse", "keyboard", "pad"])
def test_a_doubtful_line_is_added_only_once_it_is_ticked(reader, tmp_path, device):
    (file := tmp_path / "club.txt").write_text("Xmas 1995\nHEINZ 678\nNICKI 445\nAXEL 9O\nZoe 2001")
    reader.send(pygame.Event(pygame.DROPFILE, file=str(file)))
    wait_for(reader, "looks like a year")
    # The last line is ticked, and the second unticked. The one with a slip takes no tick.
    if device == "mouse":
        for index in (1, 3, 4):
            click_row(reader, index, 30)
        reader.click("add")
    elif device == "keyboard":
        down = pygame.K_DOWN
        reader.press(down, ENTER, down, down, ENTER, down, ENTER, "a")
    else:
        reader.pad(DOWN, A, DOWN, DOWN, A, DOWN, A, X)
    reader.until(lambda: reader.screen == "ScoresScreen")
    assert reader.names() == ["Anna", "Ben", "Zoe", "NICKI"]


def test_a_file_that_is_no_list_is_refused_with_the_cause(reader, tmp_path):
    (file := tmp_path / "bad.txt").write_text("NICKI;678;445\n")
    reader.send(pygame.Event(pygame.DROPFILE, file=str(file)))
    wait_for(reader, "NICKI")
    reader.press(ENTER)
    assert (reader.screen, reader.names()) == ("ScoresScreen", ["Anna", "Ben"])


def test_a_free_place_cannot_be_edited(reader):
    reader.press(pygame.K_END, "x", "n")
    assert reader.screen == "ScoresScreen" and not reader.control("remove").enabled
