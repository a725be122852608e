"""What a lesson and a puzzle have in common: a position, a coach, and wrong tries taken back."""

from collections.abc import Callable

from game.engine import Board
from game.i18n import _
from game.ui.board.cube import Cube
from game.ui.board.picture import Mark, Picture
from game.ui.context import Context
from game.ui.kit import Centred, Node, Panel, Paragraph, Reply, Row, Well
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import BOLD, CORAL, GOLD, MINT, QUIET, TEXT, Style
from game.ui.widgets.board_page import board_page, guidance
from game.ui.widgets.portraits import COACH, Portrait

_REPLY_SECONDS, _WRONG_SECONDS = 0.7, 1.0


class Exercise:
    """The learner has the amber balls."""

    def __init__(self, context: Context, board: Board) -> None:
        self._context, self._cube = context, Cube(context, board)
        self.set_up(board)

    def set_up(self, board: Board) -> None:
        self.board, self._starter = board, int(board.turn)
        self.last: int | None = None
        self.solved = self.failed = False
        self._reply: int | None = None
        self._wrong: int | None = None  # a peg, shown for a moment
        self._wait = 0.0

    @property
    def takes_peg(self) -> bool:
        return not self.solved and self._reply is None

    def accept(self, peg: int, reply: int | None) -> None:
        self._play(peg)
        self._reply, self._wrong, self._wait, self.failed = reply, None, _REPLY_SECONDS, False

    def refuse(self, peg: int) -> None:
        self._wrong, self._wait, self.failed = peg, _WRONG_SECONDS, True
        self._context.audio.play("wrong")

    def succeed(self) -> None:
        self.solved = True
        self._context.audio.play("win" if self.board.is_over else "signed")

    def _play(self, peg: int) -> None:
        self.last, self.board = self.board.landing(peg), self.board.drop(peg)

    def update(self, dt: float) -> None:
        self._wait -= dt
        if self._wait <= 0:
            if self._reply is not None:
                self._play(self._reply)
            self._reply = self._wrong = None
        self._cube.follow(self.board, dt)

    def picture(self) -> Picture:
        cell = None if self._wrong is None else self.board.landing(self._wrong)
        marks = () if cell is None else (Mark(cell, CORAL, "×"),)
        return Picture(self.board, self._starter, self.last, marks=marks)

    def page(
        self, picture: Picture, on_peg: Callable[[int], Reply], coach: Node, side: Node
    ) -> Node:
        cube = self._cube.node(picture, on_peg if self.takes_peg else None, steers=not self.solved)
        waiting = _("The green button goes on.") if self.solved else _("Blue replies…")
        return board_page(
            cube, coach, side, seat=0, status=guidance(cube) if self.takes_peg else waiting
        )

    def coach_panel(self, title: str, task: str, verdict: str) -> Node:
        portrait = Portrait(COACH, 1, Mood.GLAD if self.solved else Mood.CALM).node(104)
        heading = Centred(Paragraph(title.upper(), BOLD.tinted(GOLD), leading=26))
        words = Well(
            Paragraph(task, QUIET if verdict else TEXT),
            Paragraph(verdict, Style(CORAL if self.failed else MINT)).grow(),
            gap=16,
        )
        return Panel(
            _("Coach"),
            Well(Row(portrait, heading, gap=12)).padded(12, 12),
            words.padded(14, 10, 4).grow(),
        )
