"""Sprites of rods and balls, in the sizes and shades that their distance gives them."""

from functools import lru_cache

import pygame

from game.ui.paint import sprites
from game.ui.paint.theme import INK, NAVY, WHITE, Colour, mix

BEECH = (214, 178, 128)

_SMOOTHING = 3
_LENGTH = 40  # of a rod's sprite, in widths: more than any needs


@lru_cache(maxsize=384)
def ball(seat: int, size: int, haze: float, dimmed: bool, alpha: int) -> pygame.Surface:
    """`haze` is how much of the night lies between it and the eye."""
    surface = sprites.ball(seat, size, dimmed).copy()
    surface.fill((*mix((255, 255, 255), NAVY, haze), alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return surface


@lru_cache(maxsize=128)
def rod(colour: Colour, width: int) -> pygame.Surface:
    """A long rod with a round tip. Callers copy only the part that stands free."""
    wide = width * _SMOOTHING
    large = pygame.Surface((wide, 2 * wide), pygame.SRCALPHA)
    large.fill((*INK, 0))
    bands = ((INK, 0, 1), (mix(colour, INK, 0.45), 0.12, 0.76), (colour, 0.12, 0.52))
    for ink, left, share in (*bands, (mix(colour, WHITE, 0.6), 0.22, 0.2)):
        band = (left * wide, left * wide, share * wide, 3 * wide)
        pygame.draw.rect(large, ink, band, border_radius=wide // 2)
    tip = pygame.transform.smoothscale(large, (width, 2 * width))
    whole = pygame.transform.scale(
        tip.subsurface((0, tip.height - 1, width, 1)), (width, _LENGTH * width)
    )
    whole.fill((*INK, 0), tip.get_rect())
    whole.blit(tip)
    return whole
