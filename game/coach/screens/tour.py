"""The self-test's review, analysis board, lesson and puzzle."""

import pygame

from game.coach.screens.analysis import AnalysisScreen
from game.coach.screens.insights import InsightsScreen
from game.coach.screens.puzzle import PuzzleScreen
from game.coach.screens.review import ReviewScreen
from game.ui.tour.driver import Driver, Shoot, expect


def review_a_game(driver: Driver, shoot: Shoot) -> None:
    driver.click("learn")
    shoot("title_learn")
    driver.click("games")
    shoot("games")
    driver.click("review")
    screen = driver.app.screen
    assert isinstance(screen, ReviewScreen)
    driver.click("main")
    driver.until(lambda: screen.debrief.mistake)
    driver.wait(1)
    shoot("review")
    driver.click("main")
    driver.wait(1)
    shoot("review_show")
    driver.click("back", "retry")
    shoot("review_retry")
    driver.click("back", "practise")
    shoot("review_practise")
    driver.click("no", "whole")
    shoot("review_whole")
    driver.click("board")
    _analyse(driver, shoot)


def _analyse(driver: Driver, shoot: Shoot) -> None:
    screen = driver.app.screen
    assert isinstance(screen, AnalysisScreen)
    driver.until(lambda: screen.bench.moves)
    driver.wait(0.25)
    shoot("analysis")
    balls = len(screen.tree.path)
    driver.click("best")
    expect(len(screen.tree.path) == balls + 1, "the best line is played")
    driver.click("notes", "mark!", "comment")
    shoot("analysis_comment")
    driver.click("cancel")
    shoot("analysis_notes")
    driver.click("studies")
    shoot("studies")
    driver.click("cancel", "menu0", "share")
    shoot("share")
    driver.click("cancel", "menu0", "set_up")
    shoot("set_up")


def learn(driver: Driver, shoot: Shoot) -> None:
    driver.click("learn", "lessons")
    shoot("lessons")
    driver.click("back", "openings")
    driver.wait(1)
    shoot("openings")
    driver.click("board")
    shoot("explorer")
    driver.click("back", "back", "puzzles")
    shoot("puzzles")
    driver.press(pygame.K_RETURN)
    shoot("puzzle")
    screen = driver.app.screen
    assert isinstance(screen, PuzzleScreen)
    attempt = screen.trainer.attempt
    driver.click_peg(min(set(attempt.board.legal_pegs) - set(attempt.task.course[()])))
    driver.until(lambda: attempt.verdict)
    shoot("puzzle_refuted")
    while not attempt.solved:
        driver.click("hint")
        assert attempt.hint is not None
        driver.click_peg(attempt.hint)
        driver.wait(1.5)
    shoot("puzzle_solved")


def insights(driver: Driver, shoot: Shoot) -> None:
    driver.click("players", "insights")
    screen = driver.app.screen
    assert isinstance(screen, InsightsScreen)
    driver.until(lambda: screen.insights)
    driver.wait(0.25)
    shoot("insights")
