"""Somebody who has only one device."""

import pygame

from game.engine import peg_name
from tests.ui.player import DOWN, ENTER, ESC, LEFT, RIGHT, UP, A, B


class Mouse:
    def __init__(self, player):
        self.player = player

    def choose(self, name):
        self.player.click(name)

    def drop(self, peg):
        self.player.click_peg(peg)

    def back(self):
        self.player.click("title")


class Keyboard(Mouse):
    keys = (pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, ENTER)

    def press(self, key):
        self.player.press(key)

    def choose(self, name):
        """Steers there as a person would: towards where it is on the screen."""
        player, (up, down, left, right, confirm) = self.player, self.keys
        for _step in range(12):
            if name == "next" or player.app.screen.focus == name:
                return self.press(confirm)
            here, there = player.target(player.app.screen.focus).rect, player.target(name).rect
            if abs(there.centery - here.centery) > 20:
                self.press(down if there.centery > here.centery else up)
            else:
                self.press(right if there.centerx > here.centerx else left)
        raise AssertionError(f"{name} cannot be reached")

    def drop(self, peg):
        self.player.press(*peg_name(peg))

    def back(self):
        self.player.press(ESC)


class Pad(Keyboard):
    keys = (UP, DOWN, LEFT, RIGHT, A)

    def press(self, key):
        self.player.pad(key)

    def back(self):
        self.player.pad(B)

    def drop(self, peg):
        row, column = divmod(self.player.control("cube").cube.peg or 0, 4)
        if self.player.control("cube").cube.peg is None:
            self.press(UP)
            return self.drop(peg)
        rows, columns = peg // 4 - row, peg % 4 - column
        return self.player.pad(
            *[UP] * rows, *[DOWN] * -rows, *[RIGHT] * columns, *[LEFT] * -columns, A
        )
