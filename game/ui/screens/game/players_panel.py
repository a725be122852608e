"""The left panel of the game screen: both players, and the series."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.engine.match import Match
from game.i18n import _, pgettext
from game.play.table import Table
from game.ui.context import Context
from game.ui.kit import (
    Centred,
    Column,
    Drawing,
    Frame,
    Heading,
    Label,
    Node,
    Panel,
    Row,
    Space,
    Stack,
    Well,
)
from game.ui.kit.text import paint_text
from game.ui.paint import frames, sprites
from game.ui.paint.canvas import Canvas
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import (
    AMBER,
    BLUE,
    BOLD,
    CORAL,
    INK,
    MIST,
    PANEL,
    QUIET,
    RUST,
    SEAT_COLOURS,
    SEAT_RAMPS,
    SKY,
    STEEL,
    TEXT,
    WHITE,
    Style,
)
from game.ui.screens.game.threats import threat_summary
from game.ui.widgets.balls import ball
from game.ui.widgets.people import face_of
from game.ui.widgets.portraits import Portrait
from game.wording import games as wording

_SHORT_OF_TIME = 20  # seconds
_TURN_FINISHES = (frames.HOT, (SKY, WHITE, BLUE, INK))


def players_panel(
    context: Context,
    table: Table,
    remarks: Sequence[str],
    moods: Sequence[Mood],
    *,
    threats: bool = False,
) -> Node:
    """A seat's remark replaces what its card would say. The threat map replaces its small balls."""
    cards = (_card(context, table, seat, remarks[seat], moods[seat], threats) for seat in (0, 1))
    return Panel(_("Players"), *cards, Heading(_("Series")), _series(table.named_match))


def _card(
    context: Context, table: Table, seat: int, remark: str, mood: Mood, threats: bool
) -> Node:
    match, player = table.match, table.seats[seat]
    identity = Column(
        Label(player.name.upper(), Style(SEAT_RAMPS[seat], 3, bold=True)).grow(3),
        Label(_role(context, table, seat)).grow(2),
        (
            _order(match, seat)
            if match.is_over or match.setup.terms.postal
            else _clock(table, seat)
        ).grow(3),
        gap=0,
    )
    portrait = Portrait(face_of(context, player, seat), seat, mood, has_ball=True).node(104)
    is_lit = seat == (match.winner if match.is_over else match.turn)
    text = remark or _saying(table, seat, is_lit)
    is_quip = match.is_over and player.is_program
    card = Well(
        Row(portrait, identity, gap=10).high(104).grow(),
        _supply(match, seat, threats).grow(),
        Drawing(_paint_banner, seat, text, match.is_over, is_quip).high(38)
        if is_lit
        else Drawing(_paint_bubble, text).high(38),
        gap=6,
    ).padded(10, 12, 10)
    return Stack(card, _Outline(seat) if is_lit else None).grow()


def _order(match: Match, seat: int) -> Node:
    return Label(_("First to move") if seat == match.setup.starter else _("Second to move"), QUIET)


def _clock(table: Table, seat: int) -> Node:
    """Large if it can run out. Otherwise it counts up, for the score's tempo."""
    left = table.time_left(seat)
    if left is None:
        return Label(_("Time {time}").format(time=wording.clock(table.clock(seat))), QUIET)
    ink = CORAL if left < _SHORT_OF_TIME else WHITE if seat == table.match.turn else MIST
    return Label(wording.clock(math.ceil(left)), Style(ink, 4, bold=True))


def _role(context: Context, table: Table, seat: int) -> str:
    player, match = table.seats[seat], table.match
    if player.is_program:
        return wording.rung_name(player.rung) if player.rating is None else _rated(player.rating)
    if seat not in table.local_humans:
        return _("Plays from afar")
    if player.guest:
        return _("Guest")
    record = context.saves.results.record(player.name)
    if record.rating.is_provisional:  # it still jumps by hundreds, which would only alarm
        return _("Rating near {rating}").format(rating=round(record.rating.whole, -2))
    if match.is_over and match.rated_points is not None:
        return f"{record.rating.whole} ({record.history[-1] - record.history[-2]:+})"
    return _rated(record.rating.whole)


