"""Picking a peg: by pointing, by arrows, or by typing its name."""

import math

from game.engine import Board, parse_peg
from game.ui.board.layout import MAIN
from game.ui.canvas import Point
from game.ui.commands import STEPS, Click, Command, Device, Hover, Key, Letter
from game.ui.context import Context

_DOUBLE_CLICK = 0.3  # seconds
_FIRST_PEG = 5  # b2: near the middle, for the first arrow key


class Picker:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._pointed: int | None = None  # cell
        self._column: str = ""  # of a peg's name that is half typed
        self._last_click = (-1, -math.inf)
        self.peg: int | None = None if context.input.device is Device.MOUSE else _FIRST_PEG

    def lens_cell(self, board: Board) -> int | None:
        """The cell under the pointer; for keys and pad, the one a ball would land on."""
        if self._pointed is not None or self.peg is None:
            return self._pointed
        landing = board.landing(self.peg)
        return 48 + self.peg if landing is None else landing

    def is_playable(self, at: Point, board: Board) -> bool:
        cell = MAIN.cell_under(at)
        return cell is not None and cell % 16 in board.legal_pegs

    def concerns(self, command: Command) -> bool:
        if isinstance(command, Letter):
            return not command.alt and command.char in "abcd1234"
        if isinstance(command, Click):
            return MAIN.cell_under(command.at) is not None
        return command in STEPS or command in (Key.CONFIRM, Key.SPACE)

    def handle(self, command: Command) -> int | None:
        """The peg, when the command chooses one."""
        if isinstance(command, Hover | Click):
            self._pointed, self._column = MAIN.cell_under(command.at), ""
            self.peg = None if self._pointed is None else self._pointed % 16
            return self._click() if isinstance(command, Click) else None
        if not self.concerns(command):
            return None
        self._pointed = None
        if isinstance(command, Letter):
            return self._type(command.char)
        self._column = ""
        if self.peg is None:
            self.peg = _FIRST_PEG
        elif isinstance(command, Key) and command in STEPS:
            row, column = divmod(self.peg, 4)
            right, down = STEPS[command]
            self.peg = 4 * min(3, max(0, row - down)) + min(3, max(0, column + right))
            self._context.audio.play("move")
        else:
            return self.peg
        return None

    def _click(self) -> int | None:
        peg, when = self._last_click
        if self.peg is None or (self.peg == peg and self._context.time - when < _DOUBLE_CLICK):
            return None
        self._last_click = (self.peg, self._context.time)
        return self.peg

    def _type(self, char: str) -> int | None:
        if char.isalpha():
            self._column = char
            self.peg = (self.peg or 0) // 4 * 4 + "abcd".index(char)
        elif self._column:
            self.peg, self._column = parse_peg(self._column + char), ""
            return self.peg
        return None
