"""The game that plays itself on the title screen."""

from random import Random

from game.ai.brain import Stop
from game.ai.classic import CLASSIC2, CLASSIC3
from game.engine import Board
from game.i18n import pgettext
from game.ui.board.cube import small_cube
from game.ui.board.motion import Motion
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import Column, Label, Node, Stack
from game.ui.paint.theme import BOLD, MINT

_BETWEEN_MOVES, _AFTER_THE_END = 1.3, 4.0  # seconds
_OPENING = 8


class Demo:
    def __init__(self, context: Context) -> None:
        self._rng = Random(context.session.rng.getrandbits(64))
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

    def node(self) -> Node:
        cube = small_cube(self._motion.applied_to(Picture(self._board, self._starter)))
        label = Label(pgettext("a game that plays itself", "Demo").upper(), BOLD.tinted(MINT))
        return Stack(Column(label).padded(12, 6), Column(cube).padded(30, 4, 8))
