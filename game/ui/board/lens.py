"""The line lens: the lines through one cell that are still open, all at once or one by one."""

from typing import NamedTuple

from game.ai.threats import open_lines
from game.engine import Line, Side, cell_name
from game.engine.geometry import cell_at, coordinates
from game.i18n import _
from game.ui.board.picture import Guide, Mark, Picture, Tag, View
from game.ui.paint import font
from game.ui.paint.theme import CORAL, MINT, SKY, WHITE
from game.ui.platform.commands import STEPS, Command, Device, Key, Scroll
from game.wording.cast import Cast

# By the number of a line. A cell lies on seven at most.
_COLOURS = (MINT, CORAL, (255, 240, 110), (200, 150, 255), SKY, WHITE, (255, 170, 220))
_LAYER_STEPS = {Key.PAGE_UP: 1, Key.PAGE_DOWN: -1}
_PAD_LAYER_STEPS = {Key.PAD_Y: 1, Key.PAD_X: -1}  # its page keys are what holds the lens


class OpenLine(NamedTuple):
    line: Line
    seat: int | None  # None while it is empty, and so open for both
    balls: int


class Lens(NamedTuple):
    cell: int
    turns: int = 0  # steps through "all lines", the first line, the second and so on

    def lines(self, picture: Picture) -> list[OpenLine]:
        """The fullest first."""
        found = {}
        for side in Side:
            for line in open_lines(picture.board, self.cell, side):
                balls = (line.mask & picture.board.occupied).bit_count()
                found[line] = OpenLine(line, picture.starter ^ side if balls else None, balls)
        return sorted(found.values(), key=lambda it: -it.balls)

    def _number(self, lines: list[OpenLine]) -> int:
        """The number of the line that is shown alone, or 0 while all are shown."""
        return self.turns % (len(lines) + 1)

    def applied_to(self, picture: Picture) -> Picture:
        """No two of the lines share another cell, so each cell can carry its line's number."""
        lines = self.lines(picture)
        shown = {n: it for n, it in enumerate(lines, 1) if self._number(lines) in (0, n)}
        guides = (
            Guide(it.line, _COLOURS[n - 1], it.seat == 1, 2 + it.balls) for n, it in shown.items()
        )
        tags = [
            Tag(cell, _COLOURS[number - 1], str(number))
            for number, it in shown.items()
            for cell in it.line.cells
            if cell != self.cell
        ]
        return picture._replace(
            guides=tuple(guides),
            marks=(Mark(self.cell, WHITE),),
            tags=tuple(tags),
            spotlight=sum(1 << tag.cell for tag in tags) | 1 << self.cell,
            threats=False,
            last=None,
            lit=False,
            hint=None,
        )

    def caption(self, picture: Picture, cast: Cast) -> str:
        lines = self.lines(picture)
        if number := self._number(lines):
            line, seat, balls = lines[number - 1]
            state = _("still empty")
            if seat is not None:
                state = cast.say(seat, _("you have {balls}"), _("{name} has {balls}"), balls=balls)
            text = _("Line {number} of {count}, {cells}: {state}.")
            cells = font.mint(" ".join(map(cell_name, line.cells)))
            return text.format(number=number, count=len(lines), cells=cells, state=state)
        solid, dashed, empty = (sum(it.seat == seat for it in lines) for seat in (0, 1, None))
        text = _("Open lines through {cell}: {one} (solid), {other} (dashed), {empty} empty.")
        one, other = f"{cast.label(0)} {solid}", f"{cast.label(1)} {dashed}"
        cell = font.mint(cell_name(self.cell))
        return text.format(cell=cell, one=one, other=other, empty=empty)

    def after(self, command: Command, view: View, device: Device) -> "Lens | None":
        """None if the command means nothing to it."""
        if isinstance(command, Scroll):
            return self._replace(turns=self.turns + (1 if command.rows > 0 else -1))
        if command in (Key.CONFIRM, Key.SPACE):
            return self._replace(turns=self.turns + 1)
        layer_steps = _PAD_LAYER_STEPS if device is Device.PAD else _LAYER_STEPS
        if not isinstance(command, Key) or command not in (*STEPS, *layer_steps):
            return None
        right, down = STEPS.get(command, (0, 0))
        columns, rows = view.on_board(right, down)
        column, row, layer = coordinates(self.cell)
        column, row, layer = column + columns, row + rows, layer + layer_steps.get(command, 0)
        if down and not (0 <= column < 4 and 0 <= row < 4):  # on into the next grid
            column, row, layer = column % 4, row % 4, layer - down
        is_inside = all(0 <= it < 4 for it in (column, row, layer))
        return Lens(cell_at(column, row, layer)) if is_inside else self


def advice(device: Device) -> str:
    return {
        Device.MOUSE: _("Hold the right mouse button over a cell to see its lines."),
        Device.KEYBOARD: _("Hold Shift to see the lines through a cell."),
        Device.PAD: _("Hold the left shoulder button to see the lines through a cell."),
    }[device]


def advice_while_held(device: Device) -> str:
    return {
        Device.MOUSE: _("Wheel: line by line"),
        Device.KEYBOARD: _("Arrows: cell. Enter: line by line"),
        Device.PAD: _("X, Y: layer. A: line by line"),
    }[device]
