"""The self-test's two cups."""

import pygame

from game.ai.ladder import LADDER
from game.cup import saved
from game.cup.mode import Evening
from game.ui.tour.driver import Driver, Shoot, expect
from game.ui.widgets.people import FACES

_FAMILY = {"Mia": FACES[3], "Oma": FACES[4], "Jonas": FACES[2], "Mama": FACES[1], "Papa": FACES[0]}
_UP_A_PEG = 0, 5, 0, 6, 0, 9, 0


def _open(driver: Driver) -> None:
    driver.app.context.saves.players.choose(("", ""))
    driver.click("remote", "cup")


def _evening(driver: Driver) -> Evening:
    evening = driver.app.context.session.mode
    assert isinstance(evening, Evening)
    return evening


def hold_a_cup(driver: Driver, shoot: Shoot) -> None:
    _open(driver)
    shoot("cup_first_visit")
    for name, face in _FAMILY.items():
        driver.click("new")
        driver.press(*name, pygame.K_RETURN)
        driver.click(face)
    driver.click("handicap")
    shoot("cup_setup")
    driver.click("start")
    evening = _evening(driver)
    for game in range(3):
        driver.wait(1)
        driver.click("next")
        for peg in _UP_A_PEG[:-1]:
            driver.click_peg(peg)
        if game == 0:
            shoot("cup_game")
            driver.click("undo")
            shoot("cup_take_back")
            driver.click("no")
        driver.click_peg(_UP_A_PEG[-1])
        driver.wait(3, 1)
        shoot("cup_game_over")
        driver.click("next")
    driver.wait(1)
    shoot("cup_table")
    driver.click("attendance")
    shoot("cup_attendance")
    driver.click("done", "finish", "yes")
    driver.wait(3, 1)
    shoot("cup_podium")
    saves = driver.app.context.saves
    won = sum(saved.trophies(saves.folder.db, seat.name) for seat in evening.seats)
    expect(won, "nobody got the cup's trophy")


def draw_a_bracket(driver: Driver, shoot: Shoot) -> None:
    _open(driver)
    driver.click(*(opponent.id for opponent in LADDER), "start")
    driver.wait(1)
    shoot("cup_bracket")
    driver.click("finish", "yes")
    expect(_evening(driver).call is None, "the cup did not finish")
