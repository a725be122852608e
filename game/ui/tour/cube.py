"""The self-test's game in the 3D view, with the threat map and the lens."""

import pygame

from game.engine import parse_moves
from game.ui.board.cube import CUBE
from game.ui.tour.driver import Driver, Shoot, expect

# It leaves threats for both sides, some stacked and some shared, and seven safe moves.
_LATE_GAME = parse_moves(
    "b1 d1 b1 b1 a1 a3 a4 a3 b1 c2 d3 a4 d4 c4 c3 b2 c3 b2 a3 d2 a2 b2 b2 a2 "
    "a1 a1 d2 b3 d3 d2 d1 d4 c3 c3 d3 d3 a4 b4 d2 d4 d4 d1 a4 c2 c2 d1 c2 a1"
)


def turn_the_cube(driver: Driver, shoot: Shoot) -> None:
    driver.click("remote", "two", "start")
    table = driver.app.context.session.table
    assert table
    for peg in _LATE_GAME[:-1]:
        table.drop(peg)
    driver.click("threats", "yes")
    driver.wait(1)
    driver.click("view-pegs")
    driver.click_peg(_LATE_GAME[-1])
    expect(list(table.match.moves) == list(_LATE_GAME), "a click in the 3D view missed its peg")
    driver.wait(1)
    driver.point(driver.cell(48 + 10))
    shoot("cube_in_3d")
    driver.press(pygame.K_LEFT, mod=pygame.KMOD_LCTRL)
    driver.press("v")
    shoot("cube_both_views")
    driver.press("v")
    driver.point(driver.target(CUBE).rect.topleft)
    shoot("threat_map")
    driver.point(driver.cell(32 + 2))
    driver.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT))
    driver.press(pygame.K_RETURN)
    shoot("lens_one_line")
    driver.send(pygame.Event(pygame.KEYUP, key=pygame.K_LSHIFT))
