"""The cube as a widget: it shows a picture in a view, and pegs are picked on it."""

import math
from collections.abc import Callable, Container
from functools import partial

from pygame import Rect

from game.engine import Board, parse_peg
from game.engine.geometry import PEGS
from game.i18n import pgettext
from game.ui.board import reading, threat_map, views
from game.ui.board.grids.view import Grids
from game.ui.board.lens import Lens
from game.ui.board.motion import Motion
from game.ui.board.picture import Mark, Picture, Tag, View
from game.ui.board.turning import Turning
from game.ui.context import Context
from game.ui.kit import HANDLED, Control, Drawing, Frame, Node, Reply
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import CORAL, MIST
from game.ui.platform.commands import (
    STEPS,
    TURNS,
    Click,
    Command,
    Device,
    Key,
    Letter,
    Pointing,
    Press,
)
from game.ui.platform.reader import Part, Role

CUBE = "cube"  # the id of its control

_DOUBLE_CLICK, _REFUSAL = 0.3, 1.5  # seconds
_FIRST_PEG = 5  # b2: near the middle, for the first arrow key
_PEG_LETTERS = frozenset(map(Letter, "abcd1234"))


def _paint(canvas: Canvas, rect: Rect, view: View, picture: Picture) -> None:
    view.draw(canvas, rect, picture)


def small_cube(picture: Picture, view: View | None = None) -> Node:
    """A picture of the cube that takes no input."""
    return Drawing(_paint, view or Grids(labelled=False), picture).grow()


