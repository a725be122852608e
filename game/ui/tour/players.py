"""The self-test's look at the players."""

import pygame

from game.ui.tour.driver import Driver, Shoot, expect


def add_a_player(driver: Driver, shoot: Shoot) -> None:
    driver.click("players")
    shoot("players")
    driver.click("new")
    driver.press(*"Ida", pygame.K_RETURN)
    shoot("portraits")
    driver.click("human5", "play_as")
    expect(driver.app.context.player == "Ida", "the new player was not chosen")
    shoot("title_with_players")
    for name in ("Lea", "Tom", "Uli"):
        driver.app.context.saves.players.change(name)
    driver.click("remote", "two")
    shoot("new_game_with_players")
    driver.click("more1")
    shoot("player_picker")
