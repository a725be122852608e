"""Setting a position up ball by ball, in any order."""

from collections.abc import Callable
from functools import partial

from game.coach import wording
from game.coach.screens import panels
from game.engine import Board, Side
from game.engine.positions import impossibility, with_ball, without_ball
from game.i18n import _
from game.ui.board.cube import CUBE, Cube, small_cube
from game.ui.board.pegs.view import Pegs
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Button, Label, Node, Panel, Reply, Row, Space, Well
from game.ui.paint.theme import QUIET, SEAT_RAMPS, Style
from game.ui.platform.commands import Command, Key
from game.ui.screen import PopThen, Screen
from game.ui.widgets.balls import ball
from game.ui.widgets.board_page import board_page, buttons
from game.ui.widgets.dialogs import confirm_giving_up
from game.ui.widgets.pages import back_action

_TOOLS = (0, 1, None)  # a seat's ball, or taking one off


class SetUpScreen(Screen):
    home = CUBE

    def __init__(
        self, context: Context, board: Board, starter: int, done: Callable[[Board, int], Reply]
    ) -> None:
        """`done` gets the position, and the seat whose colour began."""
        super().__init__(context)
        self.board, self._starter, self._done = board, starter, done
        self._before = board
        self._tool: int | None = 0
        self._cube = Cube(context, board)

    def update(self, dt: float) -> None:
        self._cube.follow(self.board, dt)

    def handle(self, command: Command) -> Reply:
        if command is Key.PAD_X:
            self._tool = _TOOLS[(_TOOLS.index(self._tool) + 1) % len(_TOOLS)]
        elif command in (Key.ERASE, Key.DELETE) and self._cube.peg is not None:
            self.board = without_ball(self.board, self._cube.peg)
        else:
            return None
        return HANDLED

    def back(self) -> Reply:
        if self.board in (self._before, Board()):
            return super().back()
        return confirm_giving_up(
            self.context, _("Discard"), _("Discard this position?"), super().back
        )

    def _use_tool(self, peg: int) -> None:
        if self._tool is None:
            self.board = without_ball(self.board, peg)
        else:
            self.board = with_ball(self.board, peg, Side(self._tool ^ self._starter))

    def _swap_starter(self) -> None:
        self.board, self._starter = Board(self.board.second, self.board.first), 1 - self._starter

    def view(self) -> Node:
        picture = Picture(self.board, self._starter, mover=self._tool, beam=0)
        cube = self._cube.node(picture, self._use_tool, any_peg=True)
        if self._tool is None:
            status = _("Pick a peg to take its top ball off.")
        else:
            status = _("Pick a peg to put a ball on it.")
        aside = _("X: the next tool") if self.context.on_pad else ""
        left, right = self._tools_panel(), self._position_panel()
        return board_page(cube, left, right, seat=self._tool or 0, status=status, aside=aside)

    def _tools_panel(self) -> Node:
        labels = zip(_TOOLS, (_("Amber"), _("Blue"), _("Take a ball off")), "XOE", strict=True)
        tools = (
            Button(
                Action(f"tool{key}", label, partial(setattr, self, "_tool", tool), key),
                chosen=tool == self._tool,
            )
            for tool, label, key in labels
        )
        text = _(
            "Copy a position from your wooden board: peg by peg from the bottom, in any order."
        )
        coach = panels.Coach(_("Set up a position"), panels.words(text, QUIET), self._state())
        return Panel(_("Coach"), coach, *tools, gap=4)

    def _state(self) -> Node | None:
        board, names = self.board, wording.colours(self._starter).names
        if problem := impossibility(board):
            return panels.words(_("Not possible yet: {reason}.").format(reason=problem), panels.BAD)
        if board.is_over:
            return panels.words(_("The game is over."), panels.GOOD)
        return panels.words(_("{name} is to move.").format(name=names[board.turn]), panels.GOOD)

    def _position_panel(self) -> Node:
        board, names = self.board, wording.colours(self._starter).names
        began = _("{name} began").format(name=names[0])
        clear = partial(setattr, self, "board", Board())
        finish = partial(PopThen, partial(self._done, board, self._starter))
        actions = (
            Action("starter", began, self._swap_starter, "S", Key.PAD_Y),
            Action("clear", _("Empty the cube"), clear, "N", Key.HELP),
            Action("done", _("Analyse"), finish, "R", Key.MENU, not impossibility(board)),
            back_action(self),
        )
        counts = Well(Row(Space(), *self._count(0), Space(), *self._count(1), Space()))
        # As on the wooden board, to compare the two.
        pegs = small_cube(Picture(board, self._starter), Pegs(*self.context.angles, False))
        return Panel(_("The position"), counts, pegs, buttons(actions), gap=6)

    def _count(self, seat: int) -> tuple[Node, Node]:
        count = self.board.balls(Side(seat ^ self._starter)).bit_count()
        return ball(seat, 36), Label(str(count), Style(SEAT_RAMPS[seat], 4, bold=True)).wide(64)
