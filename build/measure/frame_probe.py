"""Runs in any release's Python, and prints the median seconds of the frame after a move.

It relies only on what every release has: `fourfall play`, typed pegs, `App.step` and `App.draw`.
"""

import statistics
import sys
import time
from typing import Any

import pygame

from game.cli import main
from game.ui.app import App

_SETTLING = 40  # steps between two moves, until the ball is at rest


def _typing(peg: str) -> list[pygame.Event]:
    keys = ({"key": ord(char), "unicode": char, "mod": 0, "scancode": 0} for char in peg)
    return [pygame.Event(kind, key) for key in keys for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def probe(data: str, moves: list[str]) -> None:
    step, draw, drawing, after_moves = App.step, App.draw, [], []

    def timed_draw(app: App) -> Any:
        began = time.perf_counter()
        result = draw(app)
        drawing.append(time.perf_counter() - began)
        return result

    def play_all(app: App, *_frame: object) -> bool:
        for peg in moves:
            step(app, _typing(peg), 1 / 60)
            after_moves.append(drawing[-1])
            for _step in range(_SETTLING):
                step(app, [], 1 / 60)
        app.running = False
        return False

    App.draw, App.step = timed_draw, play_all  # type: ignore[method-assign, assignment]
    main(["play", "--against", "human", "--first", "me", "--mute", "--data-dir", data])
    print(statistics.median(after_moves[-20:]))


if __name__ == "__main__":
    probe(sys.argv[1], sys.argv[2:])
