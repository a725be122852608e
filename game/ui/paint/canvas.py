"""Drawing in stage units. The stage fills the window, and is at least WIDE or at least TALL.

Nothing is drawn small and enlarged: every shape and letter is made at the window's own pixels.
Large text makes the units larger, so then the stage is smaller than that, and layouts reflow.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from math import ceil
from typing import Literal
from weakref import proxy

import pygame
from pygame import Rect

from game.ui.paint import font, sprites
from game.ui.paint.glyphs import Metrics
from game.ui.paint.theme import DEFAULT_LOOK, TEXT, Colour, Look, Style, heightened

WIDE, TALL = (1280, 720), (960, 1400)

Point = tuple[float, float]
Box = Rect | tuple[float, float, float, float]
Align = Literal["left", "centre", "right"]

_SHARE_LEFT_OF_X = {"left": 0.0, "centre": 0.5, "right": 1.0}
_STRIP = 32  # rows of pixels
_LAYERS = 256


def _quick_to_copy(width: int, height: int) -> pygame.Surface:
    """SDL copies rows of an odd length through the processor's cache, and even ones past it."""
    return pygame.Surface((width | 1, height), depth=32).subsurface((0, 0, width, height))


@lru_cache(maxsize=128)
def _strip(colour: Colour, width: int) -> pygame.Surface:
    strip = _quick_to_copy(width, _STRIP)
    strip.fill(colour)
    return strip


@lru_cache(maxsize=64)
def _metrics(dot: float, plain: bool) -> Metrics:
    return Metrics(max(1.0, round(dot * 8 - 0.49) / 8), plain)


