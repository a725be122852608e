"""The game screen in a duel."""

from collections.abc import Hashable, Sequence

from game.duel.status import Peer, Phase
from game.i18n import _
from game.play.modes.duel import Duel
from game.play.table import Table
from game.ui import font
from game.ui.commands import Key
from game.ui.context import Context
from game.ui.navigation import Act, Go, Push, Reply
from game.ui.scenes.conditions import ConditionsScene
from game.ui.scenes.dialogs import confirm, confirm_giving_up, tell
from game.ui.scenes.duel_waiting import Decision
from game.ui.scenes.table import TableScene
from game.ui.scenes.table_actions import TableActions
from game.ui.widgets.menu_bar import Item
from game.wording import duel as duel_wording
from game.wording import games as wording


class _DuelActions(TableActions):
    def __init__(self, context: Context, duel: Duel, table: Table) -> None:
        super().__init__(context, table)
        self._duel, self._table = duel, table

    @property
    def _is_closed(self) -> bool:
        return self._duel.status.phase is Phase.CLOSED

    def again_item(self) -> Item:
        duel = self._duel
        label = _("Accept rematch") if duel.status.peer_offers_rematch else _("Offer rematch")
        return Item("again", label, duel.play_again, "P", enabled=duel.can_play_again)

    def buttons(self) -> Sequence[Item]:
        plan, resign, end = self._duel_items()
        leave = Item("title", _("Leave for now"), self.leave, "Esc", Key.BACK)
        if self._is_closed or self._duel.status.pipes:
            leave = leave._replace(label=_("Title screen"))
        return (plan if self.table.can_resign else self.again_item()), resign, end, leave

    def _duel_items(self) -> tuple[Item, Item, Item]:
        running = self.table.can_resign
        ending = _("Abort") if running else _("End the duel")
        return (
            Item("plan", _("Conditional moves"), self._plan, "I", Key.PAD_Y, self._table.can_drop),
            Item("resign", _("Resign"), self._resign, enabled=running),
            Item("end", ending, self._end, enabled=not self._is_closed),
        )

    def game_items(self) -> Sequence[Item]:
        log = Item("log", _("Where is the log?"), self._show_log)
        if self._is_closed:
            return *self.review_items(), log
        lines = bool(self._duel.status.own_lines or self._duel.status.peer_lines)
        conditions = Item("lines", _("Open conditions"), self._show_lines, enabled=lines)
        return *self._duel_items(), conditions, log

    def next_step(self) -> tuple[str, str, Act] | None:
        duel = self._duel
        if duel.can_play_again:
            return self.again_item().label, _("The loser begins"), duel.play_again
        return super().next_step() if self._is_closed and self._table.match.moves else None

    def ask_first(self, deed: str, action: Act) -> Reply:
        if self._is_closed or not self._duel.status.pipes:
            return action()  # a folder duel stays open, whatever else is played
        return confirm(self.context, deed, _("Leaving ends a duel over pipes. Leave it?"), action)

    def leave(self) -> Reply:
        return self.ask_first(_("Title screen"), lambda: Go.TITLE)

    def quit(self) -> Reply:
        return (
            self.ask_first(_("Quit"), lambda: Go.QUIT)
            if self._duel.status.pipes
            else super().quit()
        )

    def _plan(self) -> Reply:
        return Push(ConditionsScene(self.context, self._table))

    def _resign(self) -> Reply:
        text = _("Give up this game? It counts as a loss in the series.")
        return confirm_giving_up(self.context, _("Resign"), text, self.table.resign)

    def _end(self) -> Reply:
        if self.table.can_resign:
            text = _("Abort this game and end the duel? The game counts for nobody.")
            return confirm_giving_up(self.context, _("Abort"), text, self._duel.end)
        text = _("Say goodbye? There will be no rematch.")
        return confirm(self.context, _("End the duel"), text, self._duel.end)

    def _show_lines(self) -> Reply:
        return tell(
            self.context, _("Open conditions"), duel_wording.open_conditions(self._duel.status)
        )

    def _show_log(self) -> Reply:
        text = _("All that happens in this duel is written to {file}").format(
            file=self._duel.status.log_path
        )
        return tell(self.context, _("Duel"), text)


class DuelScene(TableScene):
    def __init__(self, context: Context, duel: Duel, table: Table) -> None:
        super().__init__(context, table, _DuelActions(context, duel, table))
        self._duel, self._seat = duel, duel.seat
        self._balls = len(table.match.moves)

    def update(self, dt: float) -> Reply:
        if self._duel.table is not self.table:
            return Go.TABLE
        if self._balls != len(self.table.match.moves):
            self._balls = len(self.table.match.moves)
            self.context.window.call_for_attention()
        super().update(dt)
        return (
            Push(Decision(self.context, self._duel)) if self._duel.status.needs_decision else None
        )

    def look(self) -> Hashable:
        return (
            super().look(),
            self._duel.status.peer,
            self._duel.status.phase,
            duel_wording.status(self._duel.status),
        )

    def remarks(self) -> Sequence[str]:
        duel = self._duel
        absences = {Peer.AWAY: _("Away"), Peer.LEFT: _("Has left"), Peer.ABORTED: _("Has left")}
        remark = absences.get(duel.status.peer, "")
        if duel.status.peer_offers_rematch:
            remark = _("Another game?")
        elif duel.status.peer_lines and self.table.can_drop:
            remark = _("I left conditional moves.")
        own = _("No connection") if duel.status.problem else ""
        return (own, remark) if self._seat == 0 else (remark, own)

    def status(self) -> str:
        news = duel_wording.status(self._duel.status)
        if not news:
            return super().status()
        if self.table.match.is_decided:
            return f"{font.amber(wording.outcome(self.table.match))} {news}"
        return font.amber(news)

    def alarm(self) -> str:
        return (
            _("The shared folder is out of reach") if self._duel.status.problem else super().alarm()
        )
