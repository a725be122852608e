"""What lies behind the panels, and the large title above them."""

from random import Random

from game.ui.canvas import STAGE, Canvas
from game.ui.theme import GOLD, INK, MIST, NAVY, PANEL, RUST, SLATE, STEEL, Style, mix

_HORIZON = 548
_BANDS = 18


def night(canvas: Canvas) -> None:
    window = canvas.bounds
    top, bottom = mix(INK, NAVY, 0.45), mix(NAVY, PANEL, 0.25)
    height = window.h / _BANDS
    for band in range(_BANDS):
        colour = mix(top, bottom, band / (_BANDS - 1))
        canvas.fill(colour, (window.x, window.y + band * height, window.w, height))


def _stars(canvas: Canvas, down_to: int, count: int) -> None:
    rng = Random(4)
    for _star in range(count):
        colour = rng.choice((SLATE, SLATE, SLATE, STEEL, STEEL, MIST))
        canvas.fill(colour, (rng.randrange(STAGE.w), rng.randrange(down_to), 2, 2))


def landscape(canvas: Canvas) -> None:
    """A night sky over a glowing grid."""
    window = canvas.bounds
    canvas.fill(NAVY, window)
    sky = _HORIZON - window.y
    for band in range(_BANDS):
        colour = mix(mix(INK, NAVY, 0.45), NAVY, band / (_BANDS - 1))
        canvas.fill(colour, (window.x, window.y + band * sky / _BANDS, window.w, sky / _BANDS))
    _stars(canvas, _HORIZON - 60, 230)
    for band in range(10):
        colour = mix(mix(NAVY, PANEL, 0.1), SLATE, 0.8 * (band / 10) ** 2)
        canvas.fill(colour, (window.x, _HORIZON - 80 + 8 * band, window.w, 8))
    for ray in range(-30, 31):
        near = (STAGE.centerx + 150 * ray, STAGE.bottom)
        canvas.line(PANEL, (STAGE.centerx + 50 * ray, _HORIZON), near)
    for rank in range(7):
        canvas.fill(PANEL, (window.x, _HORIZON + rank * (3.2 * rank + 7), window.w, 2))
    canvas.fill(STEEL, (window.x, _HORIZON, window.w, 2))


def marquee(canvas: Canvas, title: str) -> None:
    """The night, with a screen's title in large raised letters between two rows of balls."""
    night(canvas)
    _stars(canvas, 104, 40)
    title = title.upper()
    size = next((n for n in (7, 6, 5) if canvas.measure(title, Style(size=n, bold=True)) < 860), 4)
    x, y = STAGE.centerx, 50 - 3.5 * size
    for depth, colour in ((9, INK), (6, mix(RUST, INK, 0.62)), (3, mix(RUST, INK, 0.35))):
        canvas.text(title, (x + depth / 2, y + depth), Style(colour, size, True, False), "centre")
    end = canvas.text(title, (x, y), Style(GOLD, size, True, False), "centre")
    for side in (-1, 1):
        for index, (distance, ball) in enumerate(((56, 44), (106, 32), (144, 22))):
            canvas.ball(index % 2, (x + side * (end - x + distance), 54), ball)
