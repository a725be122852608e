"""Where the cells are: four oblique grids above each other, without perspective."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from game.engine.geometry import cell_at, coordinates
from game.ui.canvas import Point


class Layout(NamedTuple):
    left: float  # the front left corner of layer 1
    bottom: float
    # With these proportions, four cells that line up on the screen are always a real line.
    width: float = 72
    depth: float = 34
    shear: float = 18
    pitch: float = 165
    ball: float = 32
    labelled: bool = True

    def shrunk(self, left: float, bottom: float, share: float) -> "Layout":
        sizes = (self.width, self.depth, self.shear, self.pitch, self.ball)
        width, depth, shear, pitch, ball = (size * share for size in sizes)
        return Layout(left, bottom, width, depth, shear, pitch, ball, labelled=False)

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

    def corners(self, cell: int, span: int = 1) -> list[Point]:
        """Front left, front right, back right, back left."""
        column, row, layer = coordinates(cell)
        steps = ((0, 0), (span, 0), (span, span), (0, span))
        return [self.point(column + right, row + back, layer) for right, back in steps]

    def cell_extent(self, cell: int) -> Rect:
        return Rect(0, 0, self.width + self.shear + 8, self.depth + 8).move_to(
            center=self.centre(cell)
        )

    def cell_under(self, at: Point) -> int | None:
        layer, above = divmod(self.bottom - at[1], self.pitch)
        row = above / self.depth
        column = (at[0] - self.left - row * self.shear) / self.width
        if 0 <= layer < 4 and row < 4 and 0 <= column < 4:
            return cell_at(int(column), int(row), int(layer))
        return None

    @property
    def extent(self) -> Rect:
        right, top = self.point(4, 4, 3)
        return Rect(self.left - 4, top - 4, right - self.left + 8, self.bottom - top + 32)


MAIN = Layout(460, 666)
