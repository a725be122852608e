"""The parts of the game screen's right panel: how the game stands, or how it ended."""

from game.engine.actions import Verb
from game.engine.score import best_line
from game.i18n import _
from game.play.table import Table
from game.ui.kit import Drawing, Fact, Label, Node, Row, Space, Well
from game.ui.paint import font, frames
from game.ui.paint.theme import AMBER, BOLD, GOLD, ICE, QUIET, SKY, STEEL, TEXT, Style
from game.wording import games as wording


def facts(table: Table) -> Node | None:
    """The series once it has begun, and whether the game counts."""
    match, cast = table.match, wording.cast_at(table)
    rows: list[Node] = []
    if (tally := match.tally).games and match.setup.tally.games:
        draws = ", " + _("{count} drawn").format(count=tally.draws) if tally.draws else ""
        wins = font.amber(str(tally.wins[0])), str(tally.wins[1])
        figures = ":".join(wins[::-1] if cast.you else wins)  # Each has its side's colour.
        rows.append(Fact(_("Series"), figures + draws, BOLD.tinted(SKY)))
    is_named = any(not table.seats[seat].guest for seat in table.local_humans)
    if match.assisted:
        rows.append(Label(_("Assisted"), Style(AMBER), "centre"))
    elif match.is_rated and is_named and not match.is_over:
        rows.append(Label(_("Rated game"), QUIET, "centre"))
    return Row(*rows, gap=16).padded(4).high(24) if rows else None


def result(table: Table) -> Node:
    match = table.named_match
    # One person's own win is golden. Between two, the winner's name has the winner's colour.
    is_golden = match.winner == (table.local_humans[0] if len(table.local_humans) == 1 else 0)
    headline = Label(_headline(table).upper(), Style(GOLD if is_golden else ICE, 4, True), "centre")
    how = Label(_how(table), TEXT, "centre")
    return Well(headline.announced(), how.announced(), gap=8).padded(8, 10)


def _headline(table: Table) -> str:
    match = table.named_match
    if match.winner is None:
        return _("Aborted") if match.is_aborted else _("Draw")
    if len(table.local_humans) == 1:
        return _("You win!") if match.winner in table.local_humans else _("You lose")
    return _("{name} wins!").format(name=wording.cast_at(table).label(match.winner))


def _how(table: Table) -> str:
    match = table.named_match
    if line := best_line(match):
        return wording.line_in_words(line)
    if match.ending and match.is_decided and table.local_humans == [match.ending.seat]:
        is_late = match.ending.verb is Verb.TIMEOUT
        return _("Your time has run out.") if is_late else _("You resigned.")
    return wording.outcome(match)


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
