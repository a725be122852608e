"""The frame of every screen with a large cube: two panels, and a bar above and below."""

from collections.abc import Iterable

from pygame import Rect

from game.engine import peg_name
from game.i18n import _
from game.ui.board import lens, threat_map
from game.ui.board.cube import CubeControl
from game.ui.board.switches import turning_advice, view_switch
from game.ui.kit import (
    Action,
    Bar,
    Button,
    Centred,
    Column,
    Drawing,
    Frame,
    Label,
    Node,
    Row,
    ScrollArea,
    Stack,
)
from game.ui.paint import font
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import GOLD, ICE, QUIET, Style
from game.ui.platform.commands import Device
from game.ui.widgets.balls import ball
from game.ui.widgets.pages import Backdrop, Note
from game.wording.cast import Cast

_PANEL, _CUBE = 348, 552  # their shares of the width


def board_page(
    cube: CubeControl,
    left: Node,
    right: Node,
    *,
    seat: int,
    status: str,
    aside: str = "",
    menu_bar: Node | None = None,
    cast: Cast | None = None,
    instead: Node | None = None,
) -> Node:
    """The `status` line begins with the ball of `seat`. A lens that is held speaks instead.

    The lens calls the sides by the `cast`. Without one, the player has seat 0.
    A node can be shown `instead` of the cube.
    """
    context, cast = cube.cube.context, cast or Cast(("", _("Opponent")), you=0)
    canvas, cube.names = context.window.canvas, [cast.label(0), cast.label(1)]
    if cube.lens:
        status = cube.lens.caption(cube.picture, cast)
        aside = lens.advice_while_held(context.device)
    switch, board = view_switch(context), Stack(instead or cube, turning_advice(context))
    is_upright = canvas.is_tall and (not canvas.reflows or canvas.stage.h > canvas.stage.w)
    if canvas.reflows:  # the cube stays in view, and the panels scroll beside it or below it
        panels: Node = ScrollArea(Column(left.grow(), right.grow(), gap=12).padded(6, 6, 8))
        above = Centred(switch.high(28)) if is_upright else None
        pane = Column(above, board.grow(), gap=0).padded(4, 4)
        body: Node = (
            Column(pane.grow(3), panels.grow(2), gap=0)
            if is_upright
            else Row(pane.grow(), panels.wide(_PANEL + 40), gap=0)
        )
    elif is_upright:
        panels = Column(left.grow(), right.grow(), gap=12).padded(0, 10, 8).wide(_PANEL)
        pane = Column(Centred(switch.high(36)), board.grow()).padded(0, 12)
        body = Row(pane, panels, gap=4).padded(12, 2)
    else:
        left, right = (Column(side.grow()).padded(0, 8, 6).grow(_PANEL) for side in (left, right))
        # Clear of the panels' shadows, or they would be painted again whenever the cube is.
        body = Row(left, Column(board.grow()).padded(4).grow(_CUBE), right, gap=0).padded(16, 2)
    top = Bar(
        menu_bar or Label("" if canvas.reflows else lens.advice(context.device), QUIET),
        None if is_upright else switch,
        None if canvas.reflows else Drawing(_paint_name).wide(140),
    )
    # A fixed height, or the cube would change its size with the length of the line.
    lines = 1 if not context.is_tall else 2 if canvas.stage.w > 800 else 3
    foot = Bar(ball(seat, 16), _Status(status, aside), gap=10).high(26 * lines)
    return Stack(Backdrop(), Column(top, body.grow(), foot, gap=0))


def buttons(actions: Iterable[Action]) -> Node:
    """A column of buttons for the foot of a panel."""
    return Column(*map(Button, actions), gap=3)


def guidance(cube: CubeControl) -> str:
    """What picking a peg would do now."""
    peg = cube.cube.peg
    if peg is None and threat_map.seats_by_cell(cube.picture):
        return _("Point at a star to see the four that it makes.")
    if peg is None:
        return _("Point at a cell to see where your ball will land.")
    if (cell := cube.picture.board.landing(peg)) is None:
        return _("Peg {peg} is full.").format(peg=font.mint(peg_name(peg)))
    text = {
        Device.MOUSE: _("Click to drop on {peg}: the ball lands on layer {layer}."),
        Device.KEYBOARD: _("Enter drops on {peg}: the ball lands on layer {layer}."),
        Device.PAD: _("Press A to drop on {peg}: the ball lands on layer {layer}."),
    }[cube.cube.context.device]
    return text.format(peg=font.mint(peg_name(peg)), layer=cell // 16 + 1)


class _Status(Node):
    """The aside shows only where there is room for it."""

    def __init__(self, text: str, aside: str) -> None:
        self._text, self._aside = text, aside

    def place(self, frame: Frame, rect: Rect) -> None:
        Note(self._text).place(frame, rect)
        if frame.canvas.measure(f"{self._text}   {self._aside}") < rect.w:
            Label(self._aside, QUIET, "right").place(frame, rect)


def _paint_name(canvas: Canvas, rect: Rect) -> None:
    right = float(rect.right - 2)
    for word, ramp in (("FALL", ICE), ("FOUR", GOLD)):
        style = Style(ramp, bold=True)
        canvas.text(word, (right, rect.y + 5), style, "right")
        right -= canvas.measure(word, style) + 2
