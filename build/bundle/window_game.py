"""A game in a real window, played from outside with mouse and keyboard."""

import json
import time

from check.xwindow import CUBE, Display

from game.engine import parse_moves

NAME = "Heinz"
TWO_PLAYERS = ("play", "--against", "human", "--first", "me", "--mute")


def click_pegs(display: Display, window: str, moves: str) -> None:
    for peg in parse_moves(moves):
        x, y = CUBE.centre(48 + peg)
        display.xdotool("mousemove", "--window", window, round(x), round(y), "click", 1)
        time.sleep(0.5)  # anything faster would be a double-click, which drops one ball


def play_and_sign(display: Display, window: str) -> None:
    """In a window that was started with TWO_PLAYERS."""
    click_pegs(display, window, "a1 b1 a2 b2 a3 b3 a4")
    time.sleep(2)  # the winning line is shown before a key counts
    display.xdotool("key", "Return", "sleep", 0.5, "type", "--delay", 50, NAME)
    display.xdotool("key", "Return")


def is_signed(scores: str) -> bool:
    """Whether the output of `scores --json` has that game, and no other."""
    return [entry["name"] for entry in json.loads(scores)["eternal"]] == [NAME]
