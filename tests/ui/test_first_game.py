"""The guided first game, on the real screens."""

import pygame
import pytest

from game.engine import LINES
from game.ui.board.cube import CUBE
from game.ui.board.picture import Guide, Picture
from game.ui.paint.theme import MINT
from tests.games import UP_A_PEG
from tests.ui.player import DOWN, ENTER, ESC, LEFT, RIGHT, START, UP, A

KEYS = (pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, ENTER)


def steer(player, press, peg, up, down, left, right, confirm):
    if player.control(CUBE).cube.peg is None:
        press(up)
    row, column = divmod(player.control(CUBE).cube.peg, 4)
    rows, columns = peg // 4 - row, peg % 4 - column
    press(*[up] * rows, *[down] * -rows, *[right] * columns, *[left] * -columns, confirm)


def follow_the_signs(player, drop):
    """It reads only what is drawn: the cell that is labelled "here"."""
    table = player.session.table
    while not table.match.is_over:
        tags = player.control(CUBE).picture.tags
        drop(tags[0].cell % 16 if tags else 5)
        player.until(lambda: table.can_drop or table.match.is_over)
    player.wait(1, step=0.5)


@pytest.mark.parametrize(
    "device", ["mouse", *(pytest.param(it, marks=pytest.mark.slow) for it in ("keyboard", "pad"))]
)
def test_play_leads_a_newcomer_through_a_signed_unrated_win_to_the_road(player, device):
    player.app.context.change(reduced_motion=True)
    if device == "mouse":
        player.click("play")
        player.click_at((640, 360))
        assert not player.app.screen.shows_game, "a double click must not skip the opening"
        player.wait(1, step=0.5)
        player.click_at((640, 360))
        follow_the_signs(player, player.click_peg)
        player.click("next", "A", "B", "ok", "done")
    elif device == "keyboard":
        player.press(ENTER, ENTER)
        follow_the_signs(player, lambda peg: steer(player, player.press, peg, *KEYS))
        player.press(ENTER, *"Ab", ENTER, ENTER)
    else:
        player.pad(A, A)
        buttons = UP, DOWN, LEFT, RIGHT, A
        follow_the_signs(player, lambda peg: steer(player, player.pad, peg, *buttons))
        player.pad(A, A, RIGHT, A, START, A)
    assert (player.screen, player.app.screen.chosen.name) == ("RoadScreen", "Pip")
    assert (
        [name.upper() for name in player.names()] == [player.app.context.player.upper()] == ["AB"]
    )
    assert "★ 0 / 30" in player.texts() and not player.saves.latest_game().match.is_rated
    player.restart()
    player.press(ENTER)
    assert player.screen == "RoadScreen"


def test_the_opening_runs_by_itself_with_the_clock_still(player):
    player.press(ENTER)
    assert "This is the cube" in player.texts() and CUBE not in player.ids
    player.wait(16, step=1)
    assert "Pick any cell" in player.texts() and player.session.table.clock(0) < 2


def test_with_reduced_motion_the_opening_is_a_few_still_pictures(player):
    player.app.context.change(reduced_motion=True)
    player.press(ENTER)
    assert 2 <= sum(player.app.step([], 0.2) for _frame in range(50)) <= 3


def test_it_goes_on_after_a_restart_and_once_skipped_it_is_gone(player):
    player.press(ENTER, ENTER, ENTER)
    player.until(lambda: player.session.table.can_drop)
    player.restart()
    player.press(ENTER)
    assert player.moves == "b2 b2" and "lands on yours" in player.texts()
    player.press(ESC)
    assert player.screen == "RoadScreen"
    player.restart()
    player.press(ENTER)
    assert player.screen == "RoadScreen" and not player.names()


def test_nobody_with_a_saved_game_is_put_through_it_but_a_new_player_is(player):
    player.sit_down(UP_A_PEG[:5])
    for name, screen in (("", "RoadScreen"), ("Anna", "RoadScreen"), ("Mia", "FirstGameScreen")):
        player.restart()
        player.app.context.choose_player(name)
        player.click("play")
        assert player.screen == screen


def test_a_game_that_is_not_won_can_be_tried_again(player):
    player.press(ENTER, ENTER, ENTER)
    player.session.table.resign()
    player.wait(1)
    assert "try once more" in player.texts()
    player.press(ENTER)
    assert (player.screen, player.moves) == ("FirstGameScreen", "")


@pytest.mark.slow
def test_its_win_verifies_like_any_other(player, fourfall):
    player.press(ENTER, ENTER)
    follow_the_signs(player, player.click_peg)
    player.restart()
    assert len(player.names()) == 1
    assert fourfall("scores", "verify", "--data-dir", player.saves.folder.path).returncode == 0


def test_a_ball_that_only_seems_to_block_a_guide_line_is_dimmed(player):
    board = player.sit_down("a1 b2 d4 b2").match.board
    control, rect = player.target(CUBE)
    stairs = next(it for it in LINES if it.cells == (0, 17, 34, 51))

    def brightness(picture):
        control.cube.view.draw(player.window.canvas, rect, picture)
        box = pygame.Rect(0, 0, 20, 20)
        centres = map(control.cube.view.layout(rect).ball_centre, (21, 5))
        return [
            sum(pygame.transform.average_color(player.pixels(box.move_to(center=it))))
            for it in centres
        ]

    plain, guided = map(brightness, (Picture(board), Picture(board, guides=(Guide(stairs, MINT),))))
    assert guided[0] < plain[0] - 50 and guided[1] == plain[1]
