"""Balls, shaded in bands. Each has a symbol of its own, so that colour is never the only clue."""

import math
from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.ui.paint.theme import AMBER, BLUE, CREAM, INK, MINT, RUST, SKY, WHITE, Colour, mix


class Finish(NamedTuple):
    bands: list[Colour]  # dark to light
    symbol: Callable[[float, float], Colour | None]


def _diamond(x: float, y: float) -> Colour | None:
    distance = abs(x) + abs(y)
    if distance < 0.44:
        return mix(RUST, INK, 0.55 if x + y < 0 else 0.3)
    return CREAM if distance < 0.52 and y > 0 else None


def _ring(x: float, y: float) -> Colour | None:
    if 0.27 < math.hypot(x, y) < 0.46:
        return WHITE if x + y < 0.1 else mix(WHITE, SKY, 0.7)
    return None


def _cross(x: float, y: float) -> Colour | None:
    near, far = sorted((abs(x), abs(y)))
    return mix(MINT, INK, 0.85) if near < 0.13 and far < 0.5 else None


def _bands(shade: Colour, base: Colour, light: Colour) -> list[Colour]:
    return [
        shade,
        mix(shade, base, 0.5),
        mix(shade, base, 0.8),
        base,
        mix(base, light, 0.45),
        light,
    ]


FINISHES = {
    "amber": Finish(_bands(RUST, AMBER, CREAM), _diamond),
    "blue": Finish(_bands(mix(BLUE, INK, 0.62), BLUE, mix(BLUE, SKY, 0.5)), _ring),
    "hint": Finish(_bands(mix(MINT, INK, 0.5), MINT, mix(MINT, WHITE, 0.7)), _cross),
}


def _shade(finish: Finish, x: float, y: float) -> Colour:
    """The colour at a point of the unit disc, lit from the upper left."""
    along, across = (x + 0.43) * 0.79 - (y + 0.56) * 0.61, (x + 0.43) * 0.61 + (y + 0.56) * 0.79
    if math.hypot(along / 0.21, across / 0.11) < 1:
        return WHITE
    if symbol := finish.symbol(x, y):
        return symbol
    radius = math.hypot(x, y)
    if radius > 0.9 and 0.55 * x + 0.83 * y > 0.76:
        return finish.bands[1]  # light thrown back by the grid
    light = 0.72 * math.sqrt(max(0, 1 - radius**2)) - 0.42 * x - 0.55 * y
    return finish.bands[sum(light > edge for edge in (0.02, 0.3, 0.54, 0.8, 0.93))]


def ball(name: str, size: int, outline: float = 0.07) -> pygame.Surface:
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    surface.fill((*INK, 0))
    body = 1 - outline
    for row in range(size):
        for column in range(size):
            x, y = (2 * column + 1) / size - 1, (2 * row + 1) / size - 1
            if math.hypot(x, y) <= body:
                surface.set_at((column, row), _shade(FINISHES[name], x / body, y / body))
            elif math.hypot(x, y) <= 1:
                surface.set_at((column, row), INK)
    return surface


def icon(size: int) -> pygame.Surface:
    """Only two balls, so that it can be made out at 16 pixels."""
    large = pygame.Surface((512, 512), pygame.SRCALPHA)
    large.fill((*INK, 0))
    large.blit(ball("blue", 330), (182, 0))
    large.blit(ball("amber", 390), (0, 122))
    return pygame.transform.smoothscale(large, (size, size))
