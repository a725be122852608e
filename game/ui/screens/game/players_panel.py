"""The left panel of the game screen: a card for each player."""

import math
from typing import NamedTuple

from pygame import Rect

from game.i18n import _, pgettext
from game.play.table import Table
from game.ui.context import Context
from game.ui.kit import Column, Drawing, Frame, Label, Node, Paragraph, Row, Space, Stack, Well
from game.ui.kit.text import paint_text
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import (
    BLUE,
    CORAL,
    INK,
    MIST,
    QUIET,
    SEAT_COLOURS,
    SEAT_RAMPS,
    SKY,
    WHITE,
    Style,
)
from game.ui.widgets.balls import ball
from game.ui.widgets.people import face_of
from game.ui.widgets.portraits import Portrait
from game.ui.widgets.speech import Speech
from game.wording import games as wording

_SHORT_OF_TIME = 20  # seconds
_TURN_FINISHES = (frames.HOT, (SKY, WHITE, BLUE, INK))


class CardState(NamedTuple):
    """What a player's card shows of the moment."""

    mood: Mood = Mood.CALM
    speech: str = ""  # a program's saying, or what a person wrote
    remark: str = ""  # a plain fact, such as "Paused"
    honours: Node | None = None  # the winner's new stars and records


def player_card(
    context: Context, table: Table, seat: int, state: CardState, *, is_small: bool
) -> Node:
    match, player = table.match, table.seats[seat]
    name = Label(wording.cast_at(table).title(seat).upper(), Style(SEAT_RAMPS[seat], 4, bold=True))
    portrait = Portrait(face_of(context, player, seat), seat, state.mood)
    began = pgettext("this player", "Began") if match.moves else _("Begins")
    facts = Column(
        *map(Label, filter(None, _role(context, table, seat))),
        Label(began, QUIET) if seat == match.setup.starter else None,
        Space(),
        None if match.is_over or match.setup.terms.postal else _clock(table, seat),
        gap=0,
    )
    size = 104 if is_small else 168
    is_lit = seat == (match.winner if match.is_over else match.turn)
    card = Well(
        Row(ball(seat, 32), name, gap=10).high(36),
        Row(portrait.node(size), facts, gap=10).high(size).grow(),
        _foot(table, seat, state).high(52 if is_small and not state.honours else 70),
        gap=4,
    ).padded(10, 8, 10)
    return Stack(card, _Outline(seat) if is_lit else None).grow()


def _foot(table: Table, seat: int, state: CardState) -> Node:
    if state.remark:
        return Column(Space(), Paragraph(state.remark, QUIET, "centre"), Space(), gap=0)
    if state.speech:
        return Speech(state.speech)
    if table.match.is_over or seat != table.match.turn:
        return state.honours or Node()
    text = _("Your turn") if seat in table.local_humans else _("Thinking…")
    return Column(Drawing(_paint_turn, seat, text).grow()).padded(0, 8, 0)


def _clock(table: Table, seat: int) -> Node:
    """A clock that can run out is large. Any other counts up, for the score's tempo."""
    left = table.time_left(seat)
    if left is None:
        return Label(wording.clock(table.clock(seat)), QUIET)
    ink = CORAL if left < _SHORT_OF_TIME else WHITE if seat == table.match.turn else MIST
    return Label(wording.clock(math.ceil(left)), Style(ink, 4, bold=True))


def _role(context: Context, table: Table, seat: int) -> list[str]:
    """The short lines that tell how strong this player is."""
    player, match = table.seats[seat], table.match
    if player.is_program and player.rating is None:
        return [wording.rung_name(player.rung, short=True), wording.strength_name(player.opponent)]
    if player.is_program:
        return [_("Rating"), str(player.rating)]
    if seat not in table.local_humans:
        return [_("From afar")]
    if player.guest:
        return []
    record = context.saves.players.record(player.name)
    rating = str(record.rating.whole)
    if record.rating.is_provisional:  # It still jumps by hundreds, which would only alarm.
        rating = _("near {rating}").format(rating=round(record.rating.whole, -2))
    elif match.is_over and match.rated_points is not None:
        rating += f" ({record.history[-1] - record.history[-2]:+})"
    return [_("Rating"), rating]


class _Outline(Node):
    """Four thin strokes around a card, so that a change of turn repaints only those."""

    def __init__(self, seat: int) -> None:
        self._colour = SEAT_COLOURS[seat]

    def place(self, frame: Frame, rect: Rect) -> None:
        for edge in (rect.move_to(height=2), rect.move_to(width=2)):
            for place in (edge, edge.move_to(bottomright=rect.bottomright)):
                frame.draw(place, frames.fill, self._colour, bleed=1)


def _paint_turn(canvas: Canvas, rect: Rect, seat: int, text: str) -> None:
    frames.bevel(canvas, rect, _TURN_FINISHES[seat])
    style = Style(size=3, bold=True).tinted(INK)
    paint_text(canvas, rect.inflate(-20, 0), text.upper(), style, "centre")
