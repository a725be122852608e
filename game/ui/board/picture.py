"""All that one drawing of the cube shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine import Board, Line
from game.ui.theme import Colour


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


@dataclass(frozen=True)
class Picture:
    board: Board
    starter: int = 0  # the seat, and so the colour, of the side that began
    last: int | None = None  # cell
    lit: bool = True  # whether the playable cells stand out
    hover: int | None = None  # peg
    hint: int | None = None  # peg
    falls: Sequence[Fall] = ()
    beam: float = 1.0  # how far the beam through a winning line has got
    twinkle: int = 0
    guides: Sequence[Guide] = ()
    marks: Sequence[Mark] = ()
    mover: int | None = None  # the ghost ball's seat, if not the one whose turn it is
    planned: int = 0  # cells whose balls are only planned
