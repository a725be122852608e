"""The cube as a widget: it shows a picture in a view, and pegs are picked on it."""

import math
from collections.abc import Callable

from pygame import Rect

from game.engine import Board, parse_peg
from game.ui.board.grids.view import Grids
from game.ui.board.lens import through_lens
from game.ui.board.motion import Motion
from game.ui.board.picture import Mark, Picture, View
from game.ui.context import Context
from game.ui.kit import HANDLED, Control, Drawing, Frame, Node, Reply
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import MIST
from game.ui.platform.commands import STEPS, Click, Command, Device, Key, Letter, Pointing

CUBE = "cube"  # the id of its control

_DOUBLE_CLICK = 0.3  # seconds
_FIRST_PEG = 5  # b2: near the middle, for the first arrow key
_PEG_LETTERS = frozenset(map(Letter, "abcd1234"))


def _paint(canvas: Canvas, rect: Rect, view: View, picture: Picture) -> None:
    view.draw(canvas, rect, picture)


def small_cube(picture: Picture) -> Node:
    """Only to look at."""
    return Drawing(_paint, Grids(labelled=False), picture).grow()


class Cube:
    """A screen keeps one, lets it `follow` the board, and puts its `node` into the view."""

    def __init__(self, context: Context, board: Board) -> None:
        self.context = context
        self.view: View = Grids()
        self.motion = Motion(context, board)
        self.peg: int | None = None if context.device is Device.MOUSE else _FIRST_PEG
        self.pointed: int | None = None  # cell
        self._column = ""  # of a peg's name that is half typed
        self._last_click = (-1, -math.inf)

    def follow(self, board: Board, dt: float) -> None:
        self.motion.follow(board, dt)

    def node(
        self,
        picture: Picture,
        on_peg: Callable[[int], Reply] | None = None,
        *,
        steers: bool = False,
    ) -> "CubeControl":
        """Without `on_peg` no ball can be dropped, and arrows choose a peg only if it `steers`."""
        return CubeControl(self, picture, on_peg, steers or on_peg is not None)

    def lens_cell(self, picture: Picture, steers: bool) -> int | None:
        """Under the pointer; for keys and pad, where a ball would land, or else the last ball."""
        if not self.context.input.lens:
            return None
        if self.context.device is Device.MOUSE:
            return self.pointed
        if not steers or self.peg is None:
            return picture.last
        landing = picture.board.landing(self.peg)
        return 48 + self.peg if landing is None else landing

    def point_at(self, cell: int | None) -> None:
        self.pointed, self._column = cell, ""
        self.peg = None if cell is None else cell % 16

    def click(self) -> int | None:
        """The peg that is pointed at, unless this is the second half of a double-click."""
        peg, when = self._last_click
        if self.peg is None or (self.peg == peg and self.context.time - when < _DOUBLE_CLICK):
            return None
        self._last_click = (self.peg, self.context.time)
        return self.peg

    def press(self, key: Key) -> int | None:
        """The peg, if the key chooses one."""
        self._column = ""
        if self.peg is None:
            self.peg = _FIRST_PEG
        elif key in STEPS:
            (row, column), (right, down) = divmod(self.peg, 4), STEPS[key]
            self.peg = 4 * min(3, max(0, row - down)) + min(3, max(0, column + right))
            self.context.audio.play("move")
        else:
            return self.peg
        return None

    def type(self, char: str) -> int | None:
        """The peg, once its name is complete."""
        if char.isalpha():
            self._column = char
            self.peg = (self.peg or 0) // 4 * 4 + "abcd".index(char)
        elif self._column:
            self.peg, self._column = parse_peg(self._column + char), ""
            return self.peg
        return None


class CubeControl(Control):
    id = CUBE

    def __init__(
        self, cube: Cube, picture: Picture, on_peg: Callable[[int], Reply] | None, steers: bool
    ) -> None:
        self.cube, self.picture, self.on_peg, self.takes_focus = cube, picture, on_peg, steers
        self.lens_cell = cube.lens_cell(picture, steers)

    def _peg_at(self, at: Point, rect: Rect) -> int | None:
        cell = self.cube.view.cell_at(at, rect, self.picture)
        return None if cell is None else cell % 16

    def is_clickable(self, at: Point, rect: Rect) -> bool:
        return bool(self.on_peg) and self._peg_at(at, rect) in self.picture.board.legal_pegs

    def wants(self, command: Command) -> bool:
        return self.takes_focus and command in _PEG_LETTERS

    def handle(self, command: Command, rect: Rect) -> Reply:
        cube, peg = self.cube, None
        if isinstance(command, Pointing):
            cube.point_at(cube.view.cell_at(command.at, rect, self.picture))
            if isinstance(command, Click) and self._peg_at(command.pressed_at, rect) == cube.peg:
                peg = cube.click()
        elif isinstance(command, Letter) and self.wants(command):
            peg = cube.type(command.char)
        elif isinstance(command, Key) and command in (*STEPS, Key.CONFIRM, Key.SPACE):
            peg = cube.press(command)
        else:
            return None
        if self.on_peg and peg is not None and peg in self.picture.board.legal_pegs:
            return self.on_peg(peg) or HANDLED
        return HANDLED

    def place(self, frame: Frame, rect: Rect) -> None:
        cube, focused = self.cube, frame.add_control(self, rect)
        picture = cube.motion.applied_to(self.picture)
        if self.lens_cell is not None:
            picture = through_lens(picture, self.lens_cell)
        elif cube.peg is not None and self.on_peg and focused:
            picture = picture._replace(hover=cube.peg)
            if picture.board.landing(cube.peg) is None and cube.context.device is not Device.MOUSE:
                picture = picture._replace(marks=(*picture.marks, Mark(48 + cube.peg, MIST)))
        frame.draw(rect, _paint, cube.view, picture, whole=True)
