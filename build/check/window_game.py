"""A game in a real window, played from outside with mouse and keyboard."""

import json
import time
from contextlib import suppress

from check.xwindow import CUBE, Display, wait_for
from game.engine import parse_moves

NAME = "Heinz"
TWO_PLAYERS = ("play", "--against", "human", "--first", "me", "--mute")


def click_pegs(display: Display, window: str, moves: str) -> None:
    """No peg twice in a row: that would be a double-click, which drops one ball."""
    for peg in parse_moves(moves):
        x, y = CUBE.centre(48 + peg)
        display.xdotool("mousemove", "--window", window, round(x), round(y), "click", 1)


def play_and_sign(display: Display, window: str) -> None:
    """In a window that was started with TWO_PLAYERS."""

    def empty_layer() -> list[tuple[int, int, int]]:
        return [display.pixel(*CUBE.centre(cell)) for cell in range(32, 48)]

    def is_cube_gone() -> bool:
        return sum(now != then for now, then in zip(empty_layer(), cube, strict=True)) > 8

    def opens_name_entry() -> bool:
        time.sleep(1.5)  # the game ignores Enter for a moment after the last ball
        display.xdotool("key", "Return")
        with suppress(TimeoutError):
            return wait_for("another screen", is_cube_gone, patience=30)
        return False

    cube = empty_layer()
    click_pegs(display, window, "a1 b1 a2 b2 a3 b3 a4")
    wait_for("the name entry", opens_name_entry)
    display.xdotool("type", "--delay", 0, NAME)
    display.xdotool("key", "--delay", 0, "Return")


def is_signed(scores: str) -> bool:
    """Whether the output of `scores --json` has that game, and no other."""
    return [entry["name"] for entry in json.loads(scores)["eternal"]] == [NAME]
