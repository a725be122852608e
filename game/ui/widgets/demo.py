"""The game that plays itself on the title screen."""

from collections.abc import Hashable
from random import Random

from game.ai.brain import Stop
from game.ai.classic import CLASSIC2, CLASSIC3
from game.engine import Board
from game.i18n import _
from game.ui.board.layout import Layout
from game.ui.board.motion import Motion
from game.ui.board.picture import Picture
from game.ui.board.view import draw_board
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.theme import BOLD, MINT

_LAYOUT = Layout(112, 644, 52, 22, 12, 104, 22, labelled=False)
_BETWEEN_MOVES, _AFTER_THE_END = 1.3, 4.0  # seconds
_OPENING = 8


class Demo:
    def __init__(self, context: Context) -> None:
        self._rng = Random(context.arcade.rng.getrandbits(64))
        self._starter = 0
        self._board = self._opening()
        self._motion = Motion(context, self._board, slowness=2, silent=True)
        self._waited = 0.0

    def _opening(self) -> Board:
        board = Board()
        while board.ball_count < _OPENING:
            board = board.drop(CLASSIC2.choose(board, self._rng, Stop()))
        return board

    def update(self, dt: float) -> None:
        self._waited += dt
        if self._waited >= (_AFTER_THE_END if self._board.is_over else _BETWEEN_MOVES):
            self._waited = 0.0
            if self._board.is_over:
                self._board, self._starter = self._opening(), 1 - self._starter
            else:
                brain = CLASSIC2 if self._board.turn else CLASSIC3
                self._board = self._board.drop(brain.choose(self._board, self._rng, Stop()))
        self._motion.follow(self._board, dt)

    def look(self) -> Hashable:
        return self._motion.look()

    def draw(self, canvas: Canvas) -> None:
        draw_board(canvas, _LAYOUT, self._motion.applied_to(Picture(self._board, self._starter)))
        canvas.text(_("Demo").upper(), (40, 284), BOLD.tinted(MINT))
