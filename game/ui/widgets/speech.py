"""A speech bubble, whose words are as large as its room allows."""

from functools import partial

from pygame import Rect

from game.ui.kit import Centred, Frame, Node, Paragraph
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import INK, PANEL, SKY, WHITE, Style

_TAIL = 8


class Speech(Node):
    """Its tail points up, at the speaker's portrait. A `bright` one is there to be read first.

    Only that is announced, or a screen reader would repeat a saying before every move.
    """

    def __init__(self, text: str, *, bright: bool = False) -> None:
        self._text, self._bright = text, bright

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return 22 * len(canvas.wrap(self._text, width - 20)) + _TAIL + 8 if canvas.reflows else 0

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.draw(rect, _paint_bubble, self._bright)
        room = Rect(rect.x + 10, rect.y + _TAIL, rect.w - 20, rect.h - _TAIL)
        large = Style(size=3).tinted(INK if self._bright else SKY)
        said = partial(Paragraph, self._text, align="centre", is_news=self._bright)
        words = said(large, leading=30 + 4 * self._bright)
        if words.needed_height(frame.canvas, room.w) > room.h:
            words = said(large._replace(size=2), leading=22)
        Centred(words).place(frame, room)


def _paint_bubble(canvas: Canvas, rect: Rect, bright: bool) -> None:
    colour, x = WHITE if bright else PANEL, rect.x + 52
    bubble = Rect(rect.x, rect.y + _TAIL, rect.w, rect.h - _TAIL)
    canvas.fill(colour, bubble.inflate(-8, 0))
    canvas.fill(colour, bubble.inflate(0, -8))
    canvas.polygon(colour, [(x - _TAIL, bubble.y), (x, rect.y + 1), (x + _TAIL, bubble.y)])