def _rated(rating: object) -> str:
    return _("Rating {rating}").format(rating=rating)


def _saying(table: Table, seat: int, is_lit: bool) -> str:
    match = table.match
    if is_lit and not match.is_over:
        return _("Your turn") if seat in table.local_humans else _("Thinking…")
    if match.is_over and match.winner is None:
        return _("Aborted") if match.is_aborted else _("A draw. Well fought!")
    return _("Winner") if is_lit else _("Next time!") if match.is_over else _("Waiting")


class _Outline(Node):
    """Four thin strokes, so that a change of turn repaints only those."""

    def __init__(self, seat: int) -> None:
        self._colour = SKY if seat else AMBER

    def place(self, frame: Frame, rect: Rect) -> None:
        for edge in (rect.move_to(height=2), rect.move_to(width=2)):
            frame.draw(edge, frames.fill, self._colour, bleed=1)
            frame.draw(
                edge.move_to(bottomright=rect.bottomright), frames.fill, self._colour, bleed=1
            )


def _supply(match: Match, seat: int, threats: bool) -> Node:
    left = 32 - match.board.balls(match.side_of(seat)).bit_count()
    # Translators: under the number of balls that a player has not dropped yet.
    label = Label(pgettext("balls", "left"), QUIET, "right")
    if threats:
        balls = Row(ball(seat, 14), Label(str(left), BOLD, "right"), gap=2).wide(48)
        return Centred(threat_summary(match.board, match.side_of(seat), seat, balls)).high(44)
    count = Column(
        Space(), Label(str(left), BOLD, "right").high(19), label.high(19), Space(), gap=0
    )
    return Row(Drawing(_paint_supply, seat, left), count.wide(56), gap=0).high(40)


def _paint_supply(canvas: Canvas, rect: Rect, seat: int, left: int) -> None:
    step = (rect.w - 4) / 16
    places = [(rect.x + 8 + n % 16 * step, rect.centery - 8 + n // 16 * 16) for n in range(32)]
    canvas.scatter(canvas.ball_sprite(seat, 14), places[:left])
    canvas.scatter(sprites.dot(PANEL, canvas.pixels(8)), places[left:])


def _paint_banner(canvas: Canvas, rect: Rect, seat: int, text: str, won: bool, plain: bool) -> None:
    frames.bevel(canvas, rect, _TURN_FINISHES[seat])
    words, style = (text, TEXT) if plain else (text.upper(), BOLD)
    paint_text(canvas, rect.inflate(-52, 0), words, style.tinted(INK), "centre")
    trim = Style((RUST, BLUE)[seat], shadow=False)
    paint_text(canvas, rect.inflate(-18, 0), "★" if won else "▶", trim)
    paint_text(canvas, rect.inflate(-18, 0), "★" if won else "◀", trim, "right")


def _paint_bubble(canvas: Canvas, rect: Rect, text: str) -> None:
    bubble = Rect(rect.x + 2, rect.y + 6, rect.w - 4, rect.h - 6)
    canvas.fill(PANEL, bubble)
    canvas.polygon(PANEL, [(rect.x + 46, bubble.y), (rect.x + 52, rect.y), (rect.x + 58, bubble.y)])
    paint_text(canvas, bubble.inflate(-12, 0), text, Style(SKY), "centre")


def _series(match: Match) -> Node:
    tally, seats = match.tally, match.setup.seats
    if tally.draws:
        note = _("{count} drawn").format(count=tally.draws)
    else:
        note = _("Game {number}").format(number=match.setup.tally.games + 1)
    amber, blue = (
        Column(ball(n, 32).high(48), Label(seats[n].name, Style(SEAT_COLOURS[n]), "centre"), gap=2)
        for n in (0, 1)
    )
    wins = [Label(str(tally.wins[n]), Style(SEAT_RAMPS[n], 5, True), "centre") for n in (0, 1)]
    colon = Label(":", Style(STEEL, 4, bold=True), "centre").wide(16)
    middle = Column(
        Row(wins[0], colon, wins[1], gap=0).high(48), Label(note, QUIET, "centre"), gap=2
    )
    return Well(Row(amber.grow(9), middle.grow(10), blue.grow(9), gap=2)).padded(4, 8)
