"""What lies behind the panels, and the large title above them."""

from random import Random

from pygame import Rect

from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import GOLD, INK, MIST, NAVY, PANEL, RUST, SLATE, STEEL, Colour, Style, mix

_BANDS = 18
_DUSK = mix(INK, NAVY, 0.45)


def night(canvas: Canvas, rect: Rect) -> None:
    _gradient(canvas, rect, _DUSK, mix(NAVY, PANEL, 0.25))


def starry_sky(canvas: Canvas, rect: Rect) -> None:
    _gradient(canvas, rect, _DUSK, SLATE)
    _stars(canvas, rect, 2000)


def landscape(canvas: Canvas, rect: Rect) -> None:
    """A night sky over a glowing grid. It stays where it is when the screen scrolls."""
    rect = canvas.stage if canvas.reflows else rect
    canvas.layer("landscape", rect, lambda layer: _landscape(layer, rect), opaque=True)


def _landscape(canvas: Canvas, rect: Rect) -> None:
    horizon = rect.h * 19 // 25
    canvas.fill(NAVY, (0, horizon, rect.w, rect.h - horizon))
    _gradient(canvas, rect.move_to(height=horizon), _DUSK, NAVY)
    _stars(canvas, rect.move_to(height=horizon - 60), 2700)
    for band in range(10):
        colour = mix(mix(NAVY, PANEL, 0.1), SLATE, 0.8 * (band / 10) ** 2)
        canvas.fill(colour, (0, horizon - 80 + 8 * band, rect.w, 8))
    for ray in range(-rect.w // 100, rect.w // 100 + 2):
        near = (rect.centerx + 150 * ray, rect.bottom)
        canvas.line(PANEL, (rect.centerx + 50 * ray, horizon), near)
    for rank in range(10):
        canvas.fill(PANEL, (0, horizon + rank * (3.2 * rank + 7), rect.w, 2))
    canvas.fill(STEEL, (0, horizon, rect.w, 2))


def _gradient(canvas: Canvas, rect: Rect, top: Colour, bottom: Colour) -> None:
    area = canvas.rect(rect)
    visible = area.clip(canvas.surface.get_clip())
    for band in range(_BANDS):
        upper, lower = area.y + area.h * band // _BANDS, area.y + area.h * (band + 1) // _BANDS
        if upper < visible.bottom and lower > visible.top:
            colour = mix(top, bottom, band / (_BANDS - 1))
            canvas.fill_pixels(colour, (area.x, upper, area.w, lower - upper))


def _stars(canvas: Canvas, rect: Rect, area_of_one: int) -> None:
    rng = Random(4)
    for _star in range(rect.w * rect.h // area_of_one):
        colour = rng.choice((SLATE, SLATE, SLATE, STEEL, STEEL, MIST))
        canvas.fill(colour, (rect.x + rng.randrange(rect.w), rect.y + rng.randrange(rect.h), 2, 2))


def marquee(canvas: Canvas, rect: Rect, title: str) -> None:
    """A screen's title in large raised letters between two rows of balls."""
    _stars(canvas, rect, 3300)
    title, room = title.upper(), rect.w - 340
    sizes = (n for n in (7, 6, 5, 4, 3) if canvas.measure(title, Style(size=n, bold=True)) < room)
    size = min(next(sizes, 3), rect.h // 14)
    x, y = rect.centerx, rect.centery - 4 - 3.5 * size
    for depth, colour in ((9, INK), (6, mix(RUST, INK, 0.62)), (3, mix(RUST, INK, 0.35))):
        canvas.text(title, (x + depth / 2, y + depth), Style(colour, size, True, False), "centre")
    end = canvas.text(title, (x, y), Style(GOLD, size, True, False), "centre")
    for side in (-1, 1):
        for index, (distance, ball) in enumerate(((56, 44), (106, 32), (144, 22))):
            canvas.ball(index % 2, (x + side * (end - x + distance), rect.centery), ball)
