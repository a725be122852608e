"""A new cup: who plays, and for how long."""

from collections.abc import Sequence

from game.cup import saved, wording
from game.cup.mode import Evening
from game.cup.rules import planning
from game.cup.rules.cup import MIN_ENTRANTS, Cup, Entrant, Format, Handicap, Plan
from game.cup.screens.roster import Roster, check_room
from game.engine.actions import Seat
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import (
    Action,
    BigButton,
    Button,
    Node,
    Panel,
    Paragraph,
    Reply,
    Space,
    Stepper,
    Well,
)
from game.ui.paint.theme import CORAL, ICE, MINT, QUIET, Style
from game.ui.screen import Go, Screen
from game.ui.screens import routes
from game.ui.widgets.gauges import figure
from game.ui.widgets.pages import page
from game.ui.widgets.trophy import trophy

_MINUTES = (20, 30, 45, 60, 75, 90, 120, 150, 180, 240)


def open_cup(context: Context) -> Screen:
    """The cup that is running, or else the way to a new one."""
    if evening := Evening.reopen(context.session):
        context.session.start(evening)
    return routes.mode_screen(context) or SetupScreen(context)


class SetupScreen(Screen):
    tune = "title"

    def __init__(self, context: Context, picked: Sequence[Seat] = ()) -> None:
        super().__init__(context)
        self._picked = list(picked) or [Seat(name) for name in context.saves.players.chosen if name]
        self._roster = Roster(context, self._picked)
        self._minutes, self._handicap = 60, Handicap.NONE
        self._format: Format | None = None  # until one is chosen, the one that fits is proposed
        self._last = saved.latest_cup(context.saves, is_over=True)
        self.focus = "start" if picked else "new"

    @property
    def _plan(self) -> Plan:
        count = max(MIN_ENTRANTS, len(self._picked))
        return planning.propose(count, self._minutes, self._format, self._handicap)

    def _toggle(self, seat: Seat) -> None:
        if seat in self._picked:
            self._picked.remove(seat)
        else:
            check_room(len(self._picked))
            self._picked.append(seat)

    def _step_minutes(self, by: int) -> None:
        self._minutes = _MINUTES[(_MINUTES.index(self._minutes) + by) % len(_MINUTES)]

    def _step_format(self, _by: int) -> None:
        self._format = next(it for it in Format if it is not self._plan.format)

    def _step_handicap(self, by: int) -> None:
        choices = list(Handicap)
        self._handicap = choices[(choices.index(self._handicap) + by) % len(choices)]

    def _start(self) -> Reply:
        session = self.context.session
        session.start(Evening.begin(session, self._plan, self._picked))
        return Go.GAME

    def _show_last(self) -> Reply:
        assert self._last
        self.context.session.start(Evening(self.context.session, *self._last))
        return Go.GAME

    def view(self) -> Node:
        plan, is_enough = self._plan, len(self._picked) >= MIN_ENTRANTS
        evening = Panel(
            _("The evening"),
            Stepper("minutes", "", wording.minutes(self._minutes), self._step_minutes),
            Stepper("format", "", wording.format_name(plan), self._step_format),
            Stepper("handicap", "", _(wording.HANDICAPS[plan.handicap]), self._step_handicap),
            Well(Space(), *self._proposal(plan, is_enough), Space(), gap=6).grow(),
            BigButton(Action("start", _("Start"), self._start, enabled=is_enough)),
        )
        last = [Button(Action("last", _("The last podium"), self._show_last))] if self._last else []
        roster = self._roster.panel(self._picked, self._toggle, *last)
        note = _(wording.HANDICAP_NOTES[plan.handicap])
        return page(self, _("Cup"), roster.grow(5), evening.grow(3).high(200), note=note)

    def _proposal(self, plan: Plan, is_enough: bool) -> list[Node]:
        art = trophy(96).wide(0)
        if not is_enough:
            text = _("Pick three or more: people, programs or both.")
            return [art, Paragraph(text, QUIET, "centre")]
        cup = Cup(plan)
        for seat in self._picked:
            cup = cup.joined_by(Entrant(repr(seat), 0))
        clocks = _("{clock} each").format(clock=wording.time_control(plan.clock))
        style = Style(CORAL if planning.overrun(cup) else MINT)
        return [
            art,
            figure(clocks, ICE, 3).high(36),
            Paragraph(wording.outlook(cup), style, "centre"),
        ]
