"""Bevels, wells, panels, key caps, headings and bars."""

from pygame import Rect

from game.ui.paint.canvas import Align, Box, Canvas, Point
from game.ui.paint.theme import (
    AMBER,
    BLUE,
    CREAM,
    DIM,
    HEADING,
    ICE,
    INK,
    MINT,
    MIST,
    NAVY,
    PANEL,
    RUST,
    SLATE,
    STEEL,
    TEXT,
    WHITE,
    Colour,
    Style,
    mix,
)

# Face, lit edge, shaded edge, and outline if any.
Finish = tuple[Colour, Colour, Colour, Colour | None]
RAISED: Finish = (SLATE, STEEL, NAVY, INK)
HOT: Finish = (AMBER, CREAM, RUST, INK)
GREEN: Finish = (mix(NAVY, MINT, 0.2), MINT, mix(MINT, INK, 0.6), INK)
OFF: Finish = (mix(PANEL, NAVY, 0.35), SLATE, SLATE, NAVY)
THUMB: Finish = (DIM, MIST, STEEL, INK)  # of a scroll bar
STRIPE = mix(NAVY, PANEL, 0.5)
SELECTION = mix(BLUE, NAVY, 0.3)  # behind text that typing would replace

_KEY: Finish = (MIST, WHITE, STEEL, INK)
_PANEL_FLOOR: Finish = (PANEL, NAVY, mix(SLATE, STEEL, 0.5), None)


def bevel(canvas: Canvas, box: Box, finish: Finish, *, hollow: bool = False) -> None:
    """With `hollow`, only a rim of the face is filled: something else will cover the middle."""
    face, light, shade, outline = finish
    if canvas.look.high_contrast:  # faces are nearly black there, so the lit edge goes all round
        face, light, shade = canvas.tone(face), canvas.tone(light), canvas.tone(light)
    fill, edge = canvas.surface.fill, canvas.pixels(2)
    x, y, w, h = canvas.rect(box)
    if outline:
        fill(outline, (x + edge, y, w - 2 * edge, edge))
        fill(outline, (x + edge, y + h - edge, w - 2 * edge, edge))
        fill(outline, (x, y + edge, edge, h - 2 * edge))
        fill(outline, (x + w - edge, y + edge, edge, h - 2 * edge))
        x, y, w, h = x + edge, y + edge, w - 2 * edge, h - 2 * edge
    if hollow:
        canvas.rim(face, Rect(x, y, w, h), 3 * edge)
    else:
        canvas.fill_pixels(finish[0], (x, y, w, h))
    fill(light, (x, y, w - edge, edge))
    fill(light, (x, y, edge, h - edge))
    fill(shade, (x + edge, y + h - edge, w - edge, edge))
    fill(shade, (x + w - edge, y + edge, edge, h - edge))


def well(canvas: Canvas, box: Box, floor: Colour = NAVY) -> None:
    bevel(canvas, box, (floor, INK, SLATE, None))


def tick_box(canvas: Canvas, rect: Rect, is_ticked: bool, size: int = 22) -> None:
    """A box at the left end of the rectangle."""
    well(canvas, box := Rect(rect.x, rect.centery - size // 2, size, size), INK)
    canvas.text("✓" * is_ticked, (box.centerx, box.centery - 7), Style(MINT), "centre")


def panel_rim(canvas: Canvas, rect: Rect) -> None:
    canvas.darken((rect.right, rect.y + 4, 4, rect.h), 0.55)
    canvas.darken((rect.x + 4, rect.bottom, rect.w - 4, 4), 0.55)
    bevel(canvas, rect, RAISED, hollow=True)


def panel_floor(canvas: Canvas, rect: Rect) -> None:
    bevel(canvas, rect, _PANEL_FLOOR)


def panel_title(canvas: Canvas, rect: Rect, title: str) -> None:
    canvas.fill(SLATE, (rect.x + 4, rect.y + 4, rect.w - 8, 32))
    canvas.fill(NAVY, (rect.x + 6, rect.y + 36, rect.w - 12, 2))
    style = Style(ICE, bold=True)
    end = canvas.text(title.upper(), (rect.centerx, rect.y + 13), style, "centre", rect.w - 40)
    stripes = rect.right - 16 - (end + 14)
    for y in (13, 19, 25) if stripes > 8 else ():
        for x in (rect.x + 16, end + 14):
            canvas.fill(STEEL, (x, rect.y + y, stripes, 2))
            canvas.fill(PANEL, (x, rect.y + y + 2, stripes, 2))


def heading(canvas: Canvas, rect: Rect, text: str) -> None:
    end = canvas.text(text.upper(), (rect.x, rect.centery - 7), HEADING, width=rect.w) + 12
    if end < rect.right:
        canvas.fill(SLATE, (end, rect.centery - 1, rect.right - end, 2))


def key_width(canvas: Canvas, name: str) -> float:
    return max(26, canvas.measure(name) + 16)


def key_cap(
    canvas: Canvas, name: str, at: Point, align: Align = "left", *, enabled: bool = True
) -> float:
    """Returns where it ends."""
    width = key_width(canvas, name)
    x = at[0] - width * (align == "right")
    bevel(canvas, (x, at[1], width, 26), _KEY if enabled else OFF)
    canvas.text(name, (x + width / 2, at[1] + 6), TEXT.tinted(INK if enabled else DIM), "centre")
    return x + width


def leader(canvas: Canvas, start: float, end: float, y: float, colour: Colour = STEEL) -> None:
    """The row of dots that leads the eye from a name to its number."""
    count = int((end - start) / canvas.measure(". .", TEXT)) + 1
    if count > 0 and end > start:
        with canvas.clipped((start, y, end - start, 20)):
            canvas.text(". " * (2 * count), (end, y), Style(colour, shadow=False), "right")


def bar(canvas: Canvas, rect: Rect) -> None:
    """A strip across the window."""
    canvas.fill(INK, rect.inflate(0, 4))
    canvas.fill(PANEL, rect)
    canvas.fill(SLATE, (rect.x, rect.y, rect.w, 2))
    canvas.fill(NAVY, (rect.x, rect.bottom - 2, rect.w, 2))


def progress_bar(canvas: Canvas, rect: Rect, share: float, colour: Colour) -> None:
    well(canvas, rect, INK)
    canvas.fill(colour, (rect.x + 4, rect.y + 4, (rect.w - 8) * min(1, share), rect.h - 8))


def spark(canvas: Canvas, at: Point, size: float, colour: Colour = WHITE) -> None:
    x, y = at
    canvas.fill(colour, (x - size, y - 1, 2 * size, 2))
    canvas.fill(colour, (x - 1, y - size, 2, 2 * size))
    if size > 4:
        canvas.fill(colour, (x - 3, y - 3, 6, 6))


def fill(canvas: Canvas, rect: Rect, colour: Colour) -> None:
    canvas.fill(colour, rect)


def outline(canvas: Canvas, rect: Rect, colour: Colour) -> None:
    canvas.outline(colour, rect)
