"""The right panel of the game screen: how the game stands, or how it ended."""

from pygame import Rect

from game.ai.ladder import LADDER
from game.engine import cell_name, peg_name
from game.engine.match import Match
from game.engine.score import best_line
from game.i18n import _
from game.play.table import Table
from game.ui.canvas import Canvas
from game.ui.theme import (
    AMBER,
    BLUE,
    BOLD,
    GOLD,
    ICE,
    INK,
    MINT,
    PANEL,
    QUIET,
    SKY,
    SLATE,
    STEEL,
    TEXT,
    Style,
    mix,
)
from game.ui.widgets import frames
from game.wording import games as wording

RIGHT_PANEL = Rect(916, 36, 348, 650)
X, WIDTH = 932, 316

_LEFT, _RIGHT = X + 14, X + WIDTH - 14


def button_place(index: int) -> Rect:
    """The four at the foot of the panel; negative indexes go on upwards."""
    return Rect(X, 500 + 43 * index, WIDTH, 40)


def fact(canvas: Canvas, y: int, label: str, value: str, style: Style = TEXT) -> None:
    end = canvas.text(label, (_LEFT, y), QUIET)
    canvas.text(value, (_RIGHT, y), style, "right", _RIGHT - end - 10)


def draw_running(canvas: Canvas, table: Table) -> None:
    match, clocks = table.match, (int(table.clock(0)), int(table.clock(1)))
    state = (match.setup, len(match.moves), match.assisted, table.hint, clocks)
    canvas.still("info", state, RIGHT_PANEL.inflate(8, 8), lambda: _paint_running(canvas, table))


def _paint_running(canvas: Canvas, table: Table) -> None:
    match = table.match
    frames.panel(canvas, RIGHT_PANEL, _("Game"))
    frames.well(canvas, (X, 84, WIDTH, 140))
    fact(canvas, 96, _("Mode"), wording.mode_name(match))
    programs = [seat for seat in match.setup.seats if seat.is_program]
    if programs:
        _strength(canvas, [seat.rung for seat in programs], programs[0].opponent)
    else:
        for seat in (0, 1):
            name = match.setup.seats[seat].name
            canvas.text(name, (_LEFT, 121 + 25 * seat), QUIET, width=210)
            canvas.text(wording.clock(table.clock(seat)), (_RIGHT, 121 + 25 * seat), TEXT, "right")
    if len(match.humans) == 1:
        fact(canvas, 173, _("Your time"), wording.clock(table.clock(match.humans[0])))
    else:
        fact(canvas, 173, _("Balls played"), str(len(match.moves)))
    if table.hint is not None:
        canvas.text(_("Hint: {peg}").format(peg=peg_name(table.hint)), (_LEFT, 198), Style(MINT))
    elif match.humans:
        canvas.text(_("Help used"), (_LEFT, 198), QUIET)
    if match.humans:
        used, style = (_("Assisted"), Style(AMBER)) if match.assisted else (_("none"), TEXT)
        canvas.text(used, (_RIGHT, 198), style, "right")
    frames.heading(canvas, _("Moves"), (X, 236), WIDTH)


def _strength(canvas: Canvas, rungs: list[int], opponent: str | None) -> None:
    if len(rungs) == 1:
        value = _("{rung} of {top}").format(rung=rungs[0], top=len(LADDER))
        value = ", ".join(filter(None, (wording.strength_name(opponent), value)))
    else:
        value = _("{one} against {other}").format(one=rungs[0], other=rungs[1])
    fact(canvas, 121, _("Strength"), value)
    step = (_RIGHT - _LEFT + 2) / len(LADDER)
    for index in range(len(LADDER)):
        lit = index < max(rungs)
        finish = (BLUE, SKY, mix(BLUE, INK, 0.4), None) if lit else (PANEL, SLATE, PANEL, None)
        frames.bevel(canvas, (_LEFT + index * step, 146, step - 3, 16), finish)


def draw_result(canvas: Canvas, table: Table, counted: float | None) -> None:
    """`counted` is how many parts of the score have been counted up; None if there is no score."""
    match = table.match
    frames.panel(canvas, RIGHT_PANEL, _("Result"))
    frames.well(canvas, (X, 84, WIDTH, 90))
    cheerful = match.winner in table.local_humans or (match.winner == 0 and not match.humans)
    style = Style(GOLD if cheerful else ICE, 4, bold=True)
    canvas.text(_headline(table).upper(), (X + WIDTH / 2, 98), style, "centre", WIDTH - 20)
    canvas.text(_how(match), (X + WIDTH / 2, 144), TEXT, "centre", WIDTH - 16)
    if counted is not None:
        _draw_score(canvas, wording.score_parts(match), counted)
    else:
        frames.heading(
            canvas, _("Moves, assisted") if match.assisted else _("Moves"), (X, 186), WIDTH
        )


def _headline(table: Table) -> str:
    match = table.match
    if match.winner is None:
        return _("Aborted") if match.is_aborted else _("Draw")
    if len(table.local_humans) == 1:
        return _("You win!") if match.winner in table.local_humans else _("You lose")
    return _("{name} wins!").format(name=wording.short_name(match.setup.seats[match.winner].name))


def _how(match: Match) -> str:
    if line := best_line(match):
        start, end = cell_name(line.cells[0]), cell_name(line.cells[3])
        return f"{_(wording.LINE_NAMES[line.kind])} {start}-{end}"
    return wording.outcome(match)


def _draw_score(canvas: Canvas, parts: list[tuple[str, int]], counted: float) -> None:
    frames.heading(canvas, _("Score"), (X, 186), WIDTH)
    frames.well(canvas, (X, 208, WIDTH, 210))
    total = 0
    for index, (label, points) in enumerate(parts[: int(counted) + 1]):
        shown, y = round(points * min(1, counted - index)), 222 + 27 * index
        total += shown
        end = canvas.text(label, (_LEFT, y), QUIET)
        canvas.text(str(shown), (_RIGHT, y), BOLD, "right")
        frames.leader(canvas, end + 6, _RIGHT - 8 - canvas.measure(str(shown), BOLD), y)
    canvas.fill(STEEL, (_LEFT, 358, _RIGHT - _LEFT, 2))
    end = canvas.text(_("Total").upper(), (_LEFT, 382), BOLD)
    canvas.text(str(total), (_RIGHT, 374), Style(GOLD, 4, True), "right", _RIGHT - end - 8)
