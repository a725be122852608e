"""Where the pegs and balls are, from the present angle.

On the board, `across` runs along a row and `back` along a column, both from its middle, and the
unit is the distance between two pegs. Things shrink with their distance along the table only. That
keeps pegs upright and gives all balls of a peg one size, and lines still come out straight.
"""

import math
from functools import lru_cache

from game.engine import Board
from game.engine.geometry import PEG_A1, PEGS
from game.ui.paint.canvas import Point

BALL, ROD = 0.51, 0.08  # diameters
LAYER = 0.56
TIP = 4 * LAYER + 0.18
HALF, CORNER, THICKNESS = 2.04, 0.26, 0.42  # of the board

_SHRINKING = 0.04  # for each unit of distance
_REACH = math.sqrt(2) * (HALF - CORNER) + CORNER  # from the middle to a corner
_FARTHEST_PEG = 1.5 * math.sqrt(2)
_HEADROOM = 0.42  # above the tips, for a ball that begins to fall


def place_of(peg: int) -> Point:
    return peg % 4 - 1.5, peg // 4 - 1.5


class Layout:
    def __init__(self, box: tuple[int, ...], turn: float, tilt: float) -> None:
        """Fit the board into the middle of the box, with room for it at every `turn`."""
        self._sin, self._cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
        self.flat, self.upright = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
        above = _FARTHEST_PEG * self.flat + (TIP + _HEADROOM) * self.upright
        above /= 1 + _SHRINKING * _FARTHEST_PEG
        below = (_REACH * self.flat + THICKNESS * self.upright) / (1 - _SHRINKING * _REACH)
        x, y, width, height = box
        self.unit = max(1.0, min(width / (2.05 * _REACH), height / (above + below)))
        self._x, self._y = x + width / 2, y + (height + (above - below) * self.unit) / 2
        places = [place_of(peg) for peg in PEGS]
        self.feet = [self.point(*place) for place in places]
        self.scales = [self._scale(self.distance(*place)) for place in places]
        rises = [LAYER * self.upright * scale for scale in self.scales]
        self._centres = [
            (x, y - layer * rise)
            for layer in (0.5, 1.5, 2.5, 3.5)
            for (x, y), rise in zip(self.feet, rises, strict=True)
        ]
        self.far_to_near = sorted(PEGS, key=self.scales.__getitem__)

    def distance(self, across: float, back: float) -> float:
        """How far behind the middle of the board."""
        return back * self._cos - across * self._sin

    def sideways(self, across: float, back: float) -> float:
        return across * self._cos + back * self._sin

    def _scale(self, distance: float) -> float:
        return self.unit / (1 + _SHRINKING * distance)

    def point(self, across: float, back: float, height: float = 0) -> Point:
        distance = self.distance(across, back)
        scale, up = self._scale(distance), distance * self.flat + height * self.upright
        return self._x + self.sideways(across, back) * scale, self._y - up * scale

    def on_peg(self, peg: int, height: float) -> Point:
        x, y = self.feet[peg]
        return x, y - height * self.upright * self.scales[peg]

    def ball_centre(self, cell: int) -> Point:
        return self._centres[cell]

    def ball_size(self, cell: int) -> float:
        return BALL * self.scales[cell % 16]

    def cell_under(self, at: Point, board: Board) -> int | None:
        """The cell of the nearest ball or rod at this point, or else of a rod close by."""
        for peg in reversed(self.far_to_near):
            for cell in range(48 + peg, -1, -16):
                is_on = math.dist(at, self.ball_centre(cell)) <= self.ball_size(cell) / 2
                if is_on and board.occupied >> cell & 1:
                    return cell
            if self._beside(at, peg) <= ROD * self.scales[peg] / 2 + 1:
                return self._cell_beside(at, peg)
        peg = min(PEGS, key=lambda peg: self._beside(at, peg))
        is_close = self._beside(at, peg) < self.ball_size(peg) * 0.6
        return self._cell_beside(at, peg) if is_close else None

    def _beside(self, at: Point, peg: int) -> float:
        """The distance from the rod."""
        (x, foot), tip = self.feet[peg], self.on_peg(peg, TIP)[1]
        tip += ROD * self.scales[peg] / 2  # the middle of its round end
        return math.dist(at, (x, min(foot, max(tip, at[1]))))

    def _cell_beside(self, at: Point, peg: int) -> int:
        return min(range(peg, 64, 16), key=lambda cell: abs(self.ball_centre(cell)[1] - at[1]))

    def covering(self, cells: list[int], balls: int) -> set[int]:
        """The balls that hide a good part of any of these cells."""
        found = set()
        for cell in cells:
            at, reach = self.ball_centre(cell), 0.85 * self.ball_size(cell)
            for peg in self.far_to_near[self.far_to_near.index(cell % 16) + 1 :]:
                if abs(self.feet[peg][0] - at[0]) < reach:
                    stack = range(peg, peg + 16 * (balls & PEG_A1 << peg).bit_count(), 16)
                    found |= {it for it in stack if math.dist(at, self.ball_centre(it)) < reach}
        return found


layout_within = lru_cache(maxsize=4)(Layout)