class Canvas:
    def __init__(
        self,
        surface: pygame.Surface,
        scale: float = 0,
        origin: Point = (0, 0),
        look: Look = DEFAULT_LOOK,
    ) -> None:
        """Without a scale, it is the largest at which the surface holds the stage that suits it."""
        self.surface, self.look = surface, look
        wide, tall = (min(surface.width / w, surface.height / h) for w, h in (WIDE, TALL))
        is_upright = tall > 0.9 * wide  # a square window would stretch the wide layout too far
        self.scale = scale or (tall if is_upright else wide) * look.zoom
        self.reflows = look.zoom > 1
        self.is_tall = is_upright or self.reflows  # whether screens take their narrow layout
        self.stage = Rect(0, 0, *(ceil(side / self.scale - 1e-6) for side in surface.size))
        self._x, self._y = int(origin[0]), int(origin[1])
        self._layers: dict[Hashable, pygame.Surface] = {}
        self.squeezed: set[str] = set()  # what did not fit in a size that reads well
        # No cycle: dragging the window's edge makes a canvas a frame, and each holds megabytes.
        self._set_text = lru_cache(maxsize=384)(partial(Canvas._typeset, proxy(self)))

    def pixels(self, length: float) -> int:
        return max(1, int(length * self.scale + 0.5))

    def point(self, point: Point) -> tuple[int, int]:
        scale = self.scale
        return self._x + int(point[0] * scale + 0.5), self._y + int(point[1] * scale + 0.5)

    def to_stage(self, pixel: Point) -> Point:
        return (pixel[0] - self._x) / self.scale, (pixel[1] - self._y) / self.scale

    def rect(self, box: Box) -> Rect:
        x, y, w, h = box
        scale = self.scale
        left, top = int(x * scale + 0.5), int(y * scale + 0.5)
        # Edges are rounded so that neighbours meet, but thin lines keep one thickness.
        width = (int(w * scale + 0.5) or 1) if 0 < w <= 4 else int((x + w) * scale + 0.5) - left
        height = (int(h * scale + 0.5) or 1) if 0 < h <= 4 else int((y + h) * scale + 0.5) - top
        return Rect(self._x + left, self._y + top, width, height)

    def tile(self, rect: Rect) -> Rect:
        """Like `rect`, but neighbours never overlap, however thin they are."""
        scale = self.scale
        left, top = int(rect.x * scale + 0.5), int(rect.y * scale + 0.5)
        right, bottom = int(rect.right * scale + 0.5), int(rect.bottom * scale + 0.5)
        return Rect(self._x + left, self._y + top, right - left, bottom - top)

    def tone(self, colour: Colour) -> Colour:
        """The colour in the player's theme."""
        return heightened(colour) if self.look.high_contrast else colour

    def fill(self, colour: Colour, box: Box) -> None:
        self.fill_pixels(colour, self.rect(box))

    def fill_pixels(self, colour: Colour, area: Rect | tuple[int, int, int, int]) -> None:
        surface, colour = self.surface, self.tone(colour)
        x, y, width, height = visible = surface.get_clip().clip(area)
        if width < 64 or height < 8:
            surface.fill(colour, visible)
            return
        # SDL fills wide areas past the processor's cache, five times slower than it copies them.
        strip = _strip(colour, width)
        for top in range(0, height, _STRIP):
            surface.blit(strip, (x, y + top), (0, 0, width, height - top))

    def darken(self, box: Box, left: float) -> None:
        area = self.rect(box).clip(self.surface.get_clip())
        self.surface.fill([int(255 * left)] * 3, area, pygame.BLEND_RGB_MULT)

    def outline(self, colour: Colour, box: Box, width: float = 2) -> None:
        self.rim(self.tone(colour), self.rect(box), self.pixels(width))

    def rim(self, colour: Colour, area: Rect, edge: int) -> None:
        """Fills the four edges of an area that is given in pixels."""
        x, y, w, h = area
        for side in ((x, y, w, edge), (x, y + h - edge, w, edge)):
            self.surface.fill(colour, side)
        for side in ((x, y, edge, h), (x + w - edge, y, edge, h)):
            self.surface.fill(colour, side)

    def polygon(self, colour: Colour, corners: Sequence[Point], width: float = 0) -> None:
        points = [self.point(corner) for corner in corners]
        pygame.draw.polygon(
            self.surface, self.tone(colour), points, self.pixels(width) if width else 0
        )

    def line(self, colour: Colour, start: Point, end: Point, width: float = 2) -> None:
        a, b, thickness = self.point(start), self.point(end), self.pixels(width)
        if a[0] == b[0] or a[1] == b[1]:
            pygame.draw.line(self.surface, self.tone(colour), a, b, thickness)
        else:
            pygame.draw.aaline(self.surface, self.tone(colour), a, b, thickness)

    def ellipse(self, colour: Colour, centre: Point, size: Point, width: float = 0) -> None:
        rect = Rect(0, 0, self.pixels(size[0]), self.pixels(size[1]))
        rect.center = self.point(centre)
        pygame.draw.ellipse(
            self.surface, self.tone(colour), rect, self.pixels(width) if width else 0
        )

    def circle(self, colour: Colour, centre: Point, radius: float, width: float = 0) -> None:
        thickness = self.pixels(width) if width else 0
        pygame.draw.aacircle(
            self.surface, self.tone(colour), self.point(centre), self.pixels(radius), thickness
        )

    def sprite(self, sprite: pygame.Surface, centre: Point) -> None:
        x, y = self.point(centre)
        self.surface.blit(sprite, (x - sprite.width // 2, y - sprite.height // 2))

    def scatter(self, sprite: pygame.Surface, centres: Iterable[Point]) -> None:
        scale, left, top = self.scale, self._x - sprite.width // 2, self._y - sprite.height // 2
        self.surface.fblits(
            [
                (sprite, (left + int(x * scale + 0.5), top + int(y * scale + 0.5)))
                for x, y in centres
            ]
        )

    def ball_sprite(
        self, kind: int, size: float, *, dimmed: bool = False, alpha: int = 255
    ) -> pygame.Surface:
        return sprites.ball(kind, int(size * self.scale) or 1, dimmed, alpha)

    def ball(
        self, kind: int, centre: Point, size: float, *, dimmed: bool = False, alpha: int = 255
    ) -> None:
        self.sprite(self.ball_sprite(kind, size, dimmed=dimmed, alpha=alpha), centre)

    def glow(self, colour: Colour, centre: Point, radius: float, strength: int) -> None:
        self.sprite(sprites.glow(colour, self.pixels(radius), strength), centre)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.rect(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def layer(
        self, key: Hashable, box: Box, paint: Callable[[Canvas], None], *, opaque: bool = False
    ) -> None:
        """Paint something costly once for this window size. `key` is all that it depends on."""
        area, key = self.rect(box), (key, tuple(box))
        surface = self._layers.pop(key, None)
        if surface is None:
            size = area.size
            surface = _quick_to_copy(*size) if opaque else pygame.Surface(size, pygame.SRCALPHA)
            paint(Canvas(surface, self.scale, (self._x - area.x, self._y - area.y), self.look))
            if not opaque:
                surface.set_alpha(255, pygame.RLEACCEL)  # what is transparent is then skipped
            # Scrolling makes a layer anew at each place, so then fewer are kept.
            if len(self._layers) >= _LAYERS // (4 if self.reflows else 1):
                del self._layers[next(iter(self._layers))]  # the one unused for longest
        self._layers[key] = surface
        self.surface.blit(surface, area)

    def _metrics(self, style: Style) -> Metrics:
        return _metrics(style.size * self.scale, self.look.plain_font)

    def measure(self, text: str, style: Style = TEXT) -> float:
        return font.measure(text, style, self._metrics(style)) / self.scale

    def text(
        self,
        text: str,
        at: Point,
        style: Style = TEXT,
        align: Align = "left",
        width: float = 0,
        *,
        whole: bool = False,
    ) -> float:
        """Draw one line with the top of its capitals at `at`, and return where it ends.

        Text wider than `width` shrinks, then ends in an ellipsis unless it must stay `whole`.
        """
        surface, drawn, above = self._set_text(text, style, width, whole)
        x, middle = self.point((at[0], at[1] + 3.5 * style.size))
        x -= int(drawn * _SHARE_LEFT_OF_X[align])
        self.put_line(text, surface, (x, middle - above))
        return (x + drawn - self._x) / self.scale

    def put_line(self, text: str, letters: pygame.Surface, at: tuple[int, int]) -> None:
        """Copies a typeset line to its pixel. A canvas that inspects text takes it here."""
        self.surface.blit(letters, at)

    def _typeset(
        self, text: str, style: Style, width: float, whole: bool
    ) -> tuple[pygame.Surface, int, int]:
        """The line, its width, and its height above the middle of a capital, in pixels."""
        if width and self.measure(text, style) > width:
            text, style = self._fit(text, style, width, whole)
        metrics = self._metrics(style)
        style = style.heightened() if self.look.high_contrast else style
        surface = font.render(text, style, metrics, min(metrics.gap, self.pixels(2)))
        drawn = font.measure(text, style, metrics)
        if width and drawn > self.pixels(width):
            drawn = self.pixels(width)
            surface = pygame.transform.smoothscale(surface, (drawn, surface.height))
        return surface, drawn, metrics.capital // 2 + metrics.ascent

    def _fit(self, text: str, style: Style, width: float, whole: bool) -> tuple[str, Style]:
        for size in range(int(style.size), 1, -1):
            if self.measure(text, smaller := style._replace(size=size, pitch=0)) <= width:
                return text, smaller
        style = style._replace(size=2, pitch=0, bold=False)
        if self.measure(text, style) <= width:
            return text, style
        self.note_squeezed(text)
        style = style._replace(size=1.5)
        if whole:
            return text, style if self.measure(text, style) <= width else style._replace(size=1)
        text = text[:200]
        while len(text) > 1 and self.measure(text, style) > width:
            text = text[:-2].rstrip() + "…"
        return text, style

    def wrap(self, text: str, width: float, style: Style = TEXT) -> list[str]:
        return font.wrap(text, style, self._metrics(style), self.pixels(width))

    def tail(self, text: str, width: float) -> str:
        """As much of its end as fits, which of a long path says the most."""
        text = text[-200:]
        while len(text) > 1 and self.measure(text) > width:
            text = "…" + text[2:]
        return text

    def note_squeezed(self, what: str) -> None:
        if len(self.squeezed) < 100:
            self.squeezed.add(what)
