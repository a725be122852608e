"""All that one drawing of the cube shows, and the protocol of the views that draw it."""

from typing import NamedTuple, Protocol

from pygame import Rect

from game.engine import Board, Line
from game.engine.geometry import ALL_CELLS
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import Colour


class Guide(NamedTuple):
    """A thin line through four cells."""

    line: Line
    colour: Colour
    dashed: bool = False
    weight: float = 2


class Mark(NamedTuple):
    """A cell outlined, with a sign of up to three characters that tells it apart without colour."""

    cell: int
    colour: Colour
    sign: str = ""


class Tag(NamedTuple):
    """A small label on a cell, or on the shoulder of its ball."""

    cell: int
    colour: Colour
    text: str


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
    threats: bool = False  # whether the threat map shows
    spotlight: int = ALL_CELLS  # balls on other cells are dimmed
    tags: tuple[Tag, ...] = ()
    pointed: int | None = None  # a peg that is only looked at, with no ghost ball

    @property
    def landing(self) -> int | None:
        """The cell of the ghost ball."""
        return None if self.hover is None else self.board.landing(self.hover)

    @property
    def hinted(self) -> int | None:
        return None if self.hint is None else self.board.landing(self.hint)

    @property
    def ghost_seat(self) -> int:
        return self.starter ^ self.board.turn if self.mover is None else self.mover

    @property
    def winner(self) -> int:
        """The seat that has won. It means something only if there are `beams`."""
        return self.starter ^ self.board.turn.other

    @property
    def beams(self) -> list[Line]:
        return self.board.winning_lines if self.beam > 0 and self.board.winner is not None else []

    @property
    def shining(self) -> list[int]:
        """The cells that a beam has reached."""
        reached = int(3 * self.beam) + 1
        return sorted({cell for line in self.beams for cell in line.cells[:reached]})

    @property
    def dimmed(self) -> int:
        """The cells whose balls are dimmed. Shining balls are drawn again on top."""
        return ALL_CELLS if self.beams else ALL_CELLS & ~self.spotlight

    @property
    def signed(self) -> set[int]:
        return {mark.cell for mark in self.marks if mark.sign}

    def seat_at(self, cell: int) -> int:
        return self.starter ^ (self.board.second >> cell & 1)


class Places(Protocol):
    """Where a view puts the balls."""

    def ball_centre(self, cell: int) -> Point: ...

    def ball_size(self, cell: int) -> float: ...


class View(Protocol):
    """A way to show the cube in a rectangle. It is a hashable value, like the picture."""

    def draw(self, canvas: Canvas, rect: Rect, picture: Picture) -> None: ...

    def cell_at(self, at: Point, rect: Rect, picture: Picture) -> int | None: ...

    def point_of(self, cell: int, rect: Rect) -> Point: ...

    def turns_at(self, at: Point, rect: Rect) -> bool:
        """Whether a drag from here turns the cube."""

    def on_board(self, right: int, down: int) -> tuple[int, int]:
        """A step on the screen, in columns and rows."""
