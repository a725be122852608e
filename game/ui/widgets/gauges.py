"""A large figure under its label."""

from game.i18n import _
from game.ui.kit import Column, Label, Node, Row, Space, Well
from game.ui.paint.theme import GOLD, HEADING, Colour, Ramp, Style
from game.ui.widgets.balls import ball


def gauge(label: str, figure: Node) -> Node:
    return Well(Label(label.upper(), HEADING, "centre"), figure.grow()).padded(6, 4, 6).grow()


def figure(text: str, colour: Colour | Ramp = GOLD, size: int = 4) -> Node:
    return Label(text, Style(size=size, bold=True).tinted(colour), "centre").high(7 * size + 4)


def moves_left(left: int, of: int) -> Node:
    balls = (ball(0, 32, dimmed=index >= left) for index in range(of))
    row = Row(Space(), *balls, Space(), gap=6)
    count = Column(Space(), figure(str(left), size=7), row, Space())
    return gauge(_("Moves left"), count)
