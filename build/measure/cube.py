"""What a frame of the game screen costs while the 3D view turns, and after a move on the grids.

    python build/run.py measure.cube

Times are this thread's CPU time for a whole step of the loop at 1280x720: input, layout and
drawing. Set SDL_VIDEODRIVER to a real driver to include handing the frame to the display.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

import pygame

from game.engine import Board
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from game.ui.app import App
from game.ui.board import views
from game.ui.board.cube import CUBE
from game.ui.platform.window import Window
from game.ui.tour.driver import Driver

_FRAME = 1 / 60
_TURNING_FRAMES = 200  # once around


def _full_cube(rng: Random, *, won: bool) -> list[int]:
    """The moves of a game that ends with its last ball."""
    while True:
        board, moves = Board(), list[int]()
        while quiet := [peg for peg in board.legal_pegs if board.drop(peg).winner is None]:
            moves.append(rng.choice(quiet))
            board = board.drop(moves[-1])
        if len(moves) == 64 - won:
            return [*moves, *board.legal_pegs]


def _step(driver: Driver, *events: pygame.Event) -> float:
    start = time.thread_time()
    drew = driver.app.step(events, _FRAME)
    assert drew
    return time.thread_time() - start


def _turn(driver: Driver) -> Iterator[float]:
    """A drag, which also tilts up and down. Sprites that the new angles need count too."""
    x, y = driver.target(CUBE).rect.move(100, 0).center
    driver.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1))
    for frame in range(2, 2 + _TURNING_FRAMES):
        at = x + 4 * frame, y - abs((frame + 100) % 200 - 100)
        yield _step(driver, pygame.Event(pygame.MOUSEMOTION, pos=at, buttons=(1, 0, 0)))
    driver.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=(x, y), button=1))


def _play(driver: Driver, moves: Iterable[int]) -> Iterator[float]:
    table = driver.app.context.session.table
    assert table
    for peg in moves:
        table.drop(peg)
        yield _step(driver)
        driver.wait(1, step=0.5)


def _report(what: str, seconds: Iterable[float]) -> None:
    times = [1000 * it for it in seconds]
    middle, slow = median(times), quantiles(times, n=20)[-1]
    share = middle / 1000 / _FRAME
    print(f"{what}: median {middle:.1f} ms, {share:.0%} of a 60 Hz frame; 95% under {slow:.1f} ms")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    for ending, won in (("drawn", False), ("won", True)):
        with (
            tempfile.TemporaryDirectory() as scratch,
            closing(Window((1280, 720), exact=True)) as window,
            closing(Session(Saves(DataFolder(Path(scratch))), Random(1))) as session,
            closing(App(session, window, muted=True)) as app,
        ):
            driver = Driver(app)
            driver.click("remote", "two", "start")
            _report("grids, after a move", _play(driver, _full_cube(Random(1), won=won)))
            driver.wait(10)
            for view in (views.PEGS, views.BOTH):
                driver.click(f"view-{view}")
                _report(f"{view}, turning a full cube, {ending}", _turn(driver))


if __name__ == "__main__":
    main()
