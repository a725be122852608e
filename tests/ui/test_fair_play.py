"""The clock runs exactly while the cube can be seen, and help is never had unasked or unnoted."""

import errno
import re

import pygame
import pytest

from game.ai.ladder import find_opponent
from game.engine import peg_name
from game.engine.actions import Seat
from tests.ui.player import ENTER, ESC

AGAINST_MEDIUM = (Seat("Anna"), find_opponent("medium").seat())
OPEN_GAME = "a1 b2 c3 d4 b1 c2"


@pytest.fixture
def table(player):
    player.app.context.choose_player("Anna")
    return player.sit_down(OPEN_GAME, AGAINST_MEDIUM)


def clock_runs(player):
    before = player.session.table.clock(0)
    player.wait(3)
    return player.session.table.clock(0) - before == pytest.approx(3)


def shows_the_balls(player, table):
    player.texts()
    pictures = (arg for stroke in player.app.frame.strokes for arg in stroke.args)
    return any(getattr(it, "board", None) == table.match.board for it in pictures)


@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ((), True),
        ((pygame.K_F10,), True),
        (("n",), False),
        ((pygame.K_F10, pygame.K_RIGHT, pygame.K_UP, pygame.K_RETURN), False),  # the options
        ((pygame.K_F1,), False),
    ],
)
def test_the_clock_runs_exactly_while_the_cube_can_be_seen(player, table, keys, seen):
    player.press(*keys)
    assert (clock_runs(player), shows_the_balls(player, table)) == (seen, seen)


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_pause_hides_the_cube_and_enter_or_its_banner_ends_it(player, table, by_mouse):
    player.click("menu1", "pause")
    assert not clock_runs(player) and not shows_the_balls(player, table)
    if by_mouse:
        player.click("next")
    else:
        player.press(ENTER)
    assert clock_runs(player) and shows_the_balls(player, table) and player.moves == OPEN_GAME


@pytest.mark.slow
@pytest.mark.parametrize("pause", [("menu1", "pause"), ("new",)])
def test_no_peg_is_named_while_the_clock_stands(player, table, pause):
    player.click("hint", "yes")
    player.until(lambda: table.hint is not None)
    pegs = {*OPEN_GAME.split(), peg_name(table.hint)}
    assert pegs <= set(re.findall("[a-d][1-4]", player.texts()))
    player.click(*pause)
    assert not re.findall("[a-d][1-4]", player.texts())


def test_a_minimised_window_stops_the_clock(player, table):
    player.send(pygame.Event(pygame.WINDOWMINIMIZED))
    assert not clock_runs(player)
    player.send(pygame.Event(pygame.WINDOWRESTORED))
    assert clock_runs(player)


@pytest.mark.parametrize("help_", ["hint", "undo"])
def test_the_first_help_in_a_game_asks(player, table, help_):
    player.click(help_, "no")
    player.wait(1)
    assert not table.match.assisted
    player.click(help_, "yes")
    player.until(lambda: table.match.assisted)
    player.click("undo")
    assert player.screen == "TableScreen"


def test_whoever_has_said_so_is_not_asked_again(player, table):
    player.click("undo", "always")
    player.restart()
    table = player.sit_down(OPEN_GAME, AGAINST_MEDIUM)
    player.click("undo")
    assert table.match.assisted and player.screen == "TableScreen"


@pytest.mark.parametrize("route", ["watch", "copy paste"])
def test_seeing_an_open_game_elsewhere_asks_and_then_counts_as_help(player, table, route):
    def is_assisted():
        return player.saves.games.read(table.journal.key).assisted

    player.press(ESC)
    player.click("learn", "games", *route.split(), "no")
    assert not shows_the_balls(player, table) and not is_assisted()
    player.click(route.split()[-1], "yes")
    player.press(pygame.K_END)
    player.wait(1)
    assert shows_the_balls(player, table) and is_assisted()


@pytest.mark.parametrize("deed", ["play_on", "analyse"])
def test_a_finished_game_that_shares_the_position_is_watched_freely_but_not_studied(
    player, table, deed
):
    def is_assisted():
        return player.saves.games.read(table.journal.key).assisted

    player.press(ESC)
    player.window.copy(f"{OPEN_GAME} c1 a4 d1")
    player.click("learn", "games", "paste", "step1", deed, "no")
    assert player.app.screen.debrief.shown_review is None and not is_assisted()
    player.click(deed, "yes")
    assert is_assisted()


def test_an_option_changes_at_once_while_another_copy_holds_the_lock(player):
    player.saves.folder.saver.save_in_background()
    player.click("options")
    with player.saves.folder.lock("settings"):
        player.click("reduced_motion")
        # Had the click waited for the lock, the save would have failed by now.
        assert player.saves.settings.reduced_motion and player.saves.is_saved
    player.restart()
    assert player.saves.settings.reduced_motion


def fill_the_disk(player, monkeypatch):
    def disk_full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    player.app.context.change(volume=3)
    player.send()
    assert "Cannot save" in player.texts()


def test_cannot_save_goes_by_itself_once_saving_works_again(player, table, monkeypatch):
    with monkeypatch.context() as patch:
        fill_the_disk(player, patch)
    player.wait(12, step=4)
    assert player.screen == "TableScreen" and "Cannot save" not in player.texts()


def test_quitting_with_something_unsaved_warns(player, table, monkeypatch):
    fill_the_disk(player, monkeypatch)
    player.click("ok")
    player.send(pygame.Event(pygame.QUIT))
    assert player.app.running and "Not everything could be saved" in player.texts()
    player.click("yes")
    assert not player.app.running
