"""A high-score list in the classic layout."""

from collections.abc import Sequence

from pygame import Rect

from game.highscore.layout import Row, place_label
from game.ui.canvas import Canvas
from game.ui.theme import AMBER, INK, MIST, RUST, STEEL, WHITE, Style, mix
from game.ui.widgets import frames

_FREE = mix(STEEL, MIST, 0.35)


def draw_row(
    canvas: Canvas, row: Row, rect: Rect, length: int, *, new: bool = False, bold: bool = True
) -> None:
    """`length` is the number of places on the list; the `new` row is highlighted."""
    if new:
        frames.bevel(canvas, rect, frames.HOT)
    ink = INK if new else _FREE if row.entry is None else AMBER if row.place == 1 else WHITE
    style = Style(bold=bold, pitch=8 if bold else 6).tinted(ink)
    y = rect.centery - 7
    label_style = style if new or row.entry is None else style.tinted(MIST)
    left = canvas.text(place_label(row.place, length), (rect.x + 12, y), label_style) + 12
    canvas.text(row.value, (rect.right - 12, y), style, "right")
    right = rect.right - 22 - canvas.measure(row.value, style)
    end = canvas.text(row.name, (left, y), style._replace(pitch=0), width=right - left, whole=True)
    frames.leader(canvas, end + 8, right, y, RUST if new else STEEL)


def draw_rows(
    canvas: Canvas, rows: Sequence[Row], rect: Rect, new_id: str = "", *, bold: bool = True
) -> None:
    """As many rows as are given, spread over a well."""
    frames.well(canvas, rect)
    height = (rect.h - 4) // len(rows)
    for index, row in enumerate(rows):
        box = Rect(rect.x + 2, rect.y + 2 + index * height, rect.w - 4, height)
        if index % 2:
            canvas.fill(frames.STRIPE, box)
        new = row.entry is not None and row.entry.id == new_id
        draw_row(canvas, row, box, rows[-1].place, new=new, bold=bold)
