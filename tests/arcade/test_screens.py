import pygame
import pytest

from game import i18n
from game.arcade.rules.runs import Contest
from game.arcade.rules.tower import Run
from game.arcade.screens.show import FinaleScreen
from game.engine import peg_name
from game.engine.actions import Tally
from game.ui.screen import Go, Push
from tests.arcade.helpers import begin, best_peg, win_floor, wrong_peg
from tests.ui.player import DOWN, ENTER, ESC, LEFT, RIGHT, START, UP, A


class Mouse:
    def __init__(self, player):
        self.player = player

    def choose(self, name):
        self.player.click(name)

    def drop(self, peg):
        self.player.click_peg(peg)

    def begin(self):
        self.choose("ready")
        self.player.wait(1)


class Keyboard(Mouse):
    keys = (pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, ENTER)

    def press(self, key):
        self.player.press(key)

    def choose(self, name):
        """Steers there as a person would: towards where it is on the screen."""
        player, (up, down, left, right, confirm) = self.player, self.keys
        for _step in range(12):
            if name == "next" or player.app.screen.focus == name:
                return self.press(confirm)
            here, there = player.target(player.app.screen.focus).rect, player.target(name).rect
            if abs(there.centery - here.centery) > 20:
                self.press(down if there.centery > here.centery else up)
            else:
                self.press(right if there.centerx > here.centerx else left)
        raise AssertionError(f"{name} cannot be reached")

    def drop(self, peg):
        self.player.press(*peg_name(peg))


class Pad(Keyboard):
    keys = (UP, DOWN, LEFT, RIGHT, A)

    def press(self, key):
        self.player.pad(key)

    def drop(self, peg):
        row, column = divmod(self.player.control("cube").cube.peg or 0, 4)
        if self.player.control("cube").cube.peg is None:
            self.press(UP)
            return self.drop(peg)
        rows, columns = peg // 4 - row, peg % 4 - column
        return self.player.pad(
            *[UP] * rows, *[DOWN] * -rows, *[RIGHT] * columns, *[LEFT] * -columns, A
        )


DEVICES = pytest.mark.parametrize(
    ("device", "language"), [(Mouse, "de"), (Keyboard, "en"), (Pad, "de")]
)


def names(player, contest):
    return [entry.name for entry in player.saves.scores.ranking(contest)]


@DEVICES
def test_the_tower_is_played_to_its_list_with_one_device(player, device, language):
    i18n.set_language(language)
    hand = device(player)
    hand.choose("arcade")
    hand.choose("tower")
    hand.begin()
    tower = player.session.mode
    while not tower.table.match.is_over:
        hand.drop(best_peg(tower.table.match.board))
        player.until(lambda: not tower.table.is_program_to_move)
    player.wait(3)
    assert str(tower.run.score) in player.texts()
    for _life in range(3):
        hand.choose("next")
        hand.choose("resign")
        hand.choose("yes")
        player.wait(1)
    hand.choose("next")
    player.wait(1)
    assert "LOTTE" in player.texts()
    hand.choose("next")
    assert player.screen == "SigningScreen"
    hand.choose("ok")
    assert str(tower.run.score) in player.texts()
    hand.choose("done")
    assert (player.screen, len(names(player, Contest.TOWER))) == ("ArcadeScreen", 1)


def test_a_run_that_was_left_at_a_result_goes_on_with_the_next_floor(player):
    player.click("arcade", "tower")
    Mouse(player).begin()
    win_floor(player.session.mode)
    player.wait(1)
    player.click("back", "tower")
    assert "Beat Lotte" in player.texts()
    player.click("resign", "yes")
    assert "four in a row" not in player.texts()


@DEVICES
def test_a_rush_is_played_to_its_list_with_one_device(player, device, language):
    i18n.set_language(language)
    hand = device(player)
    hand.choose("arcade")
    hand.choose("rush")
    rush = player.app.screen.rush
    while not rush.is_over:
        hand.drop(wrong_peg(rush) if rush.outcomes else rush.right_pegs[0])
        player.wait(2, 0.5)
    assert rush.outcomes == (True, False, False, False)
    hand.choose("missed1")
    assert player.app.screen.trainer.puzzle == rush.missed[1]
    player.app.follow(Go.BACK)
    player.wait(0.5)
    hand.choose("next")
    hand.choose("ok")
    assert (player.screen, len(names(player, Contest.RUSH))) == ("RunListScreen", 1)


