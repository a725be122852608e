"""The plain font, and letters that our font lacks, drawn with a font of the system.

pygame's own default font is never used: it is under the GPL.
"""

import unicodedata
import warnings
from functools import cache, lru_cache
from itertools import groupby

import pygame

from game.ui.paint.glyphs import Metrics

# By pygame's names. Japanese fonts come before Chinese ones, which shape kanji differently.
_WIDE_COVERAGE = """
    dejavusans notosans segoeui arial liberationsans
    notosanscjkjp notosansjp yugothic meiryo msgothic hiraginosans hiraginokakugothicpro
    ipaexgothic ipagothic takaogothic vlgothic arialunicodems arialunicode
    notosanscjksc wenquanyimicrohei droidsansfallback microsoftyahei pingfangsc pingfang
    hiraginosansgb malgungothic applesdgothicneo nirmalaui leelawadeeui freesans unifont
"""
_SCRIPT_TAGS = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}


@cache
def _font_file(name: str) -> str | None:
    pygame.font.init()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about a system without fontconfig
        return pygame.font.match_font(name) if name in pygame.font.get_fonts() else None


@lru_cache(maxsize=32)
def _font(path: str, size: int, bold: bool = False, script: str = "") -> pygame.font.Font:
    font = pygame.font.Font(path, size)
    font.bold = bold
    if tag := _SCRIPT_TAGS.get(script):
        font.set_script(tag)
    if script in ("ARABIC", "HEBREW"):
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def is_right_to_left(text: str) -> bool:
    return bool(text) and unicodedata.bidirectional(text[0]) in ("R", "AL")


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


@lru_cache(maxsize=4096)
def _file_with(char: str) -> str | None:
    for name in (*_WIDE_COVERAGE.split(), f"notosans{_script(char).lower()}"):
        if path := _font_file(name):
            try:
                font = _font(path, 16)
                # A font that lacks a letter draws the same box as for a non-character.
                drawn, box = (font.render(text, True, "white") for text in (char, "\U0010ffff"))
            except (pygame.error, OSError):
                continue
            if pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(box, "RGBA"):
                return path
    return None


def can_draw(text: str) -> bool:
    return all(map(_file_with, text))


def stretches(text: str) -> list[str]:
    """Splits the text where another font must take over."""
    if is_right_to_left(text) or _script(text[0]) in _SCRIPT_TAGS:  # their letters join up
        return [text]
    return ["".join(chars) for _file, chars in groupby(text, _file_with)]


@lru_cache(maxsize=1024)
def render(text: str, bold: bool, metrics: Metrics) -> pygame.Surface | None:
    """White on transparent, on our baseline. None if no font has the first letter."""
    path, script = _file_with(text[0]), _script(text[0])
    if path is None:
        return None
    try:
        font = _font(path, round(9.5 * metrics.dot), bold, script * (script in _SCRIPT_TAGS))
        drawn = font.render(text, True, "white")
    except pygame.error:  # as for text of zero width
        return None
    surface = pygame.Surface((drawn.width, metrics.height), pygame.SRCALPHA)
    surface.blit(drawn, (0, metrics.ascent + metrics.capital - font.get_ascent()))
    return surface
