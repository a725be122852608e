"""The base of screens on which pegs are picked: the cube in the middle, with the line lens."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import replace

from game.coach.threats import open_lines
from game.engine import Board, Side, cell_name, peg_name
from game.i18n import _
from game.ui import font
from game.ui.board.grids import draw_grids
from game.ui.board.layout import MAIN
from game.ui.board.motion import Motion
from game.ui.board.picker import Picker
from game.ui.board.picture import Guide, Mark, Picture
from game.ui.board.view import draw_position
from game.ui.canvas import STAGE, Canvas, Point
from game.ui.commands import Click, Command, Device, Hover, Key, Letter
from game.ui.context import Context
from game.ui.navigation import Go, Reply
from game.ui.scene import Scene
from game.ui.theme import MIST, QUIET, SEAT_COLOURS, WHITE
from game.ui.widgets import backdrop, frames


class BoardScene(Scene, ABC):
    """While no control has the focus, arrows and Enter belong to the board."""

    def __init__(self, context: Context, board: Board) -> None:
        super().__init__(context)
        self.picker = Picker(context)
        self.motion = Motion(context, board)

    @abstractmethod
    def picture(self) -> Picture:
        """The cube without hover marker, lens and motion."""

    @property
    @abstractmethod
    def takes_peg(self) -> bool:
        """Whether a ball can be dropped right now."""

    @abstractmethod
    def on_peg(self, peg: int) -> Reply: ...

    @property
    def steers(self) -> bool:
        """Whether the arrows move over the pegs, as they may while the other side thinks."""
        return self.takes_peg

    def enter(self) -> None:
        self.focus = ""
        pointer = self.context.input.pointer
        if pointer and self.context.input.device is Device.MOUSE:
            self.picker.handle(Hover(pointer))

    def update(self, dt: float) -> Reply:
        self.motion.follow(self.picture().board, dt)
        return None

    def look(self) -> Hashable:
        return self.motion.look()

    def is_clickable(self, at: Point) -> bool:
        on_peg = self.takes_peg and self.picker.is_playable(at, self.picture().board)
        return on_peg or super().is_clickable(at)

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Hover):
            self.picker.handle(command)
            self.focus = ""
        elif self.steers and self.picker.concerns(command):
            if not self.focus or isinstance(command, Click | Letter):
                self.focus = ""
                return self._pick(command)
            if command is Key.LEFT:
                self.focus = ""
                return None
        return super().handle(command)

    def _pick(self, command: Command) -> Reply:
        peg = self.picker.handle(command)
        if peg is None or not self.takes_peg or peg not in self.picture().board.legal_pegs:
            return None
        return self.on_peg(peg) or Go.STAY

    def _lens_cell(self, board: Board) -> int | None:
        if not self.context.input.lens:
            return None
        # Where the arrows do something else, keys and pad look through the last ball.
        follows_picker = self.steers or self.context.input.device is Device.MOUSE
        return self.picker.lens_cell(board) if follows_picker else self.picture().last

    def paint_board(self, canvas: Canvas) -> None:
        canvas.still("board", None, canvas.bounds, lambda: _paint_empty_board(canvas))
        picture, peg = self.motion.applied_to(self.picture()), self.picker.peg
        if (cell := self._lens_cell(picture.board)) is not None:
            picture = _through_lens(picture, cell)
        elif peg is not None and self.takes_peg and not self.focus:
            picture = replace(picture, hover=peg)
            if picture.board.landing(peg) is None and self.context.input.device is not Device.MOUSE:
                picture = replace(picture, marks=[*picture.marks, Mark(48 + peg, MIST)])
        draw_position(canvas, MAIN, picture)

    def lens_advice(self) -> str:
        text = {
            Device.MOUSE: _("Hold the right mouse button over a cell to see its lines."),
            Device.KEYBOARD: _("Hold Shift to see the lines through a cell."),
            Device.PAD: _("Hold the left shoulder button to see the lines through a cell."),
        }
        return text[self.context.input.device]

    def guidance(self) -> str:
        """What picking would do now."""
        board, peg = self.picture().board, self.picker.peg
        if peg is None:
            return _("Point at a peg, or type its name.")
        details = {"peg": font.mint(peg_name(peg))}
        if (cell := board.landing(peg)) is None:
            return _("Peg {peg} is full.").format(**details)
        text = {
            Device.MOUSE: _("Click to drop on {peg}: the ball lands on layer {layer}."),
            Device.KEYBOARD: _("Enter drops on {peg}: the ball lands on layer {layer}."),
            Device.PAD: _("Press A to drop on {peg}: the ball lands on layer {layer}."),
        }
        return text[self.context.input.device].format(layer=cell // 16 + 1, **details)

    def paint_status(self, canvas: Canvas, seat: int, text: str, aside: str = "") -> None:
        """The bar at the foot. The lens has its say there while it is held."""
        picture = self.picture()
        if (cell := self._lens_cell(picture.board)) is not None:
            amber, blue = (
                len(open_lines(picture.board, cell, Side(picture.starter ^ s))) for s in (0, 1)
            )
            text = _(
                "Open lines through {cell}: {amber} for amber (solid), {blue} for blue (dashed)."
            )
            text, aside = text.format(cell=font.mint(cell_name(cell)), amber=amber, blue=blue), ""
        frames.bar(canvas, 694, 28)
        canvas.ball(seat, (26, 708), 16)
        end = canvas.text(text, (44, 701), width=STAGE.w - 62)
        if end + 24 + canvas.measure(aside) < STAGE.right - 18:
            canvas.text(aside, (STAGE.right - 18, 701), QUIET, "right")


def _paint_empty_board(canvas: Canvas) -> None:
    backdrop.night(canvas)
    draw_grids(canvas, MAIN)


def _through_lens(picture: Picture, cell: int) -> Picture:
    """A line is heavier the more balls it holds. An empty one is open for both, and shows both."""
    guides = []
    for seat in (0, 1):
        side = Side(picture.starter ^ seat)
        for line in open_lines(picture.board, cell, side):
            balls = (line.mask & picture.board.balls(side)).bit_count()
            guides.append(Guide(line, SEAT_COLOURS[seat], dashed=seat == 1, weight=2 + 1.5 * balls))
    return replace(picture, guides=guides, marks=[Mark(cell, WHITE)])
