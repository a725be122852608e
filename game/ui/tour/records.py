"""The self-test's look at the lists, after a restart."""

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
    driver.click("back", "ladder")
    shoot("ladder")
