"""The title's sky and logo, shown while the rest of the game is still being imported."""

from pygame import Rect

from game.ui.paint import backdrop, frames, sprites
from game.ui.paint.canvas import Canvas
from game.ui.platform.window import Window


def logo_height(canvas: Canvas) -> int:
    """A higher window has more sky around the logo."""
    if canvas.reflows:
        return round(188 / canvas.look.zoom)
    return 188 + min(120, (canvas.stage.h - 720) // 4)


def paint_logo(canvas: Canvas, rect: Rect) -> None:
    x, y, zoom = rect.centerx, rect.centery + 10, canvas.look.zoom
    canvas.sprite(sprites.pixel_art("logo", 2 * canvas.scale / zoom), (x, y))
    frames.spark(canvas, (x - 431 / zoom, y - 59 / zoom), 12)
    frames.spark(canvas, (x + 373 / zoom, y - 63 / zoom), 10)


def open_window(size: tuple[int, int] | None) -> Window:
    window = Window(size)
    canvas = window.canvas
    backdrop.landscape(canvas, canvas.stage)
    paint_logo(canvas, canvas.stage.move_to(height=logo_height(canvas)))
    window.show()
    return window
