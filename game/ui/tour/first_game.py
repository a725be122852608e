"""The self-test's guided first game, played as the coach says."""

import pygame

from game.ai.guide import cue_after
from game.ui.screens.road import RoadScreen
from game.ui.tour.driver import Driver, Shoot, expect


def play_the_first_game(driver: Driver, shoot: Shoot) -> None:
    driver.app.context.choose_player("")
    driver.click("learn", "first")
    for name, seconds in (("cube", 2), ("layers", 3), ("apart", 1.5), ("grids", 2)):
        driver.wait(seconds)
        shoot(f"first_game_{name}")
    driver.until(lambda: driver.app.screen.shows_game)
    table, seen = driver.app.context.session.table, set()
    assert table
    while not table.match.is_over:
        cue = cue_after(table.match.moves)
        if cue.moment not in seen:
            seen.add(cue.moment)
            driver.wait(0.75)
            shoot(f"first_game_{cue.moment.name.lower()}")
        if table.can_drop:
            driver.click_at(driver.cell(48 if cue.cell is None else cue.cell))
        else:
            driver.until(lambda: table.can_drop)
    driver.wait(3)
    shoot("first_game_won")
    driver.click("next")
    driver.press(*"Nele", pygame.K_RETURN)
    driver.click("done")
    expect(isinstance(driver.app.screen, RoadScreen), "the first game did not lead to the road")
    shoot("road_at_its_start")
