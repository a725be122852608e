"""The self-test's visit to the arcade."""

import pygame

from game.arcade.rules.floors import FLOORS
from game.arcade.rules.runs import Contest
from game.arcade.rules.tower import Run
from game.arcade.screens.daily import DailyScreen
from game.arcade.screens.rush import RushScreen
from game.arcade.screens.show import FinaleScreen
from game.arcade.screens.tower import TowerScreen
from game.engine.actions import Tally
from game.ui.screen import Push
from game.ui.tour.driver import Driver, Shoot, expect
from game.ui.widgets.people import FACES


def climb(driver: Driver, shoot: Shoot) -> None:
    driver.click("arcade")
    shoot("arcade_first_visit")
    driver.click("tower")
    driver.wait(1)
    shoot("tower_card")
    screen = driver.app.screen
    assert isinstance(screen, TowerScreen)
    tower = screen.tower
    while not tower.run.cleared:
        driver.until(lambda: not tower.table.is_program_to_move)
        expect(not tower.run.is_over, "the first floor was never cleared")
        if tower.table.paused or tower.table.match.is_over:
            driver.press(pygame.K_RETURN)
            driver.wait(1)
            continue
        board = tower.table.match.board
        # Up a peg that the opponent has left alone.
        stacks = [peg for peg in board.legal_pegs if not board.second >> peg & 0x1_0001_0001]
        driver.click_peg(min(stacks or board.legal_pegs))
        driver.wait(0.5)
        if len(tower.earned.awards) == 1:
            shoot("tower_feat")
    driver.wait(3)
    shoot("tower_cleared")
    driver.click("next", "back")
    shoot("arcade_open_run")
    driver.click("tower")
    while not isinstance(driver.app.screen, FinaleScreen):
        driver.click("resign", "yes")
        driver.wait(1)
        shoot("tower_lost")
        driver.click("next")
    driver.wait(1)
    shoot("tower_game_over")
    driver.click("next")
    shoot("tower_name_entry")
    driver.press(*"Ida", pygame.K_RETURN)
    shoot("tower_list")
    listed = driver.app.context.saves.scores.ranking(Contest.TOWER)
    expect([entry.name for entry in listed] == ["Ida"], "the run is not on the Tower's list")


def reach_the_top(driver: Driver, shoot: Shoot) -> None:
    """The ending, of a made-up run: ten floors would take too long."""
    run = Run("", Tally((len(FLOORS), 1)), 204_650)
    driver.app.follow(Push(FinaleScreen(driver.app.context, run, FACES[0])))
    driver.wait(6)
    shoot("tower_ending_bows")
    driver.click("next")
    driver.wait(1.5)
    shoot("tower_ending")


def rush_and_daily(driver: Driver, shoot: Shoot) -> None:
    driver.click("arcade", "rush")
    screen = driver.app.screen
    assert isinstance(screen, RushScreen)
    rush = screen.rush
    while not rush.is_over:
        wrong = [peg for peg in rush.board.legal_pegs if peg not in rush.right_pegs]
        driver.click_peg(wrong[0] if len(rush.outcomes) >= 2 else rush.right_pegs[0])
        driver.wait(0.5)
        if len(rush.outcomes) in (2, 3):
            shoot("rush_solved" if rush.outcome else "rush_missed")
        driver.until(lambda: rush.takes_peg or rush.is_finished)
    shoot("rush_over")
    driver.click("next", "ok")
    shoot("rush_list")
    driver.click("done", "daily")
    shoot("daily")
    today = driver.app.screen
    assert isinstance(today, DailyScreen)
    attempt = today.daily.attempt
    while not attempt.solved:
        driver.click_peg(attempt.task.course[tuple(move.peg for move in attempt.moves)][0])
        driver.until(lambda: attempt.takes_peg or attempt.solved)
    driver.wait(1)
    shoot("daily_solved")
    expect(today.daily.streaks.current == 1, "the daily puzzle began no streak")
    driver.click("back")
    shoot("arcade")
    driver.click("back")
    shoot("title_with_arcade")