class Cube:
    """A screen keeps one, lets it `follow` the board, and puts its `node` into the view."""

    def __init__(self, context: Context, board: Board) -> None:
        self.context = context
        self.motion = Motion(context, board)
        self.turning = Turning(context)
        self.steered_lens: Lens | None = None  # once it is moved or stepped, until it is let go
        free = min(board.legal_pegs, key=lambda peg: abs(peg - _FIRST_PEG), default=_FIRST_PEG)
        self.peg: int | None = None if context.device is Device.MOUSE else free
        self.pointed: int | None = None  # cell
        self._column = ""  # of a peg's name that is half typed
        self._last_click = (-1, -math.inf)
        self._last_refusal = (-1, -math.inf)  # a full peg that was picked, and when
        self._hint: int | None = None  # the one that the cursor has gone to

    @property
    def view(self) -> View:
        return views.view_of(self.context, is_moving=self.turning.is_moving)

    @property
    def refused(self) -> int | None:
        """The full peg that has just been picked, while the cursor is still on it."""
        peg, when = self._last_refusal
        return peg if peg == self.peg and self.context.time - when < _REFUSAL else None

    def refuse(self, peg: int) -> None:
        self._last_refusal = (peg, self.context.time)
        self.context.audio.play("wrong")

    def follow(self, board: Board, dt: float) -> None:
        self.motion.follow(board, dt)
        self.turning.update(dt)
        if not self.context.input.lens:
            self.steered_lens = None

    def node(
        self,
        picture: Picture,
        on_peg: Callable[[int], Reply] | None = None,
        *,
        steers: bool = False,
        any_peg: bool = False,
    ) -> "CubeControl":
        """Without `on_peg` no ball can be dropped, and arrows choose a peg only if it `steers`.

        With `any_peg`, those that can take no ball are picked too.
        """
        if picture.hint not in (None, self._hint) and self.context.device is not Device.MOUSE:
            self.peg = picture.hint
        self._hint = picture.hint
        pegs = PEGS if any_peg else picture.board.legal_pegs
        return CubeControl(self, picture, on_peg, pegs, steers or on_peg is not None)

    def lens(self, picture: Picture, steers: bool) -> Lens | None:
        """It opens under the pointer, or else where a ball would land, or else on the last ball."""
        if not self.context.input.lens or self.steered_lens:
            return self.steered_lens
        if self.context.device is Device.MOUSE:
            return None if self.pointed is None else Lens(self.pointed)
        if self.pointed is not None and self.pointed % 16 == self.peg:
            return Lens(self.pointed)
        if not steers or self.peg is None:
            return Lens(_FIRST_PEG if picture.last is None else picture.last)
        landing = picture.board.landing(self.peg)
        return Lens(48 + self.peg if landing is None else landing)

    def point_at(self, cell: int | None) -> None:
        if cell != self.pointed:
            self.steered_lens = None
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
            (row, column), (columns, rows) = divmod(self.peg, 4), self.view.on_board(*STEPS[key])
            self.pointed = None
            self.peg = 4 * min(3, max(0, row + rows)) + min(3, max(0, column + columns))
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
        self,
        cube: Cube,
        picture: Picture,
        on_peg: Callable[[int], Reply] | None,
        pegs: Container[int],
        steers: bool,
    ) -> None:
        self.cube, self.picture, self.on_peg, self.takes_focus = cube, picture, on_peg, steers
        self._pegs = pegs
        self.view, self.lens = cube.view, cube.lens(picture, steers)
        self.names = ["", ""]  # by seat, for a screen reader; `board_page` fills them in

    def describe(self, frame: Frame, rect: Rect) -> Part:
        frame.describe(Role.TEXT, reading.last_ball(self.picture, self.names), Rect(), is_news=True)
        on_peg, has_focus = self.on_peg, self.takes_focus and frame.focus == self.id
        return reading.grid_of_pegs(
            self.picture,
            self.view,
            rect,
            self.names,
            current=self.cube.peg if has_focus else None,
            go_to=partial(setattr, self.cube, "peg"),
            picks={peg: partial(on_peg, peg) for peg in PEGS if on_peg and peg in self._pegs},
        )

    def _peg_at(self, at: Point, rect: Rect) -> int | None:
        cell = self.view.cell_at(at, rect, self.picture)
        return None if cell is None else cell % 16

    def is_clickable(self, at: Point, rect: Rect) -> bool:
        return bool(self.on_peg) and self._peg_at(at, rect) in self._pegs

    def wants(self, command: Command) -> bool:
        if command in TURNS:
            return not isinstance(self.view, Grids)
        return self.takes_focus and command in _PEG_LETTERS

    def grabs(self, command: Command) -> bool:
        return self._lens_after(command) is not None

    def _lens_after(self, command: Command) -> Lens | None:
        return self.lens and self.lens.after(command, self.view, self.cube.context.device)

    def handle(self, command: Command, rect: Rect) -> Reply:
        cube, peg = self.cube, None
        if lens := self._lens_after(command):
            cube.steered_lens = lens
        elif isinstance(command, Pointing):
            peg = self._point(command, rect)
        elif isinstance(command, Letter) and self.wants(command):
            peg = cube.type(command.char)
        elif isinstance(command, Key) and self.wants(command):
            cube.turning.tap(command)
        elif isinstance(command, Key) and command in (*STEPS, Key.CONFIRM, Key.SPACE):
            peg = cube.press(command)
        else:
            return None
        if self.on_peg and peg is not None:
            if peg in self._pegs:
                return self.on_peg(peg) or HANDLED
            cube.refuse(peg)
        return HANDLED

    def _point(self, command: Pointing, rect: Rect) -> int | None:
        """The peg, if this ends a click on it. A drag that has turned the cube is no click."""
        cube, turning = self.cube, self.cube.turning
        if isinstance(command, Press):
            turning.press(command.at if self.view.turns_at(command.at, rect) else None)
        elif command.pressed_at:
            turning.drag(command.at)
            if turning.has_dragged:
                cube.point_at(None)
                return None
        cube.point_at(self.view.cell_at(command.at, rect, self.picture))
        if isinstance(command, Click) and self._peg_at(command.pressed_at, rect) == cube.peg:
            return cube.click()
        return None

    def place(self, frame: Frame, rect: Rect) -> None:
        focused = frame.add_control(self, rect)
        picture = self.cube.motion.applied_to(self.picture)
        picture = self.lens.applied_to(picture) if self.lens else self._pointed(picture, focused)
        frame.draw(rect, _paint, self.view, picture, whole=True)

    def _pointed(self, picture: Picture, focused: bool) -> Picture:
        """The picture with the ghost ball, and the lines of any threat that is pointed at."""
        cube, by_mouse = self.cube, self.cube.context.device is Device.MOUSE
        cell = cube.pointed if by_mouse else None
        is_steered = focused and not by_mouse and cube.peg is not None
        cells = range(cube.peg or 0, 64, 16) if is_steered else (cell,)
        if lines := threat_map.lines_to(picture, cells):
            picture = picture._replace(guides=(*picture.guides, *lines))
        if cube.peg is not None and self.on_peg and focused:
            picture = picture._replace(hover=cube.peg)
            if cube.refused is not None:
                full = Tag(48 + cube.peg, CORAL, pgettext("peg", "full"))
                picture = picture._replace(tags=(*picture.tags, full))
            if picture.landing is None and not by_mouse:
                picture = picture._replace(marks=(*picture.marks, Mark(48 + cube.peg, MIST)))
        if cell is not None and picture.landing is None and not isinstance(self.view, Grids):
            picture = picture._replace(pointed=cell % 16)
        return picture
