"""A cup between its games: the standings, and the two who are called or else the podium."""

import math
from functools import partial

from game.cup import wording
from game.cup.mode import Call, Evening
from game.cup.rules import progress
from game.cup.rules.cup import Format
from game.cup.screens.podium import SECONDS_A_STEP, podium
from game.cup.screens.roster import AttendanceScreen
from game.cup.screens.setup import SetupScreen
from game.cup.screens.standings import Standings
from game.cup.screens.table import CupActions
from game.i18n import _
from game.store.players import NO_NAME
from game.ui.context import Context
from game.ui.kit import Action, Banner, Button, Centred, Label, Node, Panel, Reply, Row, Stack, Well
from game.ui.paint.theme import MINT, QUIET, Style
from game.ui.platform.commands import Key
from game.ui.screen import Go, Push, Replace, Screen
from game.ui.screens.game.table import TableScreen
from game.ui.widgets.confetti import Confetti
from game.ui.widgets.dialogs import confirm_giving_up
from game.ui.widgets.pages import page
from game.ui.widgets.versus import Corner, versus
from game.wording.cast import short_name

_DEAF_SECONDS = 0.5  # so that the Enter which left a game starts no clock, and skips no podium
_CROWNED = 2 * SECONDS_A_STEP


class EveningScreen(Screen):
    home = "next"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert isinstance(context.session.mode, Evening)
        self.evening = context.session.mode
        self._refresh()

    def enter(self) -> None:
        self.focus = self.home

    def _refresh(self) -> None:
        evening, call = self.evening, self.evening.call
        self._cup, self._seconds = evening.cup, 0.0
        winners = progress.winners(self._cup)
        lit = call.pair if call else winners
        self._standings = Standings(self.context, self._cup, evening.named, lit)
        self._winners = [evening.named[it].name for it in winners]
        self._tie_break = wording.tie_break(self._cup)

    def update(self, dt: float) -> None:
        if self._cup is not self.evening.cup:
            self._refresh()
        before, self._seconds = self._seconds, self._seconds + dt
        crowned = _CROWNED * self.context.motion
        if self._winners and before <= crowned < self._seconds:
            self.context.audio.play("record")

    def back(self) -> Reply:
        return Go.TITLE

    def _go_on(self) -> Reply:
        evening, context = self.evening, self.context
        if self._seconds < _DEAF_SECONDS + _CROWNED * (context.motion and not evening.call):
            return None
        if evening.call is None:
            context.session.leave()
            seats = dict.fromkeys(evening.seats[it] for it in self._cup.present)
            return Replace(SetupScreen(context, [it for it in seats if it.name != NO_NAME]))
        if evening.can_play_again:
            evening.play_again()
        return Push(TableScreen(CupActions(context, evening)))

    def view(self) -> Node:
        call, seconds = self.evening.call, self._seconds if self.context.motion else math.inf
        side = self._call_panel(call, seconds) if call else self._podium_panel(seconds)
        standings = self._standings.panel().grow(4).high(240)
        note = wording.outlook(self._cup, self.evening.paused) if call else self._tie_break
        return page(self, _("Cup"), standings, side.grow(3).high(240), note=note)

    def _call_panel(self, call: Call, seconds: float) -> Node:
        is_on = self._cup.playing is not None

        def corner(seat: int) -> Corner:
            terms = [
                Label(wording.time_control(call.clocks[seat]), QUIET, "centre"),
                Label(_("begins") * (seat == 0), QUIET, "centre"),
                Label(_("with threat aid") * (seat == call.aided), Style(MINT), "centre"),
            ]
            face = self._standings.faces[call.pair[seat]]._replace(seat=seat)
            return Corner(face, short_name(call.seats[seat].name), terms[2:] if is_on else terms)

        text = _("End the cup now? The games that were finished decide the podium.")
        finish = partial(
            confirm_giving_up, self.context, _("Finish now"), text, self.evening.finish
        )
        attend = partial(AttendanceScreen, self.context, self.evening)
        actions = (
            Action("attendance", _("Who is here?"), lambda: Push(attend()), pad=Key.PAD_X),
            Action("finish", _("Finish now"), finish, pad=Key.PAD_Y),
        )
        is_knockout = self._cup.plan.format is Format.KNOCKOUT
        draw = Label(_("A draw goes to whoever moves second."), QUIET, "centre")
        detail = _("Go on with the game") if is_on else _("Start the clocks")
        return Panel(
            _("Game {number}").format(number=len(self._cup.games) + 1),
            Well(
                Centred(versus(corner(0), corner(1), _("VS"), seconds, 136)).grow(),
                draw if is_knockout else None,
            ).grow(),
            Banner(_("Take your seats"), detail, self._go_on, _("Enter")),
            Row(*map(Button, actions), gap=4).high(40),
        )

    def _podium_panel(self, seconds: float) -> Node:
        title = _("The podium")
        if self._winners and seconds >= _CROWNED:
            title = _("The cup goes to {names}").format(names=", ".join(self._winners))
        steps = podium(self._standings, [it.name for it in self.evening.named], seconds)
        again = Banner(_("Another cup"), _("With the same players"), self._go_on, _("Enter"))
        cheers = Confetti(seconds - _CROWNED, 0) if self._winners else None
        return Stack(Panel(title, steps, again), cheers)
