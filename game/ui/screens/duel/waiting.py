"""Waiting in a shared folder for a second player."""

from game.duel.status import Phase
from game.i18n import _
from game.play.modes.duel import Duel
from game.ui.context import Context
from game.ui.kit import (
    Action,
    BigButton,
    Centred,
    Heading,
    Label,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    Space,
    TailLabel,
    Well,
)
from game.ui.paint.theme import AMBER, CORAL, QUIET, TEXT, Style
from game.ui.screen import FromTitle, Go, Push, Screen
from game.ui.widgets.balls import ball
from game.ui.widgets.dialogs import Question
from game.ui.widgets.pages import page
from game.wording import duel as wording


class Decision(Question):
    """Wait on, or abort. It goes away by itself when the other side answers after all."""

    def __init__(self, context: Context, duel: Duel) -> None:
        def abort() -> Reply:
            duel.end()
            return None if duel.table else Go.TITLE

        title = _("Faulty file") if duel.status.fault else _("No answer")
        answers = Action("wait", _("Wait on"), duel.wait_on), Action("abort", _("Abort"), abort)
        super().__init__(context, title, wording.question(duel.status), *answers)
        self._duel = duel

    def back(self) -> Reply:
        self._duel.wait_on()
        return Go.BACK

    def update(self, dt: float) -> Reply:
        return None if self._duel.status.needs_decision else Go.BACK


class DuelWaitingScreen(Screen):
    def __init__(self, context: Context, duel: Duel) -> None:
        super().__init__(context)
        self._duel = duel
        self.focus = "stop"

    def update(self, dt: float) -> Reply:
        if not self.in_view:
            return None
        if self._duel.table:
            self.context.audio.play("signed")
            self.context.window.call_for_attention()
            return Go.GAME
        return (
            Push(Decision(self.context, self._duel)) if self._duel.status.needs_decision else None
        )

    def back(self) -> Reply:
        return FromTitle("duel")

    def _withdraw(self) -> Reply:
        self._duel.end()
        return self.back()

    def view(self) -> Node:
        status, context = self._duel.status, self.context
        lit = (
            int(context.time * 1.5) % 4
            if context.motion and status.phase is not Phase.CLOSED
            else -1
        )
        balls = (ball(n % 2, 40, dimmed=n != lit, lift=10 * (n == lit)) for n in range(4))
        news = Paragraph(
            wording.status(status), Style(CORAL if status.problem else AMBER), "centre"
        )
        others = ", ".join(name for name, _invited in status.waiting[:8])
        ignored = "\n".join(_("Ignored: {fault}").format(fault=it) for it in status.ignored[:2])
        ways_out = [Action("stop", _("Stop waiting"), self.back)]
        if status.invited:
            leave = Action("stop", _("Leave for now"), self.back)
            ways_out = [leave, Action("withdraw", _("Withdraw it"), self._withdraw)]
        panel = Panel(
            _("Invitation") if status.invited else _("Waiting"),
            Well(Space(), Row(Node(), *balls, Node(), gap=16), news, Space(), gap=20).grow(),
            Heading(_("Shared folder")),
            TailLabel(str(status.folder)),
            Heading(_("Also waiting there")),
            Label(others or _("Nobody yet"), TEXT if others else QUIET),
            Paragraph(ignored, Style(CORAL)),
            Centred(Row(*map(BigButton, ways_out), gap=12).wide(320 * len(ways_out))),
            gap=12,
        )
        note = _("The other player chooses the same folder. A synced one may take a minute.")
        return page(self, _("Duel"), panel.grow(), note=note)
