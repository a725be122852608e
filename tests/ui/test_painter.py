"""Repainting only what has changed."""

from pygame import Rect

from game.ui.kit import Frame
from game.ui.kit.painter import Painter
from game.ui.paint import frames

RED, BLUE = (255, 0, 0), (0, 0, 255)


def test_a_change_may_touch_a_drawing_that_lies_outside_the_window(window):
    canvas, painter = window.canvas, Painter()
    for colour in (RED, BLUE):
        frame = Frame(canvas)
        frame.draw(Rect(100, -200, 100, 100), frames.fill, RED, whole=True)
        frame.draw(Rect(150, -150, 100, 200), frames.fill, colour)
        painter.paint(frame, "the same setting")
    assert canvas.surface.get_at((200, 20))[:3] == BLUE