@DEVICES
def test_the_daily_puzzle_is_solved_and_shared_with_one_device(player, device, language):
    i18n.set_language(language)
    player.saves.now = lambda: "2027-03-01T09:00:00+01:00"
    hand = device(player)
    hand.choose("arcade")
    hand.choose("daily")
    attempt = player.app.screen.daily.attempt
    hand.drop(next(peg for peg in attempt.board.legal_pegs if peg not in attempt.task.course[()]))
    player.until(lambda: attempt.verdict)
    assert attempt.is_refuted
    hand.choose("next")
    while not attempt.solved:
        hand.drop(attempt.task.course[tuple(move.peg for move in attempt.moves)][0])
        player.wait(1.5, 0.5)
    hand.choose("next")
    lines = {
        "en": "Fourfall 2027-03-01: win in 2 ×✓, streak 1",
        "de": "Fourfall 01.03.2027: Sieg in 2 ×✓, Serie 1",
    }
    assert player.window.paste() == lines[language]


def test_the_clock_stands_and_no_cube_shows_until_the_player_is_ready(player):
    player.click("arcade", "tower")
    table = player.session.table
    player.wait(5, 1)
    assert "FOUR IN A ROW" in player.texts()
    player.press(ENTER, ENTER)  # a hasty second one drops no ball
    assert ("READY!" in player.texts(), table.clock(0), player.moves) == (True, 0, "")
    player.wait(1)
    player.click_peg(0)
    player.until(lambda: table.can_drop)
    player.pad(START)
    left = table.time_left(0)
    player.wait(5, 1)
    assert (table.time_left(0), "cube" in player.ids) == (left, False)
    player.pad(START)
    player.wait(3, 1)
    assert table.time_left(0) < left


def test_a_feat_is_cheered_beside_the_cube(player):
    player.click("arcade", "tower")
    Mouse(player).begin()
    tower = player.session.mode
    while not tower.earned.awards:
        player.until(lambda: tower.table.can_drop)
        player.click_peg(best_peg(tower.table.match.board))
    (cheer,) = (it for it in player.app.frame.strokes if str(it.args[:1]).endswith("!',)"))
    assert not player.target("cube").rect.colliderect(cheer.area)


@pytest.mark.parametrize("is_reduced", [False, True])
def test_the_ending_can_be_skipped_comes_to_rest_and_leads_on(player, is_reduced):
    player.app.context.change(reduced_motion=is_reduced)
    run = Run("c0ffee", Tally((10, 0)), 200_000)
    player.app.follow(Push(FinaleScreen(player.app.context, run, "human3")))
    player.wait(2, 1)
    if not is_reduced:
        assert "Lotte: " in player.texts()
        player.press(ENTER)
        assert player.app.step([], 0.5)
        player.wait(8, 4)
    assert "215000" in player.texts()
    assert not player.app.step([], 0.5)
    player.press(ENTER)
    assert player.screen == "ArcadeScreen"


def test_the_title_continues_a_run_and_shows_its_list_when_left_alone(player):
    tower = begin(player.session)
    win_floor(player.session)
    player.restart()
    assert "The Tower: Floor 2, 3 lives" in player.texts()
    player.press(ENTER)
    assert "Next: Lotte" in player.texts()
    player.press(ESC)
    player.click("tower_anew", "yes")
    assert player.session.mode.run.id != tower.run.id
    player.press(ESC, ESC)
    player.wait(9, 3)
    assert str(tower.run.score) in player.texts()


def test_a_renamed_player_keeps_the_open_run(player):
    player.saves.players.change("Anna")
    player.app.context.choose_player("Anna")
    tower = begin(player.session)
    win_floor(player.session)
    player.session.leave()
    player.saves.players.rename("Anna", "Jörg")
    player.click("arcade", "tower")
    assert player.session.mode.run.id == tower.run.id
    player.session.mode.give_up()
    assert names(player, Contest.TOWER) == ["Jörg"]
