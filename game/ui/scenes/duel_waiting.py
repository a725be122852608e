"""Waiting in a shared folder for a second player."""

from collections.abc import Hashable

from pygame import Rect

from game.duel.status import Phase
from game.i18n import _
from game.play.modes.duel import Duel
from game.ui.canvas import STAGE, Canvas
from game.ui.context import Context
from game.ui.navigation import Go, Push, Reply
from game.ui.scene import Scene
from game.ui.scenes.dialogs import Question
from game.ui.theme import AMBER, CORAL, QUIET, TEXT, Style
from game.ui.widgets import backdrop, footer, frames
from game.ui.widgets.buttons import BigButton
from game.ui.widgets.control import Control
from game.ui.widgets.text_entry import tail
from game.wording import duel as duel_wording

_X, _WIDTH = 200, 880


class Decision(Question):
    """Wait on, or abort. It goes away by itself when the other side answers after all."""

    def __init__(self, context: Context, duel: Duel) -> None:
        def abort() -> Reply:
            duel.end()
            return None if duel.table else Go.TITLE

        title = _("Faulty file") if duel.status.fault else _("No answer")
        answers = [("wait", _("Wait on"), duel.wait_on), ("abort", _("Abort"), abort)]
        super().__init__(context, title, duel_wording.question(duel.status), answers)
        self._duel = duel

    def back(self) -> Reply:
        self._duel.wait_on()
        return Go.BACK

    def update(self, dt: float) -> Reply:
        return None if self._duel.status.needs_decision else Go.BACK


class DuelWaitingScene(Scene):
    def __init__(self, context: Context, duel: Duel) -> None:
        super().__init__(context)
        self._duel = duel
        self.focus = "stop"

    def update(self, dt: float) -> Reply:
        if self._duel.table:
            self.context.audio.play("signed")
            self.context.window.call_for_attention()
            return Go.TABLE
        return (
            Push(Decision(self.context, self._duel)) if self._duel.status.needs_decision else None
        )

    def _lit_ball(self) -> int:
        waits = self.context.motion and self._duel.status.phase is not Phase.CLOSED
        return int(self.context.time * 1.5) % 4 if waits else -1

    def look(self) -> Hashable:
        duel = self._duel
        return (
            duel_wording.status(duel.status),
            tuple(duel.status.waiting),
            duel.status.ignored,
            self._lit_ball(),
        )

    def back(self) -> Reply:
        return Go.DUELS

    def controls(self) -> list[Control]:
        return [BigButton("stop", Rect(490, 590, 300, 48), _("Stop waiting"), self.back)]

    def paint(self, canvas: Canvas) -> None:
        duel = self._duel
        backdrop.marquee(canvas, _("Duel"))
        frames.panel(canvas, Rect(_X - 24, 108, _WIDTH + 48, 556), _("Waiting"))
        frames.well(canvas, (_X, 160, _WIDTH, 170))
        for index in range(4):
            lit = index == self._lit_ball()
            canvas.ball(
                index % 2, (STAGE.centerx - 84 + 56 * index, 208 - 10 * lit), 40, dimmed=not lit
            )
        style = Style(CORAL if duel.status.problem else AMBER)
        canvas.paragraph(
            duel_wording.status(duel.status), Rect(_X + 16, 252, _WIDTH - 32, 72), style, "centre"
        )
        frames.heading(canvas, _("Shared folder"), (_X, 350), _WIDTH)
        canvas.text(tail(canvas, str(duel.status.folder), _WIDTH), (_X, 378))
        frames.heading(canvas, _("Also waiting there"), (_X, 422), _WIDTH)
        others = ", ".join(duel.status.waiting[:8])
        canvas.text(others or _("Nobody yet"), (_X, 450), TEXT if others else QUIET, width=_WIDTH)
        ignored = "\n".join(
            _("Ignored: {fault}").format(fault=fault) for fault in duel.status.ignored[:2]
        )
        canvas.paragraph(ignored, Rect(_X, 490, _WIDTH, 96), Style(CORAL))
        footer.draw(
            canvas, _("The other player chooses the same folder. A synced one may take a minute.")
        )
