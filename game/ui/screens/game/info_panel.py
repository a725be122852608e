"""The parts of the game screen's right panel: how the game stands, or how it ended."""

from collections.abc import Sequence

from pygame import Rect

from game.ai.ladder import LADDER
from game.engine import peg_name
from game.engine.actions import Seat
from game.engine.match import Match
from game.engine.score import best_line
from game.i18n import _, pgettext
from game.play.table import Table
from game.ui.kit import Drawing, Fact, Label, Node, Row, Space, Well
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import (
    AMBER,
    BLUE,
    BOLD,
    GOLD,
    ICE,
    INK,
    MINT,
    PANEL,
    SKY,
    SLATE,
    STEEL,
    TEXT,
    Style,
    mix,
)
from game.ui.widgets.move_list import MASK
from game.wording import games as wording


def facts(table: Table, *, masked: bool) -> Node:
    match = table.named_match
    rows: list[Node] = [Fact(_("Mode"), wording.mode_name(match))]
    if programs := [seat for seat in match.setup.seats if seat.is_program]:
        bar = Drawing(_paint_rungs, max(seat.rung for seat in programs)).high(25)
        rows += [Fact(_("Strength"), _strength(programs)), bar]
    rows.append(Fact(_("Began"), match.setup.seats[match.setup.starter].name))
    if len(match.humans) != 1:
        rows.append(Fact(_("Balls played"), str(len(match.moves))))
    if table.hint is not None:
        rows.append(Fact(_("Hint"), MASK if masked else peg_name(table.hint), Style(MINT)))
    if match.assisted:
        rows.append(Fact(_("Help used"), _("Assisted"), Style(AMBER)))
    elif match.humans and match.setup.terms.help:
        none = _("none, rated") if match.is_rated else pgettext("help used", "none")
        rows.append(Fact(_("Help used"), none))
    return Well(*rows)


def _strength(programs: Sequence[Seat]) -> str:
    """The sparring partner has a rating in place of a rung."""
    if len(programs) == 2:
        return wording.pairing_of(*(str(it.rating or it.rung) for it in programs))
    program = programs[0]
    if program.rating:
        return _("your level")
    rung = _("{rung} of {top}").format(rung=program.rung, top=len(LADDER))
    return ", ".join(filter(None, (wording.strength_name(program.opponent), rung)))


def _paint_rungs(canvas: Canvas, rect: Rect, rung: int) -> None:
    step = (rect.w + 3) / len(LADDER)
    for index in range(len(LADDER)):
        lit = index < rung
        finish = (BLUE, SKY, mix(BLUE, INK, 0.4), None) if lit else (PANEL, SLATE, PANEL, None)
        frames.bevel(canvas, (rect.x + index * step, rect.centery - 8, step - 3, 16), finish)


def result(table: Table) -> Node:
    match = table.named_match
    cheerful = match.winner in table.local_humans or (match.winner == 0 and not match.humans)
    headline = Label(_headline(table).upper(), Style(GOLD if cheerful else ICE, 4, True), "centre")
    return Well(headline, Label(_how(match), TEXT, "centre"), gap=8).padded(8, 10)


def _headline(table: Table) -> str:
    match = table.named_match
    if match.winner is None:
        return _("Aborted") if match.is_aborted else _("Draw")
    if len(table.local_humans) == 1:
        return _("You win!") if match.winner in table.local_humans else _("You lose")
    return _("{name} wins!").format(name=wording.short_name(match.setup.seats[match.winner].name))


def _how(match: Match) -> str:
    line = best_line(match)
    return wording.line_in_words(line) if line else wording.outcome(match)


def tally(parts: list[tuple[str, int]], counted: float) -> Node:
    """The parts of the score, of which so many have been counted up."""
    shown = [
        round(points * max(0, min(1, counted - n))) for n, (_label, points) in enumerate(parts)
    ]
    rows = (
        Fact(label, str(shown[n]), BOLD, dots=True) if n <= counted else Node()
        for n, (label, _points) in enumerate(parts)
    )
    total = Row(
        Label(_("Total").upper(), BOLD), Label(str(sum(shown)), Style(GOLD, 4, True), "right")
    )
    rule = Drawing(frames.fill, STEEL).high(2)
    return Well(
        *(row.high(22).grow() for row in rows), Space().high(6), rule, total.high(44).grow()
    ).grow()
