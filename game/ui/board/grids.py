"""The four grids and their labels."""

from collections.abc import Mapping

from game.engine.geometry import CELLS, coordinates
from game.i18n import _
from game.ui.board.layout import Layout
from game.ui.canvas import Canvas
from game.ui.theme import (
    BOLD,
    ICE,
    INK,
    MINT,
    MIST,
    NAVY,
    PANEL,
    QUIET,
    SLATE,
    STEEL,
    WHITE,
    Colour,
    Style,
    mix,
)
from game.ui.widgets import frames

_LINE = mix(STEEL, MIST, 0.15)


def draw_grids(canvas: Canvas, layout: Layout, floors: Mapping[int, Colour]) -> None:
    """`floors` are the cells that stand out, each with its colour."""
    if layout.width < 40:  # small pictures move about with a page, so they are not kept
        _slabs(canvas, layout)
    else:
        canvas.layer(layout, layout.extent, lambda layer: _slabs(layer, layout))
    for cell, colour in floors.items():
        corners = layout.corners(cell)
        canvas.polygon(colour, corners)
        for index in (1, 2, 3, 0):
            front = index == 0 and cell % 16 < 4
            canvas.line(MIST if front else _LINE, corners[index], corners[index - 3], 1 + front)
        _hole(canvas, layout, cell, MIST, PANEL)


def _hole(canvas: Canvas, layout: Layout, cell: int, rim: Colour, hollow: Colour) -> None:
    x, y = layout.centre(cell)
    if layout.labelled:
        canvas.ellipse(rim, (x, y + 0.5), (8, 5))
        canvas.ellipse(hollow, (x, y - 1), (8, 4))
    elif layout.width >= 40:
        canvas.fill(rim, (x - 1, y - 1, 3, 2))


def _slabs(canvas: Canvas, layout: Layout) -> None:
    for layer in range(4):
        base = layout.labelled and layer == 0
        thickness = 22 if base else layout.width / 10
        a, b, c, d = layout.corners(16 * layer, 4)
        a_low, b_low, c_low = ((x, y + thickness) for x, y in (a, b, c))
        canvas.polygon(INK, [a, d, c, c_low, b_low, a_low], layout.width / 14)
        canvas.polygon(mix(PANEL, SLATE, 0.5), [b, c, c_low, b_low])
        canvas.polygon(SLATE if base else mix(SLATE, STEEL, 0.55), [a, b, b_low, a_low])
    for cell in CELLS:
        column, row, _layer = coordinates(cell)
        canvas.polygon(mix(PANEL, SLATE, 0.1 if (column + row) % 2 else 0.32), layout.corners(cell))
        _hole(canvas, layout, cell, SLATE, NAVY)
    edge = 2 if layout.width >= 40 else 1
    for layer in range(4):
        for n in (1, 2, 3):
            canvas.line(_LINE, layout.point(0, n, layer), layout.point(4, n, layer), 1)
            canvas.line(_LINE, layout.point(n, 0, layer), layout.point(n, 4, layer), 1)
        a, b, c, d = layout.corners(16 * layer, 4)
        for start, end, colour in ((b, c, STEEL), (c, d, STEEL), (d, a, STEEL), (a, b, MIST)):
            canvas.line(colour, start, end, edge)


def draw_labels(canvas: Canvas, layout: Layout, landing: int | None) -> None:
    """The coordinates of `landing` are highlighted."""
    column, row, layer = (-1, -1, -1) if landing is None else coordinates(landing)
    for level in range(4):
        x, front = layout.point(0, 0, level)
        y, active = front - 2 * layout.depth, level == layer
        finish = (SLATE, MINT, mix(MINT, INK, 0.5), INK) if active else frames.RAISED
        frames.bevel(canvas, (x - 62, y - 16, 44, 44), finish)
        canvas.text(
            str(level + 1), (x - 40, y - 5), Style(MINT if active else ICE, 3, True), "centre"
        )
        canvas.text(_("Layer"), (x - 40, y - 38), Style(MINT if active else MIST), "centre")
        for n in range(4):
            right, middle = layout.point(4, n + 0.5, level)
            style = Style(MINT) if n == row and level in (3, layer) else QUIET
            canvas.text(str(n + 1), (right + (20 if level else 25), middle - 5), style, "centre")
            if level in (0, 3):
                ink = MINT if n == column else MIST if level else WHITE
                at = (x + (n + 0.5) * layout.width - 4, front + (10 if level else 5))
                canvas.text("abcd"[n], at, BOLD.tinted(ink), "centre")
