"""The self-test's games at one screen, and its look at help and options."""

import pygame

from game.ai.ladder import LADDER
from game.engine import parse_moves
from game.engine.actions import Action, Verb
from game.ui.screen import Go
from game.ui.tour.driver import Driver, Shoot, expect

NAME = "Jörg"
# The player who begins wins from corner to corner.
_GAME = parse_moves("a1 c3 b2 c3 b2 d4 c3 d4 d4 a3 d4")
_SECOND_WINS = "b1 a1 c1 b1 c1 c1 d1 d1 d1 d1"  # with a rising row


def win_and_sign(driver: Driver, shoot: Shoot) -> None:
    shoot("title_first_start")
    driver.click("remote", "two")
    shoot("new_game_two_players")
    driver.click("name0-grid")
    shoot("name_prompt")
    driver.press(*"Anna", pygame.K_RETURN)
    shoot("new_game_new_name")
    driver.click("starter", "starter", "start")  # the guest begins
    for ball, peg in enumerate(_GAME, 1):
        if ball == len(_GAME) - 2:
            driver.wait(1)
            driver.point(driver.cell(48 + peg))
            shoot("game_two_players")
        driver.click_peg(peg)
    driver.wait(3)
    shoot("win")
    driver.press(pygame.K_RETURN, *NAME)
    shoot("name_entry")
    driver.press(pygame.K_RETURN)
    driver.click("human7")
    shoot("your_places")


def play_a_program(driver: Driver, shoot: Shoot) -> None:
    session = driver.app.context.session
    driver.click("play", "expert")
    shoot("road")
    driver.click("terms", "clock", "clock", "clock")
    shoot("new_game")
    driver.click("start")
    table = session.table
    assert table
    for peg in parse_moves("b2 c3"):
        driver.until(lambda: table.can_drop)
        driver.click_peg(peg)
    driver.until(lambda: table.can_drop)
    expect(len(table.match.moves) >= 4, "the program did not reply")
    driver.click("hint")
    shoot("first_help")
    driver.click("yes")
    driver.until(lambda: table.hint is not None)
    driver.wait(1)
    driver.point(driver.cell(48 + 6))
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
    driver.until(lambda: session.table and len(session.table.match.moves) > 3)
    driver.click("pause")
    driver.wait(1)
    shoot("two_programs")


def earn_stars(driver: Driver, shoot: Shoot) -> None:
    session = driver.app.context.session
    for opponent in LADDER[:3]:
        seats = session.saves.human(0), opponent.seat()
        starter = int(opponent.rung != 2)
        table = session.new_game(seats, starter)
        for peg in parse_moves(_SECOND_WINS) if starter else _GAME:
            table.record(Action(Verb.DROP, table.match.turn, session.saves.now(), 3, peg))
            if len(table.match.moves) == 1:
                driver.app.follow(Go.GAME)
        driver.wait(3)
    shoot("win_with_stars")
    driver.click("title", "play")
    expect(driver.app.screen.focus == "road", "Play did not open the road")
    shoot("road_with_stars")


def look_around(driver: Driver, shoot: Shoot) -> None:
    driver.click("help")
    for page in ("rules", "controls", "about", "licences"):
        driver.click(page)
        shoot(f"help_{page}")
    driver.click("back", "options")
    shoot("options")
