"""An open menu of the menu bar."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.ui.canvas import Canvas
from game.ui.commands import Click, Command, Hover, Key
from game.ui.context import Context
from game.ui.navigation import Act, Go, PopThen, Reply
from game.ui.scene import Scene
from game.ui.widgets import frames, menu_bar
from game.ui.widgets.control import Control
from game.ui.widgets.menu_bar import Menu

_WIDTH, _ROW = 330, 40


class MenuScene(Scene):
    covers_all = False

    def __init__(self, context: Context, menus: Callable[[], Sequence[Menu]], shown: int) -> None:
        """The menus are asked for again and again, because a duel goes on behind them."""
        super().__init__(context)
        self._menus = menus
        self._shown, self._slid = shown, False
        self._show(shown)

    def _show(self, index: int) -> None:
        menus = self._menus()
        self._shown = index % len(menus)
        self.focus = next((item.id for item in menus[self._shown].items if item.enabled), "")

    def _frame(self) -> Rect:
        rows = len(self._menus()[self._shown].items)
        return Rect(menu_bar.title_place(self._shown).x, 26, _WIDTH + 20, rows * _ROW + 18)

    def controls(self) -> list[Control]:
        def closing(action: Act) -> Act:
            return lambda: PopThen(action)

        menus, frame = self._menus(), self._frame()
        buttons = [
            item._replace(action=closing(item.action)).button(
                self.context, Rect(frame.x + 10, frame.y + 10 + index * _ROW, _WIDTH, _ROW - 2)
            )
            for index, item in enumerate(menus[self._shown].items)
        ]
        return [*menu_bar.titles(menus, self._show, self._shown), *buttons]

    def handle(self, command: Command) -> Reply:
        if command in (Key.LEFT, Key.RIGHT):
            self._show(self._shown + (1 if command is Key.RIGHT else -1))
            return None
        if command is Key.MENU:
            return Go.BACK
        if isinstance(command, Hover | Click) and not self._frame().collidepoint(command.at):
            for index in range(len(self._menus())):
                if index != self._shown and menu_bar.title_place(index).collidepoint(command.at):
                    self._show(index)
                    self._slid = isinstance(command, Hover)
                    return None
            if isinstance(command, Click):
                # Whoever slides to another title and clicks it wants that menu, not none.
                on_title = menu_bar.title_place(self._shown).collidepoint(command.at)
                stays, self._slid = self._slid and on_title, False
                return None if stays else Go.BACK
        return super().handle(command)

    def paint(self, canvas: Canvas) -> None:
        frames.panel(canvas, self._frame())
