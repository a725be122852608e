"""The self-test: a walk through every screen that checks what a player would check."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pygame

from game.engine import parse_moves
from game.errors import GameError
from game.highscore.lists import ListName
from game.i18n import _
from game.play.arcade import Arcade
from game.play.modes.duel import Duel
from game.storage.folder import DataFolder
from game.ui.app import App
from game.ui.board.layout import MAIN
from game.ui.driver import Driver
from game.ui.scenes.review import ReviewScene
from game.ui.scenes.scores import ScoresScene
from game.ui.window import Window

NAME = "Jörg"
# The player who begins wins from corner to corner.
_GAME = parse_moves("a1 c3 b2 c3 b2 d4 c3 d4 d4 a3 d4")

Shoot = Callable[[Driver, str], None]


def take_tour(scratch: Path, size: tuple[int, int], shoot: Shoot) -> None:
    """`shoot` is called on each screen, with a name for it. Raises GameError if a check fails."""
    with closing(Window(size)) as window:
        # Each part is a start of its own, so what it finds was read back from the files.
        for part in (_win_and_sign, _read_the_lists, _play_a_program, _look_around, _duel):
            with (
                closing(Arcade(DataFolder(scratch / "data"), Random(1))) as arcade,
                closing(App(arcade, window, muted=True)) as app,
            ):
                driver = Driver(app)
                part(driver, partial(shoot, driver))


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise GameError(_("the self-test failed: {what}").format(what=what))


def _win_and_sign(driver: Driver, shoot: Callable[[str], None]) -> None:
    driver.click("two")
    shoot("new_game_two_players")
    driver.click("name0-grid")
    shoot("name_prompt")
    driver.press(*"Anna", pygame.K_RETURN)
    driver.click("start")
    for ball, peg in enumerate(_GAME, 1):
        if ball == len(_GAME) - 2:
            driver.wait(1)
            driver.point(MAIN.centre(48 + peg))
            shoot("game_two_players")
        driver.click_peg(peg)
    driver.wait(3)
    shoot("win")
    driver.press(pygame.K_RETURN, *NAME)
    shoot("name_entry")
    driver.press(pygame.K_RETURN)
    shoot("your_places")


def _read_the_lists(driver: Driver, shoot: Callable[[str], None]) -> None:
    shoot("title")
    driver.click("scores")
    for name in (ListName.ETERNAL, ListName.PERSONAL):
        driver.click(name)
        scene = driver.app.scene
        _expect(
            isinstance(scene, ScoresScene) and scene.rows[0].name == NAME,
            f"{NAME} is not on the {name} list",
        )
        shoot(f"scores_{name}")
    driver.click("back", "games")
    shoot("games")
    driver.click("review")
    review = driver.app.scene
    assert isinstance(review, ReviewScene)
    driver.click("why")
    driver.until(lambda: review.mistake)
    driver.wait(1)
    shoot("review")


def _play_a_program(driver: Driver, shoot: Callable[[str], None]) -> None:
    arcade = driver.app.context.arcade
    driver.click("play", "human-program", "expert1")
    shoot("new_game")
    driver.click("start")
    table = arcade.table
    assert table
    for peg in parse_moves("b2 c3"):
        driver.until(lambda: table.can_drop)
        driver.click_peg(peg)
    driver.until(lambda: table.can_drop)
    _expect(len(table.match.moves) >= 4, "the program did not reply")
    driver.click("hint")
    driver.until(lambda: table.hint is not None)
    driver.wait(1)
    driver.point(MAIN.centre(48 + 6))
    shoot("game")
    driver.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT))
    shoot("lens")
    driver.send(pygame.Event(pygame.KEYUP, key=pygame.K_LSHIFT))
    for index in range(3):
        driver.click(f"menu{index}")
        shoot(f"menu_{index + 1}")
    driver.press(pygame.K_ESCAPE, "n")
    shoot("question")
    driver.click("no")
    while not table.match.is_over:
        driver.click_peg(table.match.board.legal_pegs[-1])
        driver.until(lambda: table.can_drop or table.match.is_over)
    driver.wait(2)
    shoot("loss")
    driver.click("new", "program-program")
    shoot("new_game_two_programs")
    driver.click("start")
    driver.until(lambda: arcade.table and len(arcade.table.match.moves) > 3)
    driver.click("pause")
    driver.wait(1)
    shoot("two_programs")


def _look_around(driver: Driver, shoot: Callable[[str], None]) -> None:
    driver.click("help")
    for page in ("rules", "controls", "about", "licences"):
        driver.click(page)
        shoot(f"help_{page}")
    driver.click("back")
    for screen in ("ladder", "options", "lessons"):
        driver.click(screen)
        shoot(screen)
        driver.press(pygame.K_ESCAPE)
    driver.click("puzzles")
    shoot("puzzles")
    driver.press(pygame.K_RETURN)
    shoot("puzzle")


def _duel(driver: Driver, shoot: Callable[[str], None]) -> None:
    arcade = driver.app.context.arcade
    shared = arcade.folder.path.parent / "shared"
    shared.mkdir()
    driver.click("duel")
    driver.send(pygame.Event(pygame.DROPFILE, file=str(shared.parent)))
    driver.click("browse")
    driver.until(lambda: not driver.app.scene.look())
    shoot("folder_browser")
    driver.press("s", pygame.K_RETURN)
    driver.click("choose")
    shoot("duel_setup")
    driver.click("start")
    shoot("duel_waiting")
    with closing(Arcade(DataFolder(shared.parent / "peer"), Random(2), paced=False)) as peer:
        peer.set_host(Duel(peer, shared, "Katja", "classic1"))

        def my_turn() -> bool:
            peer.tick(0.1)
            return bool(arcade.table and arcade.table.can_drop)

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
