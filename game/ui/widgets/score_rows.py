"""A high-score list in the classic layout."""

from collections.abc import Sequence

from pygame import Rect

from game.highscore.layout import Row, place_label
from game.ui.kit import Cursor, Drawing, ListView, Node
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, DIM, INK, MIST, RUST, STEEL, WHITE, Colour, Style


def score_row(row: Row, length: int, new_id: str = "", *, bold: bool = True) -> Node:
    """`length` is the number of places on the list. The entry `new_id` is highlighted."""
    is_new = row.entry is not None and row.entry.id == new_id
    ink = INK if is_new else DIM if row.entry is None else AMBER if row.place == 1 else WHITE
    return Drawing(_paint, place_label(row.place, length), row.name, row.value, ink, bold)


def score_list(rows: Sequence[Row], new_id: str = "", *, bold: bool = True) -> Node:
    """A list in which no row can be selected."""

    def row(index: int) -> Node:
        return score_row(rows[index], rows[-1].place, new_id, bold=bold)

    return ListView("scores", Cursor(), len(rows), row, row_height=20, stretch=True)


def _paint(
    canvas: Canvas, rect: Rect, place: str, name: str, value: str, ink: Colour, bold: bool
) -> None:
    if ink == INK:
        frames.bevel(canvas, rect, frames.HOT)
    style, y = Style(bold=bold, pitch=8 if bold else 6).tinted(ink), rect.centery - 7
    place_style = style if ink in (INK, DIM) else style.tinted(MIST)
    left = canvas.text(place, (rect.x + 12, y), place_style) + 12
    canvas.text(value, (rect.right - 12, y), style, "right")
    right = rect.right - 22 - canvas.measure(value, style)
    end = canvas.text(name, (left, y), style._replace(pitch=0), width=right - left, whole=True)
    frames.leader(canvas, end + 8, right, y, RUST if ink == INK else STEEL)
