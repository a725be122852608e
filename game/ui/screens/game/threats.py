"""The threat map, which is a game's one standing aid: its switch, and what it says in words."""

from collections.abc import Container

from game.ai.threats import threat_map, warnings
from game.engine import peg_name
from game.engine.geometry import cells_of
from game.i18n import _, ngettext
from game.play import fair_play
from game.play.table import Table
from game.ui.board.picture import Mark
from game.ui.board.switches import threat_switch
from game.ui.context import Context
from game.ui.kit import Action, Node, Reply
from game.ui.paint import font
from game.ui.paint.theme import CORAL
from game.ui.widgets.dialogs import with_help
from game.wording.games import cast_at


class ThreatMapSwitch:
    """The map is on for one game when asked for, and in every game of a player who chose that.

    It counts as help for whoever plays. Between two programs it is free, and starts switched on.
    """

    def __init__(self, context: Context, table: Table, fixed: Container[int] | None = None) -> None:
        """With `fixed`, exactly the people in those seats have the map, and there is no switch."""
        self._context, self._table, self._fixed = context, table, fixed
        self._allowed_on = table.match.board
        self._is_asked_for = not table.match.humans

    @property
    def _is_offered(self) -> bool:
        match = self._table.match
        return match.setup.terms.help and not match.is_over and self._fixed is None

    @property
    def is_on(self) -> bool:
        if self._fixed is not None:
            return self._table.viewer in self._fixed and not self._table.match.is_over
        return self._is_offered and (self._is_asked_for or self._table.shows_warnings)

    def update(self) -> None:
        """Switch it off in a position that another open game has, since that would help there."""
        match = self._table.match
        if self._is_asked_for and self.is_on and match.humans and match.board != self._allowed_on:
            self._allowed_on = match.board
            self._is_asked_for = not fair_play.help_at_table(self._context.session).games

    def action(self) -> Action:
        label = _("Hide threat map") if self.is_on else _("Show threat map")
        enabled = self._is_offered and not self._table.is_hidden
        return Action("threats", label, self._toggle, "T", enabled=enabled)

    def node(self) -> Node | None:
        return threat_switch(self.action(), is_on=self.is_on) if self._is_offered else None

    def _toggle(self) -> Reply:
        if self._table.shows_warnings:
            self._table.set_warnings(self._table.viewer, False)
            self._is_asked_for = False
        elif self._is_asked_for or not self._table.match.humans:
            self._is_asked_for = not self._is_asked_for
        else:
            help_ = fair_play.help_at_table(self._context.session)
            return with_help(self._context, _("Threat map"), help_, self._switch_on)
        return None

    def _switch_on(self) -> None:
        if self._is_offered and not self._table.match.assisted:
            self._table.note_study()
        self._is_asked_for, self._allowed_on = True, self._table.match.board

    def marks(self) -> tuple[Mark, ...]:
        """A cross on each cell where the person to move would hand over a win."""
        is_shown = self.is_on and self._table.is_human_to_move
        cells = warnings(self._table.match.board).handovers if is_shown else 0
        return tuple(Mark(cell, CORAL, "×") for cell in cells_of(cells))

    def advice(self, peg: int | None) -> str:
        """The most pressing thing that the map shows to the person who is pointing at `peg`."""
        if not self.is_on:
            return ""
        match, cast = self._table.match, cast_at(self._table)
        wins, blocks, handovers = warnings(match.board)
        other = cast.label(1 - match.turn)
        for cells, text in (
            (wins, _("You can win on {peg}.")),
            (blocks, _("{name} threatens to win on {peg}.")),
            (handovers, _("A ball on {peg} lets {name} win on top of it.")),
        ):
            pegs = [cell % 16 for cell in cells_of(cells) if cells != handovers or cell % 16 == peg]
            if pegs:
                return text.format(peg=font.mint(", ".join(map(peg_name, pegs))), name=other)
        if (countdown := threat_map(match.board).countdown) is None:
            return ""
        left = countdown.moves_left
        # Translators: the moves that either side can make without handing the other a four.
        count = ngettext("{count} safe move", "{count} safe moves", left).format(count=left)
        if countdown.runs_out is None:
            return _("{moves}, and then a draw.").format(moves=count)
        sentences = _("{moves}: you run out first."), _("{moves}: {name} runs out first.")
        return cast.say(match.seat_of(countdown.runs_out), *sentences, moves=count)
