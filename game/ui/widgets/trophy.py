"""A golden cup."""

from pygame import Rect

from game.ui.kit import Centred, Drawing, Node
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, CREAM, RUST

_INKS = {"#": AMBER, "+": CREAM, "-": RUST}
_DOTS = """
...++++++++++...
####+#######-###
#..#+#######-..#
#..#+#######-..#
#..#+#######-..#
.#.#+#######-.#.
..###+#####--#..
....#+#####-....
.....#####-.....
......###-......
.......#-.......
.......#-.......
......+##-......
....+######-....
....--------....
....--------....
""".split()  # noqa: SIM905 (it is a picture)


def trophy(size: int) -> Node:
    return Centred(Drawing(_paint).wide(size).high(size)).wide(size).high(size)


def _paint(canvas: Canvas, rect: Rect) -> None:
    dot = rect.w / len(_DOTS)
    for row, signs in enumerate(_DOTS):
        for column, sign in enumerate(signs):
            if sign in _INKS:
                canvas.fill(_INKS[sign], (rect.x + column * dot, rect.y + row * dot, dot, dot))
