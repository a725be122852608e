"""Sprites, scaled once for each size in pixels."""

from enum import IntEnum
from functools import cache, lru_cache

import pygame

from game.resources import asset
from game.ui.paint.theme import INK, PANEL, Colour

HINT_BALL = 2
PORTRAIT_SIZE = 32

_BALLS = ("amber", "blue", "hint")  # by seat, then HINT_BALL


class Mood(IntEnum):
    CALM = 0
    GLAD = 1
    BEATEN = 2
    STARTLED = 3


@cache
def image(name: str) -> pygame.Surface:
    loaded = pygame.image.load(asset(f"sprites/{name}.png"))
    # In the screen's byte order, or every blit takes a slow path.
    return loaded.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


@lru_cache(maxsize=96)
def ball(kind: int, size: int, dimmed: bool = False, alpha: int = 255) -> pygame.Surface:
    surface = pygame.transform.smoothscale(image(f"ball_{_BALLS[kind]}"), (size, size))
    if dimmed:
        surface.fill((115, 115, 115), special_flags=pygame.BLEND_RGB_MULT)
        surface.fill([part * 140 // 255 for part in PANEL], special_flags=pygame.BLEND_RGB_ADD)
    surface.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return surface


@lru_cache(maxsize=16)
def shadow(width: int, height: int) -> pygame.Surface:
    blur = max(1, height // 7)
    surface = pygame.Surface((width + 6 * blur, height + 6 * blur), pygame.SRCALPHA)
    surface.fill((*INK, 0))
    pygame.draw.ellipse(surface, (*INK, 200), (3 * blur, 3 * blur, width, height))
    return pygame.transform.gaussian_blur(surface, blur)


@lru_cache(maxsize=16)
def glow(colour: Colour, radius: int, strength: int) -> pygame.Surface:
    surface = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    for ring in range(radius, 0, -1):
        alpha = int(strength * (1 - ring / radius) ** 1.3)
        pygame.draw.circle(surface, (*colour, alpha), (radius, radius), ring)
    return surface


@lru_cache(maxsize=48)
def portrait(name: str, mood: Mood, zoom: int) -> pygame.Surface:
    frame = (mood * PORTRAIT_SIZE, 0, PORTRAIT_SIZE, PORTRAIT_SIZE)
    return pygame.transform.scale_by(image(f"portrait_{name}").subsurface(frame), zoom)


@lru_cache(maxsize=6)
def pixel_art(name: str, zoom: float) -> pygame.Surface:
    return pygame.transform.scale_by(image(name), zoom)
