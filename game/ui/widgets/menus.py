"""The menu bar, and the menu that is open."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import Rect

from game.i18n import _
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    Button,
    Column,
    Control,
    Frame,
    Node,
    Panel,
    Reply,
    Row,
    Stack,
)
from game.ui.kit.buttons import Face
from game.ui.kit.text import paint_text
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import INK, MIST, TEXT
from game.ui.platform.commands import Command, Hover, Key, Letter
from game.ui.screen import Cover, Go, PopThen, Push, Screen
from game.ui.widgets.pages import turn_tab

_WIDTH = 350


class Menu(NamedTuple):
    title: str  # in English; it is translated where it is shown
    actions: Sequence[Action]

    @property
    def letter(self) -> str:
        """With Alt it opens the menu. No key types a kanji, so then it is the English initial."""
        initial = _(self.title)[0]
        return initial if initial.isascii() else self.title[0]

    @property
    def label(self) -> str:
        """A letter that the title lacks follows it in brackets, as is usual in Japanese."""
        title = _(self.title)
        return title if title[0] == self.letter else f"{title}({self.letter})"


Menus = Callable[[], Sequence[Menu]]


def menu_bar(context: Context, menus: Menus) -> Node:
    """The titles. The shortcuts of all that their menus hold work while they are closed."""
    now = menus()
    titles = (
        _Title(n, menu, lambda index: Push(MenuScreen(context, menus, index)))
        for n, menu in enumerate(now)
    )
    shortcuts = _Shortcuts([action for menu in now for action in menu.actions])
    return Stack(shortcuts, Row(*titles, gap=0))


class MenuScreen(Screen):
    cover = Cover.SHOWS

    def __init__(self, context: Context, menus: Menus, shown: int) -> None:
        """The menus are asked for again and again, because the game goes on behind them."""
        super().__init__(context)
        self._menus = menus
        self._show(shown)

    def _show(self, index: int, *, slid: bool = False) -> None:
        self._shown, self._has_slid = index, slid
        self.focus = next((it.id for it in self._menus()[index].actions if it.enabled), "")

    def _slide_to(self, index: int) -> None:
        if index != self._shown:
            self._show(index, slid=True)

    def _click(self, index: int) -> Reply:
        # Whoever slides to another title and clicks it wants that menu, not none.
        if index == self._shown and not self._has_slid:
            return Go.BACK
        self._show(index)
        return None

    def handle(self, command: Command) -> Reply:
        if command in (Key.MENU, Key.BACK):  # even if an entry has Back as its shortcut
            return Go.BACK
        return turn_tab(command, range(len(self._menus())), self._shown, self._show)

    def view(self) -> Node:
        menus = self._menus()
        titles = [_Title(n, menu, self._click, self._slide_to) for n, menu in enumerate(menus)]
        closing = (
            it._replace(run=partial(PopThen, it.run), pad=None if it.pad is Key.BACK else it.pad)
            for it in menus[self._shown].actions
        )
        titles[self._shown].open(Panel("", *map(Button, closing), gap=0).padded(10, 10))
        return Stack(_Outside(), Column(Row(*titles, gap=0).padded(18).high(26)))


class _Title(Button):
    _menu: Node | None = None

    def __init__(
        self,
        index: int,
        menu: Menu,
        on_click: Callable[[int], Reply],
        on_hover: Callable[[int], None] = lambda _index: None,
    ) -> None:
        keys: tuple[Command, ...] = (Letter(menu.letter.lower(), alt=True),)
        keys += () if index else (Key.MENU,)
        action = Action(f"menu{index}", menu.label, partial(on_click, index), also=keys)
        super().__init__(action, takes_focus=False)
        self._on_hover = partial(on_hover, index)

    def open(self, menu: Node) -> None:
        self._menu, self.chosen = menu, True

    def needed_width(self, canvas: Canvas) -> int:
        return ceil(canvas.measure(self.action.label)) + 32

    def handle(self, command: Command, rect: Rect) -> Reply:
        if isinstance(command, Hover):
            self._on_hover()
        return None

    def place(self, frame: Frame, rect: Rect) -> None:
        super().place(frame, rect)
        if self._menu:
            size = _WIDTH, self._menu.needed_height(frame.canvas, _WIDTH)
            self._menu.place(frame, Rect(rect.bottomleft, size).move(-10, 0))

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        if face.chosen:
            frames.bevel(canvas, rect.inflate(0, 4), frames.HOT)
        line = rect.inflate(-30, 0).move(0, -1)
        paint_text(canvas, line, face.label, TEXT.tinted(INK) if face.chosen else TEXT)
        if face.label[0].isascii():  # no key types a kanji
            underline = line.x, 21, canvas.measure(face.label[0]), 2
            canvas.fill(INK if face.chosen else MIST, underline)


class _Shortcuts(Control):
    """An invisible control that runs the actions of closed menus by their keys."""

    takes_focus = False

    def __init__(self, actions: Sequence[Action]) -> None:
        self._actions = [action for action in actions if action.enabled]

    def wants(self, command: Command) -> bool:
        return any(action.is_shortcut(command) for action in self._actions)

    def handle(self, command: Command, rect: Rect) -> Reply:
        return next(it for it in self._actions if it.is_shortcut(command)).run() or HANDLED

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.add_control(self, Rect())


class _Outside(Control):
    """A click beside the menu closes it."""

    takes_focus = False

    def activate(self) -> Reply:
        return Go.BACK

    def is_clickable(self, at: Point, rect: Rect) -> bool:
        return False
