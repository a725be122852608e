"""The self-test's look at the lists, after a restart."""

import pygame

from game.highscore.lists import ListName
from game.ui.screens.records.scores import ScoresScreen
from game.ui.tour.driver import Driver, Shoot, expect
from game.ui.tour.games import NAME


def read_the_lists(driver: Driver, shoot: Shoot) -> None:
    shoot("title")
    driver.click("scores")
    for name in (ListName.ETERNAL, ListName.PERSONAL):
        driver.click(name)
        screen = driver.app.screen
        is_first = isinstance(screen, ScoresScreen) and screen.rows[0].name == NAME
        expect(is_first, f"{NAME} is not on the {name} list")
        shoot(f"scores_{name}")
    driver.click("rename")
    shoot("scores_rename")
    driver.click("cancel", "remove")
    shoot("scores_remove")
    driver.click("no")
    _open_other_lists(driver, shoot)


def _open_other_lists(driver: Driver, shoot: Shoot) -> None:
    saves = driver.app.context.saves
    typed = saves.folder.path / "club.txt"
    typed.write_text("Our club\nChristmas 1995\nHEINZ 678\nNICKI 445\nAltogether 1123\n", "utf-8")
    for path in (saves.folder.path / "highscores.json", typed):
        driver.send(pygame.Event(pygame.DROPFILE, file=str(path)))
        driver.until(lambda: any(it.control.id == "add" for it in driver.app.frame.targets))
        shoot(f"other_list_{path.stem}")
        driver.click("add" if path == typed else "back")
    expect(len(saves.scores.lists.eternal) == 3, "the typed list was not added")
    shoot("scores_imported")
    driver.click("take-back")
