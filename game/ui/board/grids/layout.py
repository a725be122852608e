"""Where the cells are: four oblique grids above each other, without perspective."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from game.engine.geometry import cell_at, coordinates
from game.ui.paint.canvas import Point

# The cube at scale 1. With these proportions, four cells that line up on the screen are always a
# real line, and that stays true however it is stretched.
_CELL_WIDTH, _CELL_DEPTH, _SHEAR, _PITCH, _BALL = 72, 34, 18, 165, 32
_WIDTH, _HEIGHT = 4 * (_CELL_WIDTH + _SHEAR), 3 * _PITCH + 4 * _CELL_DEPTH
# Room around it: left, right, above, below.
_MARGINS, _LABEL_MARGINS = (4, 4, 10, 12), (78, 38, 8, 27)
_MOST_STRETCH, _MOST_SQUASH = 1.75, 1.18


class Layout(NamedTuple):
    left: float  # the front left corner of layer 1
    bottom: float
    width: float  # of a cell
    depth: float
    shear: float
    pitch: float  # from layer to layer
    ball: float
    labelled: bool

    @classmethod
    @lru_cache(maxsize=32)
    def within(cls, box: tuple[int, ...], labelled: bool) -> "Layout":
        """The largest layout that the box holds, in its middle."""
        left, right, above, below = _LABEL_MARGINS if labelled else _MARGINS
        x, y = box[0] + left, box[1] + above
        width, height = max(1, box[2] - left - right), max(1, box[3] - above - below)
        across = min(width / _WIDTH, height / _HEIGHT * _MOST_SQUASH)
        up = min(height / _HEIGHT, across * _MOST_STRETCH)
        return cls(
            x + (width - _WIDTH * across) // 2,
            y + (height + _HEIGHT * up) // 2,
            _CELL_WIDTH * across,
            _CELL_DEPTH * up,
            _SHEAR * across,
            _PITCH * up,
            _BALL * min(up * 1.12, across * 1.35),
            labelled,
        )

    def point(self, column: float, row: float, layer: int) -> Point:
        x = self.left + column * self.width + row * self.shear
        return x, self.bottom - row * self.depth - layer * self.pitch

    @lru_cache(maxsize=1024)  # noqa: B019 (a layout is a small value)
    def centre(self, cell: int) -> Point:
        column, row, layer = coordinates(cell)
        return self.point(column + 0.5, row + 0.5, layer)

    def ball_centre(self, cell: int) -> Point:
        x, y = self.centre(cell)
        return x, y - self.ball * 3 / 32

    def ball_size(self, cell: int) -> float:
        return self.ball

    def corners(self, cell: int, span: int = 1) -> list[Point]:
        """Front left, front right, back right, back left."""
        column, row, layer = coordinates(cell)
        steps = ((0, 0), (span, 0), (span, span), (0, span))
        return [self.point(column + right, row + back, layer) for right, back in steps]

    def extent(self) -> Rect:
        """All four grids, with their labels."""
        left, right, above, below = _LABEL_MARGINS
        x, y = self.point(4, 4, 3)
        return Rect(
            self.left - left,
            y - above,
            x - self.left + left + right,
            self.bottom - y + above + below,
        )

    def cell_extent(self, cell: int) -> Rect:
        extent = Rect(0, 0, self.width + self.shear + 8, self.depth + 8)
        return extent.move_to(center=self.centre(cell))

    def cell_under(self, at: Point) -> int | None:
        layer, above = divmod(self.bottom - at[1], self.pitch)
        row = above / self.depth
        column = (at[0] - self.left - row * self.shear) / self.width
        if 0 <= layer < 4 and row < 4 and 0 <= column < 4:
            return cell_at(int(column), int(row), int(layer))
        return None
