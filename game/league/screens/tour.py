"""The self-test's league: founded, joined by a family, played, and ruled on."""

from functools import partial

import pygame

from game.engine import parse_moves
from game.league.mode import LeagueVisit
from game.league.rules import rulings
from game.league.rules.orders import Resign
from game.league.rules.state import Game
from game.ui.tour.driver import Driver, Shoot, expect


def run_a_league(driver: Driver, shoot: Shoot) -> None:
    session = driver.app.context.session
    shared = session.saves.folder.path.parent / "Club"
    driver.click("remote", "league")
    driver.send(pygame.Event(pygame.DROPFILE, file=str(shared)))
    shoot("leagues")
    driver.click("found")
    shoot("league_founding")
    driver.click("found")
    driver.until(lambda: isinstance(session.mode, LeagueVisit) and session.mode.client.is_master)
    assert isinstance(session.mode, LeagueVisit)
    client = session.mode.client

    def post(name: str, *lines: str) -> None:
        text = "\n".join(("FOURFALL LEAGUE 1", *lines, "END\n"))
        (shared / "zuege" / name).write_text(text, "utf-8")

    def has_members(count: int) -> bool:
        return len(client.official.members) == count

    post("joins.txt", "JOIN Katja", "JOIN Mehmet")
    for count, name in enumerate(("Anna", "Ben"), 2):
        # A round that arrives in the middle of a click would move the button away.
        driver.until(partial(has_members, count))
        driver.click("join")
        driver.press(*name)
        shoot("league_joining")
        driver.click("join")
    driver.until(lambda: len(client.official.members) == 4)
    shoot("league_members")
    driver.click("master", "start", "yes")
    driver.until(lambda: client.official.season)
    driver.press(pygame.K_ESCAPE)
    _play_at_one_screen(driver, shoot, session.mode)

    game = next(it for it in client.official.season_games() if not client.sides(it))
    post("katja.txt", f"PLAYER {game.players[0]}", f"MOVE {game.key} 1 e3 good luck")
    driver.until(lambda: client.official.cases)
    for tab in ("cross", "games", "lists", "table"):
        driver.click(tab)
        shoot(f"league_{tab}")
    driver.click("more")
    shoot("league_more")
    driver.click("seat")
    driver.press(pygame.K_RETURN)
    shoot("league_seat")
    driver.click("no", "master")
    shoot("league_master")
    driver.press(pygame.K_RETURN)
    shoot("league_case")
    driver.click("correct", "peg")
    shoot("league_correction")
    driver.click("correct")
    driver.until(lambda: client.official.games[game.key].moves)
    _mend_by_mail(driver, shoot, session.mode, game)
    _look_back(driver, shoot, session.mode)
    expect((shared / "index.html").exists(), "the league has no report")


def _mend_by_mail(driver: Driver, shoot: Shoot, visit: LeagueVisit, game: Game) -> None:
    client = visit.client
    mail = client.path.parent / "Re League.eml"
    orders = f"FOURFALL LEAGUE 1\nPLAYER {game.players[1]}\nRESIGN {game.key}\nEND"
    mail.write_text(f"Subject: League\n\nHello,\n\n{orders}\n", "utf-8")
    driver.send(pygame.Event(pygame.DROPFILE, file=str(mail)))
    driver.until(lambda: client.official.cases)
    driver.app.screen.focus = "agenda"
    driver.press(pygame.K_RETURN)
    shoot("league_resignation")
    driver.click("accept")
    driver.until(lambda: client.official.games[game.key].is_over)
    driver.click("take_back")
    shoot("league_take_back")
    driver.click("cancel", "members")
    driver.press(pygame.K_RETURN)
    shoot("league_member")
    driver.click("rename")
    shoot("league_renaming")


def _look_back(driver: Driver, shoot: Shoot, visit: LeagueVisit) -> None:
    client = visit.client
    driver.click("cancel")
    visit.master.run(partial(rulings.withdraw, player="Mehmet"))
    driver.until(lambda: rulings.find_member(client.league, "Mehmet").withdrawn)
    for game in client.games_of(client.members):
        if not game.is_over:
            client.hand_in(game.players[client.sides(game)[0]], [Resign(game.key)])
    driver.until(lambda: client.official.is_finished)
    driver.click("start", "yes")
    driver.until(lambda: client.official.season == 2)
    driver.press(pygame.K_ESCAPE)
    driver.click("season")
    shoot("league_past")


def _play_at_one_screen(driver: Driver, shoot: Shoot, visit: LeagueVisit) -> None:
    saves = driver.app.context.saves
    driver.press(pygame.K_RETURN)
    while visit.table and len(visit.table.local_humans) < 2:
        driver.click_peg(5)
        driver.click("onward")
    for peg in parse_moves("a1 d4 a1 d1 a1 a4"):
        driver.click_peg(peg)
    driver.wait(1)
    shoot("league_game")
    driver.click_peg(0)
    driver.until(lambda: saves.games.newest(None, "key GLOB 'league-*'"))
    driver.wait(3)
    driver.click("back")
