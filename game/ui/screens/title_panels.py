"""The title screen's lower panel: how to play for a newcomer, and later who is playing."""

from collections.abc import Callable, Sequence
from functools import partial

from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Action, Centred, Choice, Column, Label, Node, Panel, Row
from game.ui.paint.theme import BOLD, GOLD
from game.ui.widgets.people import display_name, face_named
from game.ui.widgets.portraits import Portrait, PortraitButton

SHOWN_PLAYERS = 4


def how_to_play() -> Node:
    steps = (
        (_("Drop"), _("Pick one of the 16 pegs.")),
        (_("Stack"), _("The ball falls as far as it can.")),
        (_("Win"), _("Line up four in any direction.")),
    )
    rows = (
        Row(Label(verb.upper(), BOLD.tinted(GOLD)).wide(96), Label(sentence), gap=4).high(34)
        for verb, sentence in steps
    )
    return Panel(_("How to play"), Centred(Column(*rows, gap=0)))


def who_is_playing(
    context: Context, names: Sequence[str], choose: Callable[[str], None], more: Action
) -> Node:
    faces = (
        PortraitButton(
            Action(f"player{number}", display_name(name), partial(choose, name)),
            Portrait(face_named(context, name), 0),
            chosen=name == context.player,
        ).grow(2)
        for number, name in enumerate(names)
    )
    others = Column(Choice(more).high(72)).padded(0, 2).wide(48)
    return Panel(_("Who is playing?"), Row(*faces, others)).padded(16, 52, 14)
