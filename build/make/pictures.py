"""Make docs/pictures/ by playing the real screens."""

import argparse
import os
import tempfile
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

import pygame
from bundle import ROOT
from PIL import Image

from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.coach.screens.review import ReviewScreen
from game.engine import parse_moves
from game.engine.actions import Seat
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from game.ui.app import App
from game.ui.paint.canvas import WIDE
from game.ui.platform.window import Window
from game.ui.screen import Go
from game.ui.tour import take_tour
from game.ui.tour.driver import Driver

_PICTURES = ROOT / "docs" / "pictures"
_FRAME, _FILM = 0.06, 13.0  # seconds; the film keeps only its end
_SEED = 1
_FROM_THE_TOUR = {"cube_in_3d": "cube", "tower_feat": "tower", "road_with_stars": "road"}
# Amber loses this to a double threat.
_LOST_GAME = (
    "a3 d4 b3 a2 b3 b3 d1 a4 a1 c3 a2 b1 c3 c3 a2 b1 b1 d1 b4 a1 b1 a1 d1 a3 a3 b4 a1 d2 c2 c2 "
    "d1 c2 a2 d4 a4 b4 b4 b3 b2 c2 a4 a4 a3 d3 d2 d3 d3 c4 c4 d2 d2 c4 d3 c4 c1 c1"
)


class Film:
    def __init__(self, app: App) -> None:
        self._app = app
        self._frames = deque[Image.Image](maxlen=round(_FILM / _FRAME))

    def roll(self, seconds: float, while_: Callable[[], bool] = bool) -> None:
        """For so long, and then for as long as the condition holds."""
        while (seconds := seconds - _FRAME) > 0 or while_():
            time.sleep(0.01)  # lets the opponent think
            self._app.step([], _FRAME)
            pixels = pygame.image.tobytes(self._app.context.window.canvas.surface, "RGB")
            self._frames.append(Image.frombytes("RGB", WIDE, pixels))

    def save(self, path: Path) -> None:
        # With one palette for all frames, what stands still is stored once.
        sample = Image.new("RGB", (WIDE[0], 6 * WIDE[1]))
        for index in range(6):
            sample.paste(self._frames[(len(self._frames) - 1) * index // 5], (0, index * WIDE[1]))
        palette = sample.quantize(255, kmeans=2)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self._frames)
        first.save(path, save_all=True, append_images=rest, duration=1000 * _FRAME, loop=0)


def _win_and_sign(driver: Driver) -> None:
    film, rng, adviser = Film(driver.app), Random(_SEED), find_opponent("master").brain()
    driver.app.context.saves.players.change("Jörg", portrait="human7")
    driver.app.context.choose_player("Jörg")
    table = driver.app.context.session.new_game((Seat("Jörg"), find_opponent("medium").seat()), 0)
    driver.app.follow(Go.GAME)
    driver.send()
    while not table.match.is_over:
        peg = adviser.choose(table.match.board, rng, Stop())
        for pointed in (peg ^ 1, peg):
            driver.point(driver.cell(48 + pointed))
            film.roll(0.35)
        driver.click_peg(peg, after=0)
        film.roll(0.3, lambda: not (table.can_drop or table.match.is_over))
        film.roll(0.3)
    film.roll(3.2)
    driver.press(pygame.K_RETURN)
    film.roll(2)
    film.save(_PICTURES / "play.gif")
    driver.press(pygame.K_RETURN)
    driver.app.follow(Go.TITLE)
    driver.wait(9.5)
    driver.save_picture(_PICTURES / "title.png")


def _review(driver: Driver) -> None:
    driver.app.context.session.new_game((Seat("Jörg"), Seat("Katja")), 0)
    driver.app.follow(Go.GAME)
    driver.send()
    for peg in parse_moves(_LOST_GAME):
        driver.click_peg(peg)
    driver.wait(3)
    driver.press("w")
    screen = driver.app.screen
    assert isinstance(screen, ReviewScreen)
    driver.until(lambda: screen.debrief.review.done and not screen.debrief.is_working)
    driver.wait(1)
    driver.save_picture(_PICTURES / "review.png")


def _keep(driver: Driver, screen: str) -> None:
    if screen in _FROM_THE_TOUR:
        driver.save_picture(_PICTURES / f"{_FROM_THE_TOUR[screen]}.png")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    _PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Window(WIDE, exact=True)) as window,
        closing(Session(Saves(DataFolder(Path(data))), Random(_SEED))) as session,
        closing(App(session, window, muted=True)) as app,
    ):
        _win_and_sign(Driver(app))
        _review(Driver(app))
    with tempfile.TemporaryDirectory() as data:
        take_tour(Path(data), WIDE, _keep)


if __name__ == "__main__":
    main()
