"""The line lens: the lines through one cell that are still open."""

from game.coach.threats import open_lines
from game.engine import Side, cell_name
from game.i18n import _
from game.ui.board.picture import Guide, Mark, Picture
from game.ui.paint import font
from game.ui.paint.theme import SEAT_COLOURS, WHITE
from game.ui.platform.commands import Device


def through_lens(picture: Picture, cell: int) -> Picture:
    """A line is heavier the more balls it holds. An empty one is open for both, and shows both."""
    guides = []
    for seat in (0, 1):
        side = Side(picture.starter ^ seat)
        for line in open_lines(picture.board, cell, side):
            balls = (line.mask & picture.board.balls(side)).bit_count()
            guides.append(Guide(line, SEAT_COLOURS[seat], dashed=seat == 1, weight=2 + 1.5 * balls))
    return picture._replace(guides=tuple(guides), marks=(Mark(cell, WHITE),))


def caption(picture: Picture, cell: int) -> str:
    amber, blue = (len(open_lines(picture.board, cell, Side(picture.starter ^ s))) for s in (0, 1))
    text = _("Open lines through {cell}: {amber} for amber (solid), {blue} for blue (dashed).")
    return text.format(cell=font.mint(cell_name(cell)), amber=amber, blue=blue)


def advice(device: Device) -> str:
    return {
        Device.MOUSE: _("Hold the right mouse button over a cell to see its lines."),
        Device.KEYBOARD: _("Hold Shift to see the lines through a cell."),
        Device.PAD: _("Hold the left shoulder button to see the lines through a cell."),
    }[device]
