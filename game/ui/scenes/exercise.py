"""What a lesson and a puzzle have in common: a position, a coach, and wrong tries taken back."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import replace

from pygame import Rect

from game.engine import Board
from game.i18n import _
from game.ui.board.picture import Mark, Picture
from game.ui.canvas import Canvas
from game.ui.commands import Key
from game.ui.context import Context
from game.ui.navigation import Act, Reply
from game.ui.scenes.board_scene import BoardScene
from game.ui.sprites import Mood
from game.ui.theme import CORAL
from game.ui.widgets import coach_panel, info_panel, menu_bar
from game.ui.widgets.buttons import Banner
from game.ui.widgets.control import Control
from game.ui.widgets.menu_bar import Item

_REPLY_SECONDS, _WRONG_SECONDS = 0.7, 1.0


class Exercise(BoardScene):
    """The learner has the amber balls."""

    def __init__(self, context: Context, board: Board) -> None:
        super().__init__(context, board)
        self.set_up(board)

    def set_up(self, board: Board) -> None:
        self.board, self._starter = board, int(board.turn)
        self.last: int | None = None
        self.solved = self.failed = False
        self._reply: int | None = None
        self._wrong: int | None = None  # a peg, shown for a moment
        self._wait = 0.0

    @abstractmethod
    def items(self) -> Sequence[Item]:
        """The buttons above Back."""

    @abstractmethod
    def way_on(self) -> tuple[str, str, Act]:
        """Title, detail and action of the banner once it is solved."""

    @property
    def takes_peg(self) -> bool:
        return not self.solved and self._reply is None

    @property
    def steers(self) -> bool:
        return not self.solved

    def accept(self, peg: int, reply: int | None) -> None:
        self._play(peg)
        self._reply, self._wrong, self._wait, self.failed = reply, None, _REPLY_SECONDS, False

    def refuse(self, peg: int) -> None:
        self._wrong, self._wait, self.failed = peg, _WRONG_SECONDS, True
        self.context.audio.play("wrong")

    def succeed(self) -> None:
        self.solved, self.focus = True, ""
        self.context.audio.play("win" if self.board.is_over else "signed")

    def _play(self, peg: int) -> None:
        self.last, self.board = self.board.landing(peg), self.board.drop(peg)

    def update(self, dt: float) -> Reply:
        self._wait -= dt
        if self._wait <= 0:
            if self._reply is not None:
                self._play(self._reply)
            self._reply = self._wrong = None
        return super().update(dt)

    def look(self) -> Hashable:
        return super().look(), self._wrong

    def picture(self) -> Picture:
        picture = Picture(self.board, self._starter, self.last)
        cell = None if self._wrong is None else self.board.landing(self._wrong)
        return picture if cell is None else replace(picture, marks=[Mark(cell, CORAL, "×")])

    def controls(self) -> list[Control]:
        items = [*self.items(), Item("back", _("Back"), self.back, "Esc", Key.BACK)]
        first = 4 - len(items)
        controls: list[Control] = [
            item.button(self.context, info_panel.button_place(place))
            for place, item in enumerate(items, first)
        ]
        if self.solved:
            title, detail, action = self.way_on()
            rect = Rect(info_panel.X, info_panel.button_place(first).y - 74, info_panel.WIDTH, 66)
            key, shortcuts = self.context.key_name(_("Enter"), "A"), (Key.CONFIRM, Key.SPACE)
            controls.insert(
                0, Banner("next", rect, title, action, key, detail=detail, shortcuts=shortcuts)
            )
        return controls

    def paint_exercise(self, canvas: Canvas, title: str, task: str, verdict: str) -> None:
        self.paint_board(canvas)
        mood = Mood.GLAD if self.solved else Mood.CALM
        coach_panel.draw(canvas, title, task, verdict, mood, good=not self.failed)
        menu_bar.draw_bar(canvas, self.lens_advice())
        waiting = _("The green button goes on.") if self.solved else _("Blue replies…")
        self.paint_status(canvas, 0, self.guidance() if self.takes_peg else waiting)
