"""The four grids and their labels."""

from functools import partial

from pygame import Rect

from game.engine.geometry import CELLS, coordinates
from game.i18n import _, language
from game.ui.board.grids.layout import Layout
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import (
    BOLD,
    ICE,
    INK,
    MINT,
    MIST,
    NAVY,
    PANEL,
    SLATE,
    STEEL,
    WHITE,
    Colour,
    Style,
    mix,
)

_LINE = mix(STEEL, MIST, 0.2)


def draw_grids(canvas: Canvas, layout: Layout, rect: Rect) -> None:
    canvas.layer(
        (layout, language()),
        layout.extent().inflate(8, 8).clip(rect),
        partial(_grids, layout=layout),
    )


def _grids(canvas: Canvas, layout: Layout) -> None:
    _slabs(canvas, layout)
    for layer in range(4) if layout.labelled else ():
        _layer_label(canvas, layout, layer, active=False)
        for n in range(4):
            _row_label(canvas, layout, n, layer, MIST)
            if layer in (0, 3):
                _column_label(canvas, layout, n, layer, WHITE)


def draw_tight_labels(canvas: Canvas, layout: Layout) -> None:
    """Label grids that have no margins with the layers' numbers and the pegs' names."""
    for n in range(4):
        x, y = layout.point(0, 3.5, n)
        canvas.text(str(n + 1), (x - layout.width / 2, y - 5), Style(ICE, bold=True), "centre")
        x, y = layout.point(4, n + 0.5, 3)
        canvas.text(str(n + 1), (x + 14, y - 5), Style(MIST), "centre")
        x, y = layout.point(n + 0.5, 0, 3)
        canvas.text("abcd"[n], (x - 2, y + 9), Style(MIST), "centre")


def light_labels(canvas: Canvas, layout: Layout, cell: int) -> None:
    column, row, layer = coordinates(cell)
    _layer_label(canvas, layout, layer, active=True)
    for level in {layer, 3}:
        _row_label(canvas, layout, row, level, MINT)
    for level in (0, 3):
        _column_label(canvas, layout, column, level, MINT)


def light_floor(canvas: Canvas, layout: Layout, cell: int, colour: Colour, *, hole: bool) -> None:
    paint = partial(_floor, layout=layout, cell=cell, colour=colour, hole=hole)
    canvas.layer((layout, cell, colour, hole), layout.cell_extent(cell), paint)


def _floor(canvas: Canvas, layout: Layout, cell: int, colour: Colour, hole: bool) -> None:
    corners = layout.corners(cell)
    canvas.polygon(colour, corners)
    for index in (1, 2, 3, 0):
        front = index == 0 and cell % 16 < 4
        canvas.line(MIST if front else PANEL, corners[index], corners[index - 3], 1 + front)
    if hole:
        _hole(canvas, layout, cell, WHITE, PANEL)


def _hole(canvas: Canvas, layout: Layout, cell: int, rim: Colour, hollow: Colour) -> None:
    x, y = layout.centre(cell)
    if layout.labelled:
        canvas.ellipse(rim, (x, y + 0.5), (8, 5))
        canvas.ellipse(hollow, (x, y - 1), (8, 4))
    elif layout.width >= 40:
        canvas.fill(rim, (x - 1, y - 1, 3, 2))


def _slabs(canvas: Canvas, layout: Layout) -> None:
    for layer in range(4):
        is_lettered = layout.labelled and layer in (0, 3)
        thickness = (20 if layer else 22) if is_lettered else layout.width / 10
        a, b, c, d = layout.corners(16 * layer, 4)
        a_low, b_low, c_low = ((x, y + thickness) for x, y in (a, b, c))
        canvas.polygon(INK, [a, d, c, c_low, b_low, a_low], layout.width / 14)
        canvas.polygon(mix(PANEL, SLATE, 0.5), [b, c, c_low, b_low])
        canvas.polygon(SLATE if is_lettered else mix(SLATE, STEEL, 0.55), [a, b, b_low, a_low])
    for cell in CELLS:
        column, row, _layer = coordinates(cell)
        canvas.polygon(mix(NAVY, PANEL, 0.65 if (column + row) % 2 else 1), layout.corners(cell))
        _hole(canvas, layout, cell, SLATE, NAVY)
    edge = 2 if layout.width >= 40 else 1
    for layer in range(4):
        for n in (1, 2, 3):
            canvas.line(_LINE, layout.point(0, n, layer), layout.point(4, n, layer), 1)
            canvas.line(_LINE, layout.point(n, 0, layer), layout.point(n, 4, layer), 1)
        a, b, c, d = layout.corners(16 * layer, 4)
        for start, end, colour in ((b, c, STEEL), (c, d, STEEL), (d, a, STEEL), (a, b, MIST)):
            canvas.line(colour, start, end, edge)


def _layer_label(canvas: Canvas, layout: Layout, layer: int, *, active: bool) -> None:
    x, front = layout.point(0, 0, layer)
    y = front - 2 * layout.depth
    finish = (SLATE, MINT, mix(MINT, INK, 0.5), INK) if active else frames.RAISED
    frames.bevel(canvas, (x - 62, y - 16, 44, 44), finish)
    canvas.text(str(layer + 1), (x - 40, y - 5), Style(MINT if active else ICE, 3, True), "centre")
    canvas.text(_("Layer"), (x - 40, y - 38), Style(MINT if active else MIST), "centre")


def _row_label(canvas: Canvas, layout: Layout, row: int, layer: int, ink: Colour) -> None:
    x, y = layout.point(4, row + 0.5, layer)
    canvas.text(str(row + 1), (x + (25 if layer in (0, 3) else 20), y - 5), Style(ink), "centre")


def _column_label(canvas: Canvas, layout: Layout, column: int, layer: int, ink: Colour) -> None:
    x, y = layout.point(column + 0.5, 0, layer)
    canvas.text("abcd"[column], (x - 4, y + (4 if layer else 5)), BOLD.tinted(ink), "centre")
