"""The card that announces a game: two large faces that slide towards each other."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.ui.kit import Column, Frame, Label, Node, Row, Space
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import GOLD, SEAT_RAMPS, Style
from game.ui.widgets.portraits import Portrait

SLIDE_SECONDS = 0.35


class Corner(NamedTuple):
    """One of the two players."""

    portrait: Portrait
    name: str
    details: Sequence[Node] = ()


def versus(left: Corner, right: Corner, middle: str, seconds: float, size: int = 200) -> Node:
    """The card after so many `seconds` of its slide, with faces of this `size`."""
    to_go = (1 - min(1.0, seconds / SLIDE_SECONDS)) ** 2
    word = Label("" if to_go else middle, Style(GOLD, 7, bold=True), "centre", whole=True)
    return Row(
        _Shifted(_corner(left, size), -to_go).grow(3),
        Column(word.high(size)).grow(2),
        _Shifted(_corner(right, size), to_go).grow(3),
    )


def _corner(corner: Corner, size: int) -> Node:
    style = Style(SEAT_RAMPS[corner.portrait.seat], 4, bold=True)
    face = Row(Space(), corner.portrait.node(size), Space(), gap=0).high(size)
    name = Label(corner.name.upper(), style, "centre").high(48)
    return Column(face, name, *corner.details, gap=2)


class _Shifted(Node):
    """Its child, moved sideways by a share of its width."""

    def __init__(self, child: Node, share: float) -> None:
        self._child, self._share = child, share

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return self._child.needed_height(canvas, width)

    def place(self, frame: Frame, rect: Rect) -> None:
        self._child.place(frame, rect.move(round(self._share * rect.w), 0))
