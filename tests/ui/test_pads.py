"""Pads that SDL itself makes up, so that plugging in and out takes the real route."""

import ctypes
import sys
from pathlib import Path

import pygame
import pytest

from tests.ui.player import RIGHT, A

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds SDL through /proc")


def test_a_pad_plugged_in_works_at_once_and_play_goes_on_without_it(player, monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    maps = Path("/proc/self/maps").read_text().splitlines()
    sdl = ctypes.CDLL(next(line.split(maxsplit=5)[5] for line in maps if "/libSDL2-2" in line))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    player.app.context.input.pads.start()
    player.sit_down()

    def pump():
        player.app.step(pygame.event.get(), 0.01)

    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    pump()
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    for button in (RIGHT, RIGHT, A):
        for down in (1, 0):
            sdl.SDL_JoystickSetVirtualButton(pad, button, down)
            pump()
    assert player.moves == "c2"
    sdl.SDL_JoystickSetVirtualAxis(pad, 1, -30000)
    pump()
    sdl.SDL_JoystickDetachVirtual(index)
    pump()
    player.wait(2, step=0.05)  # the stick that was held must not go on repeating
    player.press(pygame.K_RETURN)
    assert player.moves == "c2 c3"
