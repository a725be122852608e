"""The end of a cup, and its trophies on a player's profile."""

from game.cup import saved
from game.cup.screens.standings import Standings
from game.i18n import ngettext
from game.ui.context import Context
from game.ui.kit import Column, Drawing, Label, Node, Row, Space, Stack, Well
from game.ui.paint import frames
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import BOLD, CREAM, INK, WHITE, Style
from game.ui.widgets.gauges import figure
from game.ui.widgets.trophy import trophy

SECONDS_A_STEP = 0.9  # the third place is shown first, and the winner last
_MOST_FACES, _MOST_NAMES = 2, 8  # on one step


def podium(standings: Standings, names: list[str], seconds: float) -> Node:
    steps = []
    for number in 2, 1, 3:
        is_shown = seconds >= (3 - number) * SECONDS_A_STEP
        on_it = [it for it in standings.places if it.number == number and it.games and is_shown]
        size = 104 if len(on_it) == 1 else 52
        people: list[Node] = []
        for place in on_it[:_MOST_NAMES]:
            face = standings.faces[place.entrant]._replace(mood=Mood.GLAD).node(size)
            name = Label(names[place.entrant], Style(size=3 if size > 52 else 2), "centre")
            people += [face.wide(0).high(size), name] if len(on_it) <= _MOST_FACES else [name]
        is_won = number == 1 and any(place.points for place in on_it)
        finish, ink = (frames.HOT, INK) if number == 1 else (frames.RAISED, WHITE)
        block = Stack(Drawing(frames.bevel, finish), figure(str(number), ink, 5))
        prize = trophy(64).wide(0) if is_won else None
        steps.append(Column(Space(), prize, *people, block.high(136 - 26 * number), gap=2))
    return Well(Row(*steps, gap=4).grow()).padded(10, 6, 6).grow()


def badge(context: Context, name: str) -> Node | None:
    """Shows on a player's profile how many cups they have won, if any."""
    if not (count := saved.trophies(context.saves.folder.db, name)):
        return None
    text = ngettext("{count} cup won", "{count} cups won", count).format(count=count)
    return Row(trophy(32), Label(text, BOLD.tinted(CREAM))).high(32)
