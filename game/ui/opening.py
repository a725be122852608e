"""The title's sky and logo, shown while the rest of the game is still being imported."""

from game.ui import sprites
from game.ui.canvas import STAGE, Canvas
from game.ui.widgets import backdrop
from game.ui.window import Window


def draw_sky_and_logo(canvas: Canvas) -> None:
    backdrop.landscape(canvas)
    canvas.sprite(sprites.pixel_art("logo", 2 * canvas.scale), (STAGE.centerx, 104))


def open_window() -> Window:
    window = Window()
    draw_sky_and_logo(window.canvas)
    window.show()
    return window
