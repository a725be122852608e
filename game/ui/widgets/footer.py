"""The bar at the bottom of a full screen: the way back, and a line of guidance."""

from pygame import Rect

from game.i18n import _
from game.ui.canvas import STAGE, Canvas
from game.ui.context import Context
from game.ui.navigation import Act
from game.ui.theme import TEXT
from game.ui.widgets import frames
from game.ui.widgets.buttons import Button

TOP = 676


def back_button(context: Context, action: Act) -> Button:
    key = context.key_name("Esc", "B")
    return Button("back", Rect(24, TOP + 5, 170, 36), _("Back"), action, key)


def draw(canvas: Canvas, guidance: str = "") -> None:
    frames.bar(canvas, TOP, STAGE.bottom - TOP + 2)
    canvas.text(guidance, (STAGE.right - 24, TOP + 16), TEXT, "right", STAGE.w - 240)
