"""Nodes that show words and figures."""

import re
from math import ceil
from typing import Self

from pygame import Rect

from game.ui.kit.boxes import Centred
from game.ui.kit.frame import Frame, Node
from game.ui.paint import frames
from game.ui.paint.canvas import Align, Canvas
from game.ui.paint.theme import MINT, QUIET, TEXT, Colour, Style
from game.ui.platform.reader import Role

LINE = 24
_SMALL_SIZE, _SMALL_LINE = 1.5, 18
_READABLE = 280  # the least width of wrapped text


def width_of(canvas: Canvas, text: str) -> int:
    """In ordinary letters, down to which a line may shrink and still read well."""
    return ceil(canvas.measure(text)) + 1


def paint_text(
    canvas: Canvas, rect: Rect, text: str, style: Style, align: Align = "left", whole: bool = False
) -> float:
    """One line, in the middle of the rectangle's height. Returns where it ends."""
    x = rect.x if align == "left" else rect.right if align == "right" else rect.centerx
    return canvas.text(
        text, (x, rect.centery - 3.5 * style.size), style, align, rect.w, whole=whole
    )


class Label(Node):
    """One line. Too long, it shrinks, then ends in an ellipsis unless it must be `whole`.

    With large text it wraps instead.
    """

    _is_snug = _is_news = False
    _heading = ""

    def __init__(
        self, text: str, style: Style = TEXT, align: Align = "left", *, whole: bool = False
    ) -> None:
        self._text, self._style, self._align, self._whole = text, style, align, whole

    def snug(self) -> Self:
        """In a row, only as wide as its text."""
        self._is_snug = True
        return self

    def announced(self) -> Self:
        """A screen reader reads it out when it appears, as it does a paragraph."""
        self._is_news = True
        return self

    def under(self, heading: str) -> Self:
        """In a table, a screen reader is told the column's heading too."""
        self._heading = f"{heading}: "
        return self

    def needed_width(self, canvas: Canvas) -> int:
        return ceil(canvas.measure(self._text, self._style)) + 1 if self._is_snug else 0

    def least_width(self, canvas: Canvas) -> int:
        return self.needed_width(canvas) or min(_READABLE, width_of(canvas, self._text))

    def _wrapped(self, canvas: Canvas, width: int) -> "Paragraph | None":
        if not canvas.reflows or width_of(canvas, self._text) <= width + 1:
            return None
        return Paragraph(
            self._text, self._style._replace(size=2), self._align, is_news=self._is_news
        )

    def needed_height(self, canvas: Canvas, width: int) -> int:
        wrapped = self._wrapped(canvas, width)
        return wrapped.needed_height(canvas, width) if wrapped else int(7 * self._style.size) + 10

    def place(self, frame: Frame, rect: Rect) -> None:
        if wrapped := self._wrapped(frame.canvas, rect.w):
            Centred(wrapped).place(frame, rect)
        elif self._text:
            frame.describe(Role.TEXT, self._heading + self._text, rect, is_news=self._is_news)
            details = self._text, self._style, self._align, self._whole
            frame.draw(rect, paint_text, *details, bleed=int(3 * self._style.size) - 3)


class TailLabel(Label):
    """Too long, it loses its beginning."""

    def _wrapped(self, canvas: Canvas, width: int) -> None:
        return None

    def place(self, frame: Frame, rect: Rect) -> None:
        self._text = frame.canvas.tail(self._text, rect.w)
        super().place(frame, rect)


