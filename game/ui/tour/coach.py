"""The self-test's review, lesson and puzzle."""

import pygame

from game.ui.screens.coach.review import ReviewScreen
from game.ui.tour.driver import Driver, Shoot


def review_a_game(driver: Driver, shoot: Shoot) -> None:
    driver.click("learn")
    shoot("title_learn")
    driver.click("games")
    shoot("games")
    driver.click("review")
    review = driver.app.screen
    assert isinstance(review, ReviewScreen)
    driver.click("why")
    driver.until(lambda: review.mistake)
    driver.wait(1)
    shoot("review")


def learn(driver: Driver, shoot: Shoot) -> None:
    driver.click("learn", "lessons")
    shoot("lessons")
    driver.click("back", "puzzles")
    shoot("puzzles")
    driver.press(pygame.K_RETURN)
    shoot("puzzle")
