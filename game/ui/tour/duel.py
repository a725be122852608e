"""The self-test's duel, against a second copy in the same process."""

from contextlib import closing
from random import Random

import pygame

from game.engine import parse_moves
from game.play.modes.duel import Duel
from game.play.saves import Saves
from game.play.session import Session
from game.storage.folder import DataFolder
from game.ui.tour.driver import Driver, Shoot
from game.ui.widgets.browser import Browser


def duel(driver: Driver, shoot: Shoot) -> None:
    session = driver.app.context.session
    shared = session.saves.folder.path.parent / "shared"
    shared.mkdir()
    driver.click("duel")
    driver.send(pygame.Event(pygame.DROPFILE, file=str(shared.parent)))
    driver.click("browse")
    browser = driver.app.screen
    assert isinstance(browser, Browser)
    driver.until(lambda: not browser.problem)
    shoot("folder_browser")
    driver.press("s", pygame.K_RETURN)
    driver.click("choose")
    shoot("duel_setup")
    driver.click("start")
    shoot("duel_waiting")
    with closing(
        Session(Saves(DataFolder(shared.parent / "peer")), Random(2), paced=False)
    ) as peer:
        peer.start(Duel(peer, shared, "Katja", "classic1"))

        def my_turn() -> bool:
            peer.tick(0.1)
            return bool(session.table and session.table.can_drop)

        driver.until(my_turn)
        driver.wait(1)
        driver.click("plan")
        for peg in parse_moves("b2 c3 c3"):
            driver.click_peg(peg)
        shoot("duel_conditions")
        driver.click("send")
        driver.until(my_turn)
        driver.wait(1)
        shoot("duel")
