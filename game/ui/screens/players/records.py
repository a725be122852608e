"""A player's record against each opponent, and against other people."""

from collections.abc import Callable

from game.ai.ladder import LADDER, SPARRING, known_opponent
from game.i18n import _
from game.players.records import HeadToHead, Record
from game.ui.context import Context
from game.ui.kit import Cursor, Label, ListView, Node, Panel, Reply, Row
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import BOLD, GOLD, QUIET, TEXT
from game.ui.widgets.people import face_named
from game.ui.widgets.portraits import Portrait

_FIGURE = 68  # the width of a column
_OPPONENTS = (*reversed(LADDER), known_opponent(SPARRING))


def records_panel(
    context: Context, record: Record, cursor: Cursor, play: Callable[[str], Reply]
) -> Node:
    """People come first. Opening an opponent's row gives its id to `play`."""
    people = sorted(record.people.items(), key=lambda item: -item[1].games)

    def row(index: int) -> Node:
        if index < len(people):
            name, standing = people[index]
            return _row("", Portrait(face_named(context, name), 0), Label(name), standing)
        opponent = _OPPONENTS[index - len(people)]
        standing = record.against(opponent.id)
        star = standing.unassisted_wins > 0 and opponent.id != SPARRING
        style = BOLD.tinted(GOLD) if star else BOLD
        portrait = Portrait(opponent.id, 1, Mood.BEATEN if star else Mood.CALM)
        rung = "" if opponent.id == SPARRING else str(opponent.rung)
        return _row(rung, portrait, Label(opponent.name.upper() + " ★" * star, style), standing)

    def open_row(index: int) -> Reply:
        return play(_OPPONENTS[index - len(people)].id) if index >= len(people) else None

    rows = ListView(
        "records", cursor, len(people) + len(_OPPONENTS), row, open_row, row_height=41, stretch=True
    )
    head = Row(Label(_("won, drawn, lost"), QUIET, "right")).padded(14).high(20)
    return Panel(_("Record"), head, rows, gap=4)


def _row(rung: str, portrait: Portrait, name: Node, standing: HeadToHead) -> Node:
    counts = {_("Won"): standing.wins, _("Drawn"): standing.draws, _("Lost"): standing.losses}
    figures = (
        Label(str(count), TEXT if count else QUIET, "right").under(head).wide(_FIGURE)
        for head, count in counts.items()
    )
    place = Label(rung, QUIET, "right").wide(32)
    return Row(place, portrait.node(40).wide(60), name, *figures, Node().wide(12), gap=0)
