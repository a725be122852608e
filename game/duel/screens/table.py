"""The game screen's actions and news in a duel."""

from collections.abc import Sequence
from functools import partial

from game.duel import wording
from game.duel.mode import Duel
from game.duel.screens.message import MessageDialog
from game.duel.screens.waiting import Decision, DuelWaitingScreen
from game.duel.status import State
from game.engine.names import excerpt
from game.i18n import _
from game.play.table import Table
from game.ui.context import Context
from game.ui.kit import Act, Action, Reply
from game.ui.paint import font
from game.ui.platform.commands import Key
from game.ui.screen import Go, Push, Screen
from game.ui.screens.game.actions import Step, TableActions
from game.ui.screens.game.table import TableScreen
from game.ui.widgets.dialogs import confirm, confirm_giving_up, tell
from game.wording.games import outcome


def duel_screen(context: Context) -> Screen:
    duel = context.session.mode
    assert isinstance(duel, Duel)
    if duel.table is None:
        return DuelWaitingScreen(context, duel)
    return TableScreen(DuelActions(context, duel, duel.table))


class DuelActions(TableActions):
    def __init__(self, context: Context, duel: Duel, table: Table) -> None:
        super().__init__(context, table)
        self._duel, self._balls = duel, len(table.match.moves)
        self._status = duel.status

    @property
    def _is_closed(self) -> bool:
        return self._status.state.is_closed

    def update(self) -> Reply:
        before, self._status = self._status, self._duel.status
        if self._duel.table is not self.table:
            return Go.GAME
        has_written = self._status.peer.text not in ("", before.peer.text)
        if has_written or self._balls != len(self.table.match.moves):
            self._balls = len(self.table.match.moves)
            self.context.window.call_for_attention()
        return Push(Decision(self.context, self._duel)) if self._status.needs_decision else None

    def news(self) -> str:
        news, match, peer = wording.status(self._status), self.table.match, self._status.peer
        if peer.text:
            said = wording.said(peer.name, excerpt(peer.text, 60))
            is_plain_wait = self._status.state is State.PEER_TURN and not peer.is_away
            news = said if is_plain_wait and not self.alarm() else f"{news} {said}".strip()
        if news and match.is_decided:
            return f"{font.amber(outcome(match))} {news}"
        return news and font.amber(news)

    def alarm(self) -> str:
        if self._status.trouble.problem:
            return _("Trouble with the shared folder")
        return _("Saving is slow") if self._status.trouble.is_saving_slow else super().alarm()

    def remarks(self) -> Sequence[str]:
        status, remark = self._status, ""
        if status.state in (State.PEER_LEFT, State.PEER_ABORTED):
            remark = _("Has left")
        elif status.state is State.REMATCH_REQUESTED:
            remark = _("Wants a rematch")
        elif status.peer.lines and self.table.can_drop:
            remark = _("Has conditional moves")
        elif status.peer.is_away and not status.peer.text:  # Their words may say for how long.
            remark = _("Away")
        return self._by_seat(_("No connection") if status.trouble.problem else "", remark)

    def messages(self) -> Sequence[str]:
        own = "" if self.table.can_drop else self._status.own.text
        return self._by_seat(own, self._status.peer.text)

    def _by_seat(self, own: str, peer: str) -> tuple[str, str]:
        return (peer, own) if self._duel.seat else (own, peer)

    def buttons(self) -> Sequence[Action]:
        stays_open = self._status.has_undelivered or not (
            self._is_closed or self._duel.connection.uses_pipes
        )
        label = _("Leave for now") if stays_open else _("Title screen")
        leave = Action("title", label, self.leave, "Esc", Key.BACK)
        if self.table.match.is_over:
            return self.play_again(), self._message(), self._end(), leave
        return self.plan(), self._message(), self.resign(), self._end(), leave

    def game_menu(self) -> Sequence[Action]:
        status, context = self._status, self.context
        where = _("All that happens in this duel is written to {file}").format(
            file=self._duel.connection.log_path
        )
        log = Action("log", _("Where is the log?"), partial(tell, context, _("Duel"), where))
        copy = partial(context.window.copy, self._duel.link)
        # The guest needs a fresh link if the host has moved and no relay helps.
        more = (log, Action("link", _("Copy the link"), copy)) if self._duel.link else (log,)
        if self.table.match.is_over:
            return *self.reviews(), self._message(), self._end(), *more
        title, lines = _("Open conditions"), wording.open_conditions(status)
        conditions = Action(
            "lines", title, partial(tell, context, title, lines), enabled=bool(lines)
        )
        return self.plan(), self._message(), self.resign(), self._end(), conditions, *more

    def next_step(self) -> Step | None:
        if self._status.state is State.REMATCH_REQUESTED:
            return _("Accept rematch"), _("The loser begins"), self._duel.play_again
        return super().next_step() if self.table.match.moves else None

    def play_again(self) -> Action:
        label = (
            _("Accept rematch")
            if self._status.state is State.REMATCH_REQUESTED
            else _("Offer rematch")
        )
        return Action("again", label, self._duel.play_again, "P", enabled=self._duel.can_play_again)

    def _message(self) -> Action:
        def write() -> Reply:
            return Push(MessageDialog(self.context, self._duel))

        can_open = self._duel.can_chat or bool(self._duel.chat_lines)
        return Action("message", _("Message"), write, "K", Key.PAD_X, can_open)

    def _end(self) -> Action:
        deed = _("End the duel") if self.table.match.is_over else _("Abort")
        can_end = not self._is_closed or self._status.has_undelivered
        return Action("end", deed, partial(self._ask_to_end, deed), enabled=can_end)

    def _ask_to_end(self, deed: str) -> Reply:
        context, duel = self.context, self._duel
        if self._is_closed:
            text = _("Stop trying? Then {name} never learns how the duel ended.")
            text = text.format(name=self._status.peer.name)
            return confirm(context, deed, text, duel.connection.abandon)
        if self.table.match.is_over:
            return confirm(context, deed, _("Say goodbye? There will be no rematch."), duel.end)
        text = (
            _("Abort this game and end the duel? By now that counts as a loss in your rating.")
            if duel.abort_is_loss
            else _("Abort this game and end the duel? The game counts for nobody.")
        )
        return confirm_giving_up(context, deed, text, duel.end)

    def ask_first(self, deed: str, question: str, action: Act) -> Reply:
        return self._ask_about_pipes(deed, action)

    def _ask_about_pipes(self, deed: str, action: Act) -> Reply:
        if self._is_closed or not self._duel.connection.uses_pipes:
            return action()  # Any other duel stays open, whatever else is played.
        return confirm(self.context, deed, _("Leaving ends a duel over pipes. Leave it?"), action)

    def leave(self) -> Reply:
        return self._ask_about_pipes(_("Title screen"), lambda: Go.TITLE)

    def quit(self) -> Reply:
        if self._duel.connection.uses_pipes:
            return self._ask_about_pipes(_("Quit"), lambda: Go.QUIT)
        return super().quit()
