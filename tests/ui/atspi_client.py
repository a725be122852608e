"""Plays as a screen reader's user would, through AT-SPI alone. Debian's Python runs this.

It prints what was announced, and at the end the rows of the list on the screen.
"""

import re
import sys
import time

import pyatspi
from gi.repository import GLib

announced = []


def nodes(node=None):
    node = node or pyatspi.Registry.getDesktop(0)
    node.clearCache()
    yield node
    for child in filter(None, node):
        yield from nodes(child)


def until(look, what):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := look():
                return found
        except GLib.Error:  # a node went away while it was read
            pass
        time.sleep(0.1)
    sys.exit(f"waited in vain for {what} among {[(it.getRoleName(), it.name) for it in nodes()]}")


def can_be_pressed(node):
    return "Action" in node.get_interfaces() and node.queryAction().nActions


def find(pattern):
    return [it for it in nodes() if re.match(pattern, it.name) and can_be_pressed(it)]


def press(pattern):
    until(lambda: (found := find(pattern)) and found[0].queryAction().doAction(0), pattern)


def rows():
    return [it.name for it in nodes() if it.getRole() == pyatspi.ROLE_LIST_ITEM]


def play():
    """Up the peg that has most of the player's balls and none of the opponent's."""
    while True:
        choices = until(lambda: find("New high score") or find(r"[a-d][1-4]: "), "a turn")
        names = [it.name for it in choices]
        if names[0].startswith("New high score"):
            return
        best = max(names, key=lambda it: (it.count("Pip") == 0, it.count("You")))
        press(re.escape(best))
        until(lambda: not find(re.escape(best) + "$"), "the ball")  # noqa: B023


def main():
    def hear(event):
        announced.append(event.any_data)

    for kind in ("object:announcement", "object:property-change:accessible-description"):
        pyatspi.Registry.registerEventListener(hear, kind)
    for step in sys.argv[1:]:
        if step == "play":
            play()
        else:
            press(step)
    listed = until(lambda: [it for it in rows() if "ADA" in it], "the list")
    print(*announced, *listed, sep="\n")


main()