class Paragraph(Node):
    """Wrapped text, from the top. If it is too long, it is set in smaller letters."""

    def __init__(
        self,
        text: str,
        style: Style = TEXT,
        align: Align = "left",
        leading: int = LINE,
        *,
        is_news: bool = True,
    ) -> None:
        """If it `is_news`, a screen reader reads it out when it appears."""
        self._is_news = is_news
        self._text, self._style, self._align, self._leading = text, style, align, leading

    def least_width(self, canvas: Canvas) -> int:
        return min(_READABLE, width_of(canvas, self._text))

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return self._leading * len(canvas.wrap(self._text, width, self._style))

    def place(self, frame: Frame, rect: Rect) -> None:
        canvas, style, leading = frame.canvas, self._style, self._leading
        lines = canvas.wrap(self._text, rect.w, style)
        if self._text and len(lines) * leading > rect.h + leading - _SMALL_LINE:
            canvas.note_squeezed(self._text)
            style, leading = style._replace(size=_SMALL_SIZE), _SMALL_LINE
            lines = canvas.wrap(self._text, rect.w, style)[: max(1, rect.h // leading)]
        frame.describe(Role.TEXT, self._text, rect, is_news=self._is_news)
        for index, line in enumerate(lines):
            box = Rect(rect.x, rect.y + index * leading, rect.w, leading)
            # Lines are measured word by word, so a full one may be a dot wider than its box.
            box = box.inflate(8, 0) if self._align == "centre" else box.move_to(width=box.w + 4)
            if line:
                frame.draw(box, paint_text, line, style, self._align, bleed=int(3 * style.size) - 3)


class Heading(Node):
    """A small title with a rule to its right."""

    height = 20

    def __init__(self, text: str) -> None:
        self._text = text

    def least_width(self, canvas: Canvas) -> int:
        return width_of(canvas, self._text.upper())

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.describe(Role.HEADING, self._text, rect)
        frame.draw(rect, frames.heading, self._text, bleed=4)


class Fact(Node):
    """A label at the left and its value at the right, perhaps with dots between them."""

    height = 25

    def __init__(self, label: str, value: str, style: Style = TEXT, *, dots: bool = False) -> None:
        self._details = label, value, style, dots

    def least_width(self, canvas: Canvas) -> int:
        label, value, style, _dots = self._details
        return width_of(canvas, label) + ceil(canvas.measure(value, style)) + 12

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.draw(rect, _paint_fact, *self._details, bleed=3)


def _paint_fact(
    canvas: Canvas, rect: Rect, label: str, value: str, style: Style, dots: bool
) -> None:
    value_width = canvas.measure(value, style)
    room = max(rect.w - value_width - 10, min(rect.w / 3, canvas.measure(label) + 1))
    end = paint_text(canvas, rect.move_to(width=room), label, QUIET)
    rest = Rect(end + 8, rect.y, 0, rect.h)
    paint_text(canvas, rest.move_to(width=rect.right - rest.x), value, style, "right")
    if dots:
        frames.leader(canvas, end + 6, rect.right - 8 - value_width, rect.centery - 7)


class KeyLine(Node):
    """A line in which what stands in [brackets] becomes a key cap."""

    height = 26

    def __init__(self, text: str, style: Style = TEXT) -> None:
        self._parts = tuple(part.strip() for part in re.split(r"[][]", text))
        self._style = style

    def needed_width(self, canvas: Canvas) -> int:
        words = sum(canvas.measure(part) + 10 for part in self._parts[::2] if part)
        return ceil(words + sum(frames.key_width(canvas, key) + 8 for key in self._parts[1::2]))

    def place(self, frame: Frame, rect: Rect) -> None:
        if self.needed_width(frame.canvas) > rect.w + 10:
            frame.canvas.note_squeezed(" ".join(self._parts))
        frame.draw(rect, _paint_key_line, self._parts, self._style, bleed=3)


def _paint_key_line(canvas: Canvas, rect: Rect, parts: tuple[str, ...], style: Style) -> None:
    x = float(rect.x)
    for index, part in enumerate(parts):
        if index % 2:
            x = frames.key_cap(canvas, part, (x, rect.centery - 13)) + 8
        elif part:
            x = canvas.text(part, (x, rect.centery - 7), style) + 10


class ProgressBar(Node):
    height = 20

    def __init__(self, share: float, colour: Colour = MINT) -> None:
        self._share, self._colour = share, colour

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.describe(Role.TEXT, f"{min(1, self._share):.0%}", rect)
        frame.draw(rect, frames.progress_bar, self._share, self._colour)
