"""Lines of text as surfaces."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby, zip_longest

import pygame

from game.engine.names import printable
from game.ui.paint import system_font
from game.ui.paint.glyphs import CAPITAL_ROWS, Metrics, glyph, rasterise
from game.ui.paint.theme import AMBER, INK, MINT, Colour, Ramp, Style

# Names never hold control characters, so these cannot be forged by one.
_MARKS: dict[str, Colour] = {"\x01": MINT, "\x02": AMBER}
_WORD = re.compile(r"[^\W\d]")
_MARK = re.compile("[\x01-\x03]")
_MARKED = re.compile("([\x01\x02][^\x03]*\x03?)")
_SIGNS = re.compile("([▶◀▲▼★✓□])")  # ours in the plain font too
# Japanese has no spaces. A line may end at any of its characters, but not so that a closing mark
# or a small kana begins the next, an opening bracket ends it, or a word in katakana is parted.
# A number keeps its counter, a short word in kanji stays whole, and so does a phrase's ending.
_JAPANESE = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_NEVER_FIRST = (
    "、。，．・：；？！ー～〜々」』）】ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ…,.:;?!%)\x03"
)
_BREAK = re.compile(
    f"(?<= )|(?:(?<=[{_JAPANESE}])|(?<=[{_JAPANESE}]\x03)|(?=[\x01\x02]?[{_JAPANESE}]))"
    f"(?![ {_NEVER_FIRST}])(?<![「『（【(\x01\x02])(?!(?<=[ァ-ヺー])[ァ-ヺ])"
    "(?<![0-9っ])(?!(?<![、。！？：])[ぁ-ん]{1,4}(?![ぁ-ん]))"
    "(?!(?<=[一-龥])(?:[ぁ-ん]|[一-龥]{1,2}(?![一-龥])))"
)


def mint(text: str) -> str:
    """The text, marked to be drawn in the guide colour inside a longer line."""
    return f"\x01{text}\x03"


def amber(text: str) -> str:
    return f"\x02{text}\x03"


def runs(text: str, bold: bool) -> list[str]:
    """Stretches that one font draws, from left to right.

    Between two right-to-left words, the order of all that has no direction of its own turns too.
    """
    parts = ["".join(run) for _ours, run in groupby(text, lambda c: glyph(c, bold) is not None)]
    ordered: list[str] = []
    start = None  # of the right-to-left passage in `ordered`
    for run, following in zip_longest(parts, parts[1:], fillvalue=""):
        if system_font.is_right_to_left(run):
            start = len(ordered) if start is None else start
            ordered.insert(start, run)
        elif (
            start is not None and system_font.is_right_to_left(following) and not _WORD.search(run)
        ):
            ordered[start:start] = reversed(re.findall(r"\d+|.", run))
        else:
            start = None
            ordered.append(run)
    return ordered


def unmarked(text: str) -> str:
    return _MARK.sub("", text)


def _pieces(text: str, style: Style, metrics: Metrics) -> list[pygame.Surface]:
    """Our letters one by one, and each stretch of other ones as the system's font draws it."""
    text, bold = unicodedata.normalize("NFC", printable(unmarked(text))), style.bold
    pieces: list[pygame.Surface] = []
    for run in filter(None, [text] if text.isascii() else runs(text, bold)):
        if glyph(run[0], bold) and not metrics.plain:
            pieces += [rasterise(char, bold, metrics) for char in run]
            continue
        for part in filter(None, _SIGNS.split(run)):
            for chars in system_font.stretches(part):
                # Made bold by the font's renderer, small kanji would run into blots.
                is_bold = bold and (chars.isascii() or glyph(chars[0], bold) or metrics.dot >= 3)
                drawn = system_font.render(chars, bool(is_bold), metrics)
                if drawn and not _SIGNS.match(chars):
                    pieces.append(drawn)
                else:
                    visible = (it for it in chars if unicodedata.category(it) not in ("Mn", "Cf"))
                    pieces += [rasterise(char, bold, metrics) for char in visible]
    return pieces


def _least_advance(style: Style, metrics: Metrics) -> int:
    return metrics.advance(style.pitch - 1) if style.pitch and not metrics.plain else 0


@lru_cache(maxsize=4096)
def measure(text: str, style: Style, metrics: Metrics) -> int:
    least = _least_advance(style, metrics)
    pieces = _pieces(text, style, metrics)
    return max(0, sum([max(piece.width, least) for piece in pieces]) - metrics.gap)


def _tint(surface: pygame.Surface, colour: Colour | Ramp, metrics: Metrics) -> None:
    bands: Ramp = colour if isinstance(colour[0], tuple) else (colour,)
    tops = [0, *(metrics.row(row) for row in range(1, min(len(bands), CAPITAL_ROWS)))]
    for band, top, bottom in zip(bands, tops, [*tops[1:], surface.height], strict=True):
        surface.fill(band, (0, top, surface.width, bottom - top), pygame.BLEND_RGB_MULT)


@lru_cache(maxsize=384)
def render(text: str, style: Style, metrics: Metrics, shadow: int) -> pygame.Surface:
    """The top of a capital is `metrics.ascent` below the top of the surface."""
    size = (measure(text, style, metrics) + metrics.gap + shadow, metrics.height + shadow)
    letters = pygame.Surface(size, pygame.SRCALPHA)
    x, least = 0, _least_advance(style, metrics)
    for part in filter(None, _MARKED.split(text)):
        start, placed = x, []
        for piece in _pieces(part, style, metrics):
            spare = max(0, least - piece.width)
            placed.append((piece, (x + spare // 2, 0)))
            x += piece.width + spare
        letters.fblits(placed)
        area = letters.get_rect().clip(start, 0, x - start, letters.height)
        if area:
            _tint(letters.subsurface(area), _MARKS.get(part[0], style.colour), metrics)
    if not style.shadow:
        return letters
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.blit(letters, (shadow, shadow))
    surface.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    surface.fill(INK, special_flags=pygame.BLEND_RGB_ADD)
    surface.blit(letters)
    return surface


@lru_cache(maxsize=512)
def wrap(text: str, style: Style, metrics: Metrics, width: int) -> list[str]:
    """Lines of at most `width` pixels. A word longer than that, such as a path, is split."""
    lines = []
    for paragraph in text.split("\n"):
        line, used = "", 0
        for word in _BREAK.split(paragraph):
            if line and used + measure(word.rstrip(" "), style, metrics) > width:
                lines.append(line.rstrip(" "))
                line, used = "", 0
            while len(word) > 1 and measure(word.rstrip(" "), style, metrics) > width:
                cut = max(1, min(len(word) - 1, 200))
                while cut > 1 and (
                    word[cut] in _NEVER_FIRST or measure(word[:cut], style, metrics) > width
                ):
                    cut -= 1
                lines.append(word[:cut])
                word = word[cut:]
            if word and (line or word != " "):
                line, used = line + word, used + measure(word, style, metrics) + metrics.gap
        lines.append(line.rstrip(" "))
    for index in range(1, len(lines)):  # a colour goes on in the next line
        if opened := re.search("([\x01\x02])[^\x03]*$", lines[index - 1]):
            lines[index] = opened[1] + lines[index]
    return lines
