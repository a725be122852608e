"""A scrolling page of headings, paragraphs, tables and pictures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.ui.canvas import Canvas, Point
from game.ui.theme import AMBER, BOLD, QUIET, TEXT, Style
from game.ui.widgets import frames
from game.ui.widgets.rows import Scrolling

ROW = 28


class Heading(NamedTuple):
    text: str


class Entry(NamedTuple):
    """A row of a table. In the term, what stands in [brackets] is a key."""

    term: str
    meaning: str


class Figure(NamedTuple):
    rows: int
    draw: Callable[[Canvas, Point], None]


Block = Heading | Entry | Figure | str


@dataclass(eq=False)
class Page(Scrolling):
    blocks: Sequence[Block] = ()
    _laid_out: list[tuple[int, Figure]] = field(default_factory=list)
    _scale: float = 0.0

    def show(self, blocks: Sequence[Block]) -> None:
        self.blocks, self.top, self._scale = blocks, 0, 0.0

    def draw(self, canvas: Canvas, focused: bool) -> None:
        if canvas.scale != self._scale:  # lines break differently at another size
            self._scale, self._laid_out, self.count = canvas.scale, [], 1
            for block in self.blocks:
                for figure in _figures(canvas, block, self.rect.w - 76):
                    self._laid_out.append((self.count, figure))
                    self.count += figure.rows
            self.scroll_to(self.top)
        super().draw(canvas, focused)
        with canvas.clipped(Rect(self.rect).inflate(-4, -4)):
            for row, figure in self._laid_out:
                # A picture may be cut by the edge, but a line of text shows whole or not at all.
                if self.top + 1 - figure.rows < row < self.top + self.visible + (figure.rows > 1):
                    figure.draw(
                        canvas, (self.rect.x + 24, self.rect.y + (row - self.top) * ROW - 8)
                    )


def _figures(canvas: Canvas, block: Block, width: int) -> Iterator[Figure]:
    if isinstance(block, Figure):
        yield block
    elif isinstance(block, Heading):
        style = BOLD.tinted(AMBER)
        yield Figure(1, lambda canvas, at: _line(block.text.upper(), canvas, at, style))
    elif isinstance(block, Entry):
        yield Figure(1, partial(_entry, block, width))
    else:
        yield from (Figure(1, partial(_line, line)) for line in canvas.wrap(block, width))


def _line(text: str, canvas: Canvas, at: Point, style: Style = TEXT) -> None:
    canvas.text(text, at, style)


def _entry(entry: Entry, width: int, canvas: Canvas, at: Point) -> None:
    frames.text_with_keys(canvas, entry.term, at, QUIET)
    canvas.text(entry.meaning, (at[0] + 330, at[1]), width=width - 330)
