"""The self-test's duel, against a second copy in the same process."""

import os
from contextlib import closing
from random import Random
from typing import cast

import pygame

from game.duel.connecting import JoinOptions
from game.duel.mode import Duel
from game.duel.protocol.link import find_link
from game.duel.screens.waiting import Decision
from game.duel.transports.network import RELAY_VARIABLE, STAND_IN, has_network
from game.engine import parse_moves
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from game.ui.screen import Go
from game.ui.tour.driver import Driver, Shoot
from game.ui.widgets.browser import Browser


def duel(driver: Driver, shoot: Shoot) -> None:
    session = driver.app.context.session
    shared = session.saves.folder.path.parent / "shared"
    shared.mkdir()
    driver.click("remote", "duel")
    driver.send(pygame.Event(pygame.DROPFILE, file=str(shared.parent)))
    driver.click("browse")
    browser = driver.app.screen
    assert isinstance(browser, Browser)
    driver.until(lambda: not browser.problem)
    shoot("folder_browser")
    driver.press("s", pygame.K_RETURN)
    driver.click("choose")
    driver.click("start")
    driver.until(lambda: session.mode)
    shoot("duel_waiting")
    driver.click("stop", "more")
    shoot("duel_options")
    driver.click("ok", "invite")
    driver.press(*"Katja")
    shoot("duel_invitation")
    driver.press(pygame.K_RETURN)
    driver.until(lambda: list(shared.glob("*/*.000")))
    shoot("duel_invited")
    driver.click("stop")
    with closing(
        Session(Saves(DataFolder(shared.parent / "peer")), Random(2), paced=False)
    ) as peer:
        peer.start(Duel(peer, JoinOptions(shared, "Jonas")))

        def is_listed() -> bool:
            peer.tick(0.1)
            return driver.target("visitors").control.takes_focus

        driver.until(is_listed)
        shoot("duel_setup")
        peer.start(katja := Duel(peer, JoinOptions(shared, "Katja", "classic1")))
        driver.press(pygame.K_RETURN)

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
        katja.chat("Hallo!")
        driver.until(lambda: my_turn() and cast(Duel, session.mode).status.peer.text)
        driver.wait(1)
        shoot("duel")
        driver.click("message")
        shoot("duel_message")
        driver.click("phrase0")
    session.start(Duel(session, JoinOptions(shared, new=True, timeout=0.001)))
    driver.app.follow(Go.GAME)
    driver.until(lambda: isinstance(driver.app.screen, Decision))
    shoot("duel_no_answer")
    driver.click("abort")


def duel_by_link(driver: Driver, shoot: Shoot) -> None:
    if not has_network():
        return
    os.environ[RELAY_VARIABLE] = STAND_IN  # The self-test opens no socket.
    context = driver.app.context
    driver.click("remote", "duel", "link")
    driver.until(lambda: driver.app.screen.focus == "copy")
    driver.wait(0.25)
    shoot("duel_link")
    folder = DataFolder(context.saves.folder.path.parent / "guest")
    with closing(Session(Saves(folder), Random(3), paced=False)) as peer:
        link = find_link(cast(Duel, context.session.mode).link)
        peer.start(Duel(peer, JoinOptions(link, "Katja")))

        def has_begun() -> bool:
            peer.tick(0.1)
            return bool(peer.table and context.session.table)

        driver.until(has_begun)
    driver.wait(1)
    driver.click_peg(5)
    driver.until(lambda: cast(Duel, context.session.mode).status.peer.is_away)
    driver.wait(1)
    shoot("duel_link_away")
