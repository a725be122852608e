"""A game at a glance: who, when, how it ended, and its last position."""

from game.engine.match import Match
from game.i18n import _
from game.ui.board.cube import small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import Centred, Label, Node, Paragraph, Row, Space, Well
from game.ui.paint.theme import AMBER, QUIET, TEXT, Style
from game.wording import games as wording


def game_lines(match: Match) -> list[Node]:
    return [
        Label(wording.pairing(match, short=True), TEXT, "centre"),
        Label(wording.outcome(match), Style(AMBER), "centre"),
        Label(wording.date(match.setup.at), QUIET, "centre"),
    ]


def game_card(context: Context, match: Match) -> Node:
    cube = small_cube(Picture(match.board, match.setup.starter, lit=False))
    if match.can_go_on and match.humans:
        text = _("Continue the game to see its cube.")
        cube = Centred(Paragraph(text, QUIET, "centre")).grow()
    if context.is_tall:
        return Row(Well(Space(), *game_lines(match), Space()), Well(cube)).grow()
    return Well(*game_lines(match), cube).padded(8, 8).grow()


def remark(text: str) -> Node:
    """A sentence in a place that has nothing else to show."""
    return Well(Centred(Paragraph(text, QUIET, "centre")).grow()).grow()
