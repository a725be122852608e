"""All that one drawing of the cube shows, and the protocol of the views that draw it."""

from typing import NamedTuple, Protocol

from pygame import Rect

from game.engine import Board, Line
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import Colour


class Guide(NamedTuple):
    """A thin line through four cells."""

    line: Line
    colour: Colour
    dashed: bool = False
    weight: float = 2


class Mark(NamedTuple):
    """A cell outlined, with a sign that tells it apart without colour."""

    cell: int
    colour: Colour
    sign: str = ""


class Fall(NamedTuple):
    cell: int
    progress: float  # it lands at 1, and has settled at 2


class Picture(NamedTuple):
    board: Board
    starter: int = 0  # the seat, and so the colour, of the side that began
    last: int | None = None  # cell
    lit: bool = True  # whether the playable cells stand out
    hover: int | None = None  # peg
    hint: int | None = None  # peg
    falls: tuple[Fall, ...] = ()
    beam: float = 1.0  # how far the beam through a winning line has got
    twinkle: int = 0
    guides: tuple[Guide, ...] = ()
    marks: tuple[Mark, ...] = ()
    mover: int | None = None  # the ghost ball's seat, if not the one whose turn it is
    planned: int = 0  # cells whose balls are only planned


class View(Protocol):
    """A way to show the cube in a rectangle. It is a hashable value, like the picture."""

    def draw(self, canvas: Canvas, rect: Rect, picture: Picture) -> None: ...

    def cell_at(self, at: Point, rect: Rect, picture: Picture) -> int | None: ...

    def point_of(self, cell: int, rect: Rect) -> Point: ...
