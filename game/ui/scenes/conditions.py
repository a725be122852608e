"""Entering a duel's move together with conditional lines, on the board."""

from pygame import Rect

from game.engine import Board, peg_name
from game.engine.conditions import MAX_LINES, ConditionalLine, line_cells
from game.errors import InputError
from game.i18n import _
from game.play.table import Table
from game.ui import font
from game.ui.board.picture import Picture
from game.ui.canvas import Canvas
from game.ui.commands import Key
from game.ui.context import Context
from game.ui.navigation import Go, Reply
from game.ui.scenes.board_scene import BoardScene
from game.ui.theme import MINT, QUIET, TEXT, Style
from game.ui.widgets import frames, info_panel, menu_bar
from game.ui.widgets.control import Control
from game.ui.widgets.info_panel import RIGHT_PANEL, WIDTH, X
from game.ui.widgets.menu_bar import Item
from game.ui.widgets.players_panel import LEFT_PANEL
from game.ui.widgets.text_entry import tail
from game.wording import duel as duel_wording


class ConditionsScene(BoardScene):
    shows_table = True  # planning is thinking

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__(context, table.match.board)
        self._table = table
        self._move: int | None = None
        self._lines: list[ConditionalLine] = []
        self._line: ConditionalLine = ()  # being entered
        self._refusal = ""

    @property
    def _wants_reply(self) -> bool:
        return len(self._line) % 2 == 1

    @property
    def takes_peg(self) -> bool:
        return len(self._lines) < MAX_LINES and not self.picture().board.is_over

    def update(self, dt: float) -> Reply:
        return None if self._table.can_drop else Go.BACK

    def picture(self) -> Picture:
        match = self._table.match
        board, mover = match.board, match.board.turn
        balls = [board.first, board.second]
        if self._move is not None:
            cells = [
                board.landing(self._move),
                *line_cells(self._table.match.board.drop(self._move), self._line),
            ]
            for index, cell in enumerate(cells):
                balls[mover ^ index % 2] |= 0 if cell is None else 1 << cell
        planned = Board(*balls)
        # "Any move" leaves no ball, so the count no longer tells whose ball is next.
        seat = self._table.match.turn ^ (self._move is not None and not self._wants_reply)
        return Picture(
            planned, match.setup.starter, planned=planned.occupied & ~board.occupied, mover=seat
        )

    def on_peg(self, peg: int | None) -> Reply:
        self._refusal = ""
        if self._move is None:
            self._move = peg
            return None
        try:
            line_cells(self._table.match.board.drop(self._move), (*self._line, peg))
        except InputError as error:
            self._refusal = str(error)
        else:
            self._line += (peg,)
        return None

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

    def controls(self) -> list[Control]:
        begun = self._move is not None
        whole = begun and not self._wants_reply
        items = (
            Item(
                "any",
                _("Any move"),
                lambda: self.on_peg(None),
                "J",
                Key.PAD_Y,
                whole and self.takes_peg,
            ),
            Item(
                "line",
                _("Another line"),
                self._next_line,
                "L",
                Key.PAGE_DOWN,
                whole and bool(self._line),
            ),
            Item("undo", _("Undo"), self._take_back, "U", Key.PAD_X, begun),
            Item("send", _("Send the move"), self._send, "S", Key.MENU, whole),
            Item("cancel", _("Cancel"), self.back, "Esc", Key.BACK),
        )
        return [
            item.button(self.context, info_panel.button_place(n))
            for n, item in enumerate(items, -1)
        ]

    def _prompt(self) -> str:
        if self._refusal:
            return self._refusal
        if self._move is None:
            return _("First pick your own move.")
        if not self.takes_peg:
            return _("Nothing more can follow. Send the move, or undo.")
        return (
            _("Now pick your reply.")
            if self._wants_reply
            else _("Pick a move that the other side might make.")
        )

    def paint(self, canvas: Canvas) -> None:
        self.paint_board(canvas)
        frames.panel(canvas, LEFT_PANEL, _("Conditional moves"))
        frames.well(canvas, (32, 84, 316, 586))
        y = canvas.paragraph(self._prompt(), Rect(46, 100, 288, 96), Style(MINT))
        text = _(
            "Plan ahead as in postal chess: if they play this, you reply with that. "
            "A line can go on for as many moves as you like.\n\n"
            "The first line that matches is played for you, even while you are away.\n\n"
            "The other side can see your lines, and you cannot withdraw them."
        )
        canvas.paragraph(text, Rect(46, max(y + 24, 196), 288, 460), QUIET)
        frames.panel(canvas, RIGHT_PANEL, _("Your lines"))
        frames.well(canvas, (X, 84, WIDTH, 366))
        info_panel.fact(
            canvas, 94, _("Your move"), "…" if self._move is None else peg_name(self._move)
        )
        for index, line in enumerate([*self._lines, self._line][:MAX_LINES]):
            words = tail(canvas, duel_wording.conditional(line), WIDTH - 28)
            canvas.text(
                words, (X + 14, 122 + 20 * index), TEXT if index < len(self._lines) else Style(MINT)
            )
        menu_bar.draw_bar(canvas, self.lens_advice())
        guidance = self.guidance() if self.takes_peg else ""
        self.paint_status(
            canvas, self._table.match.turn, f"{font.amber(self._prompt())} {guidance}"
        )
