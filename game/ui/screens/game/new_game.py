"""The New game dialog."""

from functools import partial

from game.ai.ladder import LADDER, Opponent, known_opponent
from game.engine.actions import Seat
from game.engine.names import clean_name
from game.i18n import _
from game.play.saves import default_name
from game.storage.settings import Lineup
from game.ui.context import Context
from game.ui.kit import Action, Choice, Column, Label, Node, Reply, Row, Switch, Typed, Well
from game.ui.paint.theme import BOLD, QUIET, SEAT_RAMPS, Style
from game.ui.screen import Cover, Go, Screen
from game.ui.widgets.balls import ball
from game.ui.widgets.dialogs import confirm_giving_up, dialog
from game.ui.widgets.portraits import Portrait, PortraitButton
from game.ui.widgets.spelling import name_field
from game.wording import games as wording


def against_computer(context: Context) -> Screen:
    return NewGameScreen(context, Lineup.HUMAN_PROGRAM)


def two_players(context: Context) -> Screen:
    return NewGameScreen(context, Lineup.HUMAN_HUMAN)


class NewGameScreen(Screen):
    cover = Cover.DIMS

    def __init__(
        self,
        context: Context,
        lineup: Lineup | None = None,
        against: str = "",
        *,
        has_asked: bool = False,
    ) -> None:
        """`has_asked` says that the player has agreed to give up the running game."""
        super().__init__(context)
        settings = context.settings
        self._lineup, self._has_asked = lineup or settings.mode, has_asked
        self._names = [Typed(name, context.window.paste) for name in settings.names]
        chosen = (settings.opponents[0], against or settings.opponents[1])
        self._opponents = [known_opponent(opponent).id for opponent in chosen]
        self._warnings = [context.saves.profile(seat).warnings for seat in (0, 1)]
        self.focus = "start"

    def _is_program(self, seat: int) -> bool:
        return self._lineup is Lineup.PROGRAM_PROGRAM or (
            seat == 1 and self._lineup is Lineup.HUMAN_PROGRAM
        )

    def view(self) -> Node:
        lineups = (
            Choice(
                Action(it, _(label), partial(setattr, self, "_lineup", it)),
                chosen=it is self._lineup,
            )
            for it, label in wording.MODE_NAMES.items()
        )
        cards = (self._program(s) if self._is_program(s) else self._person(s) for s in (0, 1))
        buttons = Action("start", _("Start"), self._ask), Action("cancel", _("Cancel"), self.back)
        return dialog(_("New game"), Row(*lineups).high(44), *cards, buttons=buttons, width=940)

    def _person(self, seat: int) -> Node:
        two = self._lineup is Lineup.HUMAN_HUMAN
        whose = (_("Amber"), _("Blue"))[seat] if two else _("Your name")
        toggle = partial(self._warnings.__setitem__, seat, not self._warnings[seat])
        warnings = Action(f"warnings{seat}", _("Warnings (count as help)"), toggle)
        form = Column(
            Row(
                ball(seat, 36),
                Label(whose.upper(), BOLD.tinted(SEAT_RAMPS[seat])),
                Switch(warnings, chosen=self._warnings[seat]).wide(380),
                gap=12,
            ),
            name_field(self, f"name{seat}", self._names[seat], default_name(seat), "start"),
            Label(_("Optional. You can also sign after a win."), QUIET),
            gap=14,
        )
        return Well(Row(Portrait(f"human{seat}", seat).node(136), form, gap=20)).padded(16, 29)

    def _program(self, seat: int) -> Node:
        pointed = (it for it in LADDER if self.focus == f"{it.id}{seat}")
        shown = next(pointed, known_opponent(self._opponents[seat]))
        title = Label(shown.name.upper(), Style(SEAT_RAMPS[seat], 3, bold=True)).snug()
        about = Column(
            Row(title, Label(wording.rung_name(shown.rung), QUIET), gap=18),
            Label(shown.description),
            gap=0,
        )
        faces = Row(*(self._face(seat, opponent) for opponent in LADDER), gap=4)
        return Well(Row(ball(seat, 40), about, gap=14), faces, gap=12).padded(16, 13)

    def _face(self, seat: int, opponent: Opponent) -> Node:
        label = wording.strength_name(opponent.id) or str(opponent.rung)
        choose = partial(self._opponents.__setitem__, seat, opponent.id)
        name = clean_name(self._names[0].text) or default_name(0)
        record = self.context.saves.results.record(name).against(opponent.id)
        return PortraitButton(
            Action(f"{opponent.id}{seat}", label, choose),
            Portrait(opponent.id, seat),
            chosen=opponent.id == self._opponents[seat],
            star=record.unassisted_wins > 0,
        )

    def _ask(self) -> Reply:
        names = [clean_name(name.text) or default_name(n) for n, name in enumerate(self._names)]
        people = tuple(
            Seat(names[seat], "any" if self._is_program(seat) else None) for seat in (0, 1)
        )
        if not self._has_asked and (match := self.context.session.at_stake((people[0], people[1]))):
            text = wording.giving_up_question(match)
            return confirm_giving_up(self.context, _("New game"), text, self._start)
        return self._start()

    def _start(self) -> Reply:
        session, saves = self.context.session, self.context.saves
        names = tuple(clean_name(name.text) for name in self._names)
        saves.change_settings(mode=self._lineup, names=names, opponents=tuple(self._opponents))
        for seat in (0, 1):
            if not self._is_program(seat):
                saves.change_profile(seat, warnings=self._warnings[seat])
        session.new_game(session.seats_for(self._lineup))
        return Go.GAME
