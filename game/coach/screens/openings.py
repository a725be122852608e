"""The named openings, each as a drill in which the coach plays the other side."""

from functools import partial

from game.ai.search.book import book_moves, book_values
from game.ai.search.values import chance
from game.coach.rules.openings import OPENINGS, Drill
from game.coach.screens import panels
from game.coach.screens.analysis import AnalysisScreen, scratch
from game.coach.screens.analysis_tabs import Tab
from game.engine import Board, peg_name
from game.engine.variations import Variations
from game.i18n import _
from game.ui.board.cube import CUBE, Cube
from game.ui.board.picture import Mark, Picture
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Banner, Cursor, Label, ListView, Node, Panel, Reply, Row
from game.ui.paint.theme import AMBER, CORAL, QUIET, TEXT, Style
from game.ui.platform.commands import Command, Key
from game.ui.screen import Push, Screen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.pages import back_action


class OpeningsScreen(Screen):
    """The player has the amber balls."""

    home = CUBE

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._cursor = Cursor()
        self._begin(0)
        self._cube = Cube(context, self.drill.board)

    def _begin(self, number: int) -> None:
        self._number = self._cursor.selected = number % len(OPENINGS)
        self.drill, self.focus = Drill(OPENINGS[self._number]), CUBE

    def update(self, dt: float) -> None:
        self.drill.tick(dt)
        self._cube.follow(self.drill.board, dt)

    def handle(self, command: Command) -> Reply:
        if command is not Key.MENU:
            return None
        # A pad has no Tab to leave the cube by.
        self.focus = "openings" if self.focus == CUBE else CUBE
        return HANDLED

    def picture(self) -> Picture:
        drill = self.drill
        tried = None if drill.tried is None else drill.board.landing(drill.tried)
        marks = () if tried is None else (Mark(tried, CORAL, "×"),)
        hint = drill.next_peg if drill.shows_move and drill.takes_peg else None
        return Picture(drill.board, int(drill.opening.side), drill.last, hint=hint, marks=marks)

    def view(self) -> Node:
        drill = self.drill
        cube = self._cube.node(self.picture(), drill.play if drill.takes_peg else None)
        idea = panels.words(_(drill.opening.idea))
        coach = panels.Coach(_(drill.opening.name), idea, self._remark(), glad=drill.is_done)
        status = guidance(cube) if drill.takes_peg else _("The coach replies…")
        status = _("Right!") if drill.is_done else status
        return board_page(cube, Panel(_("Coach"), coach), self._list_panel(), seat=0, status=status)

    def _remark(self) -> Node | None:
        drill, line = self.drill, self.drill.line
        if drill.is_done:
            value = book_values(Board.after(line[:-1])).get(line[-1])
            estimate = "" if value is None else _("The book estimates your chances at {chance}%.")
            text = _("That is the line.") + " " + estimate
            return panels.words(text.format(chance=round(100 * chance(value or 0))), panels.GOOD)
        if drill.tried is None:
            text = _("You move second.") if drill.opening.side else _("You begin.")
            return panels.words(text + " " + _("Find the moves of this line."), QUIET)
        if drill.tried in book_moves(drill.board):
            text = _("{peg} is good too, but it is another line.")
            return panels.words(text.format(peg=peg_name(drill.tried)), Style(AMBER))
        text = _("{peg} leaves the line. Try again.").format(peg=peg_name(drill.tried))
        return panels.words(text, panels.BAD)

    def _list_panel(self) -> Node:
        drill = self.drill
        rows = ListView(
            "openings", self._cursor, len(OPENINGS), self._row, self._begin, row_height=28
        )
        show = partial(setattr, drill, "shows_move", True)
        actions = (
            Action("hint", _("Hint"), show, "H", Key.PAD_Y, drill.takes_peg),
            Action("board", _("Analysis board"), self._explore, "E", Key.PAD_X),
            back_action(self),
        )
        go_on = partial(self._begin, self._number + 1)
        banner = Banner(_("Right!"), _("Next opening"), go_on, _("Enter"))
        return Panel(
            _("Openings"), rows, banner if drill.is_done else None, buttons(actions), gap=6
        )

    def _row(self, number: int) -> Node:
        opening = OPENINGS[number]
        name = Label(_(opening.name), Style(AMBER) if number == self._number else TEXT).grow(3)
        return Row(
            name, Label(_("trap"), QUIET, "right").wide(60) if opening.is_trap else None
        ).padded(10)

    def _explore(self) -> Reply:
        drill = self.drill
        tree = Variations(Board(), [drill.line])
        tree.go_to(drill.line[: drill.board.ball_count])
        return Push(AnalysisScreen(self.context, scratch(tree, drill.opening.side), Tab.OPENINGS))
