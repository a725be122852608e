"""Letters that our font lacks, drawn with a font of the system.

pygame's own default font is never used: it is under the GPL.
"""

import unicodedata
import warnings
from functools import cache, lru_cache

import pygame

from game.ui.paint.glyphs import Metrics

_WIDE_COVERAGE = (
    "dejavusans",
    "notosans",
    "segoeui",
    "arial",
    "arialunicodems",
    "arialunicode",
    "notosanscjksc",
    "notosanscjkjp",
    "wenquanyimicrohei",
    "droidsansfallback",
    "microsoftyahei",
    "yugothic",
    "malgungothic",
    "nirmalaui",
    "leelawadeeui",
    "pingfangsc",
    "pingfang",
    "hiraginosansgb",
    "applesdgothicneo",
    "freesans",
    "unifont",
)
_SCRIPT_TAGS = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}


@cache
def _font_file(name: str) -> str | None:
    pygame.font.init()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about a system without fontconfig
        return pygame.font.match_font(name) if name in pygame.font.get_fonts() else None


def is_right_to_left(text: str) -> bool:
    return bool(text) and unicodedata.bidirectional(text[0]) in ("R", "AL")


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


@lru_cache(maxsize=512)
def _file_with(char: str) -> str | None:
    for name in (*_WIDE_COVERAGE, f"notosans{_script(char).lower()}"):
        if path := _font_file(name):
            try:
                font = pygame.font.Font(path, 16)
                # A font that lacks a letter draws the same box as for a non-character.
                drawn, box = (font.render(text, True, "white") for text in (char, "\U0010ffff"))
            except (pygame.error, OSError):
                continue
            if pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(box, "RGBA"):
                return path
    return None


@lru_cache(maxsize=128)
def render(text: str, metrics: Metrics) -> pygame.Surface | None:
    """White on transparent, on our baseline. None if no font has the first letter."""
    path = _file_with(text[0])
    if path is None:
        return None
    font = pygame.font.Font(path, round(9.5 * metrics.dot))
    try:
        if tag := _SCRIPT_TAGS.get(_script(text[0])):
            font.set_script(tag)
        if is_right_to_left(text):
            font.set_direction(pygame.DIRECTION_RTL)
        drawn = font.render(text, True, "white")
    except pygame.error:  # as for text of zero width
        return None
    surface = pygame.Surface((drawn.width + metrics.gap, metrics.height), pygame.SRCALPHA)
    surface.blit(drawn, (0, metrics.ascent + metrics.capital - font.get_ascent()))
    return surface
