"""Entering a move together with conditional lines, on the board."""

from functools import partial

from game.engine import Board, peg_name
from game.engine.conditions import MAX_LINES, ConditionalLine, line_cells
from game.errors import InputError
from game.i18n import _
from game.play.table import Table
from game.ui.board.cube import CUBE, Cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import Action, Fact, Node, Panel, Paragraph, Reply, TailLabel, Well
from game.ui.paint import font
from game.ui.paint.theme import MINT, QUIET, TEXT, Style
from game.ui.platform.commands import Key
from game.ui.screen import Go, Screen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.wording.games import cast_at, conditional


class ConditionsScreen(Screen):
    shows_game = True  # planning is thinking
    home = CUBE

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__(context)
        self._table, self._cube = table, Cube(context, table.match.board)
        self._match = table.match
        self._move: int | None = None
        self._lines: list[ConditionalLine] = []
        self._line: ConditionalLine = ()  # being entered
        self._refusal = ""

    @property
    def _wants_reply(self) -> bool:
        return len(self._line) % 2 == 1

    def update(self, dt: float) -> Reply:
        self._cube.follow(self._match.board, dt)
        is_still_due = self._table.can_drop and self._table.match.moves == self._match.moves
        return None if is_still_due else Go.BACK

    def picture(self) -> Picture:
        match = self._match
        board, balls = match.board, [match.board.first, match.board.second]
        if self._move is not None:
            cells = [board.landing(self._move), *line_cells(board.drop(self._move), self._line)]
            for index, cell in enumerate(cells):
                balls[board.turn ^ index % 2] |= 0 if cell is None else 1 << cell
        planned = Board(*balls)
        # "Any move" leaves no ball, so the count no longer tells whose ball is next.
        seat = match.turn ^ (self._move is not None and not self._wants_reply)
        return Picture(
            planned, match.setup.starter, planned=planned.occupied & ~board.occupied, mover=seat
        )

    def _pick(self, peg: int | None) -> None:
        self._refusal = ""
        if self._move is None:
            self._move = peg
            return
        try:
            line_cells(self._match.board.drop(self._move), (*self._line, peg))
        except InputError as error:
            self._refusal = str(error)
        else:
            self._line += (peg,)

    def _take_back(self) -> None:
        if self._line:
            self._line = self._line[:-1]
        elif self._lines:
            self._line = self._lines.pop()
        else:
            self._move = None

    def _next_line(self) -> None:
        self._lines.append(self._line)
        self._line = ()

    def _send(self) -> Reply:
        assert self._move is not None
        self._table.drop(self._move, [*self._lines, self._line] if self._line else self._lines)
        return Go.BACK

    def view(self) -> Node:
        picture = self.picture()
        has_room = len(self._lines) < MAX_LINES and not picture.board.is_over
        cube = self._cube.node(picture, self._pick if has_room else None)
        prompt = self._prompt(has_room)
        text = _(
            "Plan ahead as in postal chess: if they play this, you reply with that. "
            "A line can go on for as many moves as you like.\n\n"
            "The first line that matches is played for you, even while you are away.\n\n"
            "The other side can see your lines, and you cannot withdraw them."
        )
        words = Well(Paragraph(prompt, Style(MINT)).high(96), Paragraph(text, QUIET).grow())
        return board_page(
            cube,
            Panel(_("Conditional moves"), words.grow()),
            self._lines_panel(has_room),
            seat=self._match.turn,
            status=f"{font.amber(prompt)} {guidance(cube) if has_room else ''}",
            cast=cast_at(self._table),
        )

    def _lines_panel(self, has_room: bool) -> Node:
        begun = self._move is not None
        whole = begun and not self._wants_reply
        any_move, has_line = partial(self._pick, None), whole and bool(self._line)
        actions = (
            Action("any", _("Any move"), any_move, "J", Key.PAD_Y, whole and has_room),
            Action("line", _("Another line"), self._next_line, "L", Key.PAGE_DOWN, has_line),
            Action("undo", _("One back"), self._take_back, "U", Key.PAD_X, begun, (Key.UNDO,)),
            Action("send", _("Send the move"), self._send, "S", Key.MENU, whole),
            Action("cancel", _("Cancel"), self.back, "Esc", Key.BACK),
        )
        lines = (
            TailLabel(conditional(line), TEXT if n < len(self._lines) else Style(MINT)).high(20)
            for n, line in enumerate([*self._lines, self._line][:MAX_LINES])
        )
        own = Fact(_("Your move"), "…" if self._move is None else peg_name(self._move))
        return Panel(_("Your lines"), Well(own, *lines).grow(), buttons(actions))

    def _prompt(self, has_room: bool) -> str:
        if self._refusal:
            return self._refusal
        if self._move is None:
            return _("First pick your own move.")
        if not has_room:
            return _("Nothing more can follow. Send the move, or undo.")
        if self._wants_reply:
            return _("Now pick your reply.")
        return _("Pick a move that the other side might make.")
