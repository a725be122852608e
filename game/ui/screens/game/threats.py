"""The threat map in a running game: its switch, and what it says on a player's card."""

from itertools import groupby

from pygame import Rect

from game.ai.threats import Countdown, Threat, threat_map
from game.engine import Board, Side, peg_name
from game.i18n import _, ngettext, pgettext
from game.play import fair_play
from game.play.table import Table
from game.ui.board.switches import threat_switch
from game.ui.board.threat_map import draw_safe, draw_threat
from game.ui.context import Context
from game.ui.kit import Action, Column, Drawing, Frame, Label, Node, Reply, Row
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import CORAL, MINT, QUIET, SEAT_COLOURS, Style
from game.ui.widgets.dialogs import with_help

_LINE, _ICON = 22, 24


class ThreatMapSwitch:
    """It is help for whoever plays, and holds for this game alone. Watching programs, it is on."""

    def __init__(self, context: Context, table: Table) -> None:
        self._context, self._table = context, table
        self._allowed_on = table.match.board
        self._is_on = not table.match.humans

    @property
    def _is_offered(self) -> bool:
        return self._table.match.setup.terms.help and not self._table.match.is_over

    @property
    def is_on(self) -> bool:
        return self._is_on and self._is_offered

    def update(self) -> None:
        """It goes off in a position that another open game has, for which nobody has asked."""
        match = self._table.match
        if self.is_on and match.humans and match.board != self._allowed_on:
            self._allowed_on = match.board
            self._is_on = not fair_play.help_at_table(self._context.session).games

    def action(self) -> Action:
        label = _("Hide threat map") if self.is_on else _("Show threat map")
        enabled = self._is_offered and not self._table.is_hidden
        return Action("threats", label, self._toggle, "T", enabled=enabled)

    def node(self) -> Node | None:
        return threat_switch(self.action(), is_on=self.is_on) if self._is_offered else None

    def _toggle(self) -> Reply:
        if self._is_on or not self._table.match.humans:
            self._is_on = not self._is_on
            return None
        help_ = fair_play.help_at_table(self._context.session)
        return with_help(self._context, _("Threat map"), help_, self._switch_on)

    def _switch_on(self) -> None:
        if self._is_offered and not self._table.match.assisted:
            self._table.note_study()
        self._is_on, self._allowed_on = True, self._table.match.board


def threat_summary(board: Board, side: Side, seat: int, balls_left: Node) -> Node:
    """Two lines: where the side would have four, and what follows from that."""
    threats, countdown = threat_map(board)
    own = [threat for threat in threats if threat.side is side]
    sign = Drawing(_paint_sign, seat, any(it.playable for it in own), bleed=14).wide(_ICON)
    cells = _Names(_names(own), Style(SEAT_COLOURS[seat])) if own else Label(_("No threat"), QUIET)
    outlook = _count(countdown, side) if countdown else _outlook(own)
    return Column(Row(sign, cells, balls_left, gap=4).high(_LINE), outlook.high(_LINE), gap=0)


def _names(threats: list[Threat]) -> list[str]:
    """Peg by peg, the most pressing first: b2/3, or c1/2+3."""
    by_peg = sorted(threats, key=lambda it: (it.cell % 16, it.cell))
    pegs = [list(on_peg) for _peg, on_peg in groupby(by_peg, lambda it: it.cell % 16)]
    pegs.sort(key=lambda it: (not it[0].playable, not it[-1].stacked, it[0].cell))
    return [
        f"{peg_name(on_peg[0].cell % 16)}/{'+'.join(str(it.cell // 16 + 1) for it in on_peg)}"
        for on_peg in pegs
    ]


def _outlook(threats: list[Threat]) -> Node:
    playable = [peg_name(it.cell % 16) for it in threats if it.playable]
    stacked = [peg_name(it.cell % 16) for it in threats if it.stacked]
    if playable:
        label = Label(_("Can win on {peg}").format(peg=playable[0]), Style(CORAL))
    elif stacked:
        label = Label(_("Stacked on {peg}").format(peg=stacked[0]))
    else:
        label = Label(_("Not playable yet") if threats else "", QUIET)
    return Row(Node().wide(_ICON), label, gap=4)


def _count(countdown: Countdown, side: Side) -> Node:
    left = countdown.moves_left
    # Translators: the moves that either side can make without handing the other a four.
    count = ngettext("{count} safe move", "{count} safe moves", left).format(count=left)
    if countdown.runs_out is None:
        verdict = Label(pgettext("how the safe moves end", "draw"), QUIET, "right")
    elif countdown.runs_out is side:
        verdict = Label(pgettext("how the safe moves end", "runs out"), Style(CORAL), "right")
    else:
        verdict = Label(pgettext("how the safe moves end", "holds out"), Style(MINT), "right")
    return Row(Drawing(_paint_safe).wide(_ICON), Label(count).grow(7), verdict.grow(5), gap=4)


def _paint_sign(canvas: Canvas, rect: Rect, seat: int, playable: bool) -> None:
    draw_threat(canvas, rect.center, _ICON, [seat], playable)


def _paint_safe(canvas: Canvas, rect: Rect) -> None:
    draw_safe(canvas, rect.center, 4)


class _Names(Node):
    """As many as fit."""

    def __init__(self, names: list[str], style: Style) -> None:
        self._names, self._style = names, style

    def place(self, frame: Frame, rect: Rect) -> None:
        for shown in range(len(self._names), 0, -1):
            text = " ".join(self._names[:shown]) + " …" * (shown < len(self._names))
            if frame.canvas.measure(text, self._style) <= rect.w:
                break
        Label(text, self._style).place(frame, rect)
