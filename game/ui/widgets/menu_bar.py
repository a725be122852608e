"""The bar at the top of the game screen, and what its menus hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import Rect

from game.ui.canvas import STAGE, Canvas
from game.ui.commands import Command, Key, Letter
from game.ui.context import Context
from game.ui.navigation import Act, Reply
from game.ui.theme import GOLD, ICE, INK, MIST, QUIET, TEXT, Style
from game.ui.widgets import frames
from game.ui.widgets.buttons import Button

_PAD_BUTTONS = {
    Key.PAD_X: "X",
    Key.PAD_Y: "Y",
    Key.MENU: "Start",
    Key.BACK: "B",
    Key.PAGE_DOWN: "RB",
}


class Item(NamedTuple):
    """Something the player can do. Menus, buttons and shortcuts are all made from these."""

    id: str
    label: str
    action: Act
    key: str = ""  # a letter, or the name of a key that the scene handles itself
    pad: Key | None = None
    enabled: bool = True

    @property
    def shortcuts(self) -> tuple[Command, ...]:
        letter = (Letter(self.key.lower()),) if len(self.key) == 1 else ()
        return (*letter, self.pad) if self.pad else letter

    def key_name(self, context: Context) -> str:
        return context.key_name(self.key, _PAD_BUTTONS[self.pad] if self.pad else "")

    def button(self, context: Context, rect: Rect) -> Button:
        key, options = self.key_name(context), {"enabled": self.enabled}
        return Button(
            self.id, rect, self.label, self.action, key, shortcuts=self.shortcuts, **options
        )


class Menu(NamedTuple):
    title: str  # Alt with its first letter opens it
    items: Sequence[Item]


@dataclass(eq=False)
class MenuTitle(Button):
    def draw(self, canvas: Canvas, focused: bool) -> None:
        lit = focused or self.chosen
        if lit:
            frames.bevel(canvas, self.rect, frames.HOT)
        x = self.rect.centerx - canvas.measure(self.label) / 2
        canvas.text(self.label, (x, 5), TEXT.tinted(INK) if lit else TEXT)
        canvas.fill(INK if lit else MIST, (x, 21, canvas.measure(self.label[0]), 2))


def title_place(index: int) -> Rect:
    return Rect(8 + 84 * index, -2, 82, 30)


def titles(
    menus: Sequence[Menu], open_menu: Callable[[int], Reply], shown: int = -1
) -> list[Button]:
    def opening(index: int) -> Act:
        return lambda: open_menu(index)

    return [
        MenuTitle(
            f"menu{index}",
            title_place(index),
            menu.title,
            opening(index),
            chosen=index == shown,
            takes_focus=False,
            shortcuts=(Letter(menu.title[0].lower(), alt=True),),
        )
        for index, menu in enumerate(menus)
    ]


def draw_bar(canvas: Canvas, note: str = "") -> None:
    frames.bar(canvas, -2, 28)
    canvas.text(note, (20, 5), QUIET)
    right = STAGE.right - 18.0
    for word, ramp in (("FALL", ICE), ("FOUR", GOLD)):
        style = Style(ramp, bold=True)
        canvas.text(word, (right, 5), style, "right")
        right -= canvas.measure(word, style) + 2
