"""The New game dialog."""

from functools import partial

from game.engine.actions import TimeControl
from game.engine.match import Match
from game.engine.names import name_key
from game.errors import InputError
from game.i18n import _, pgettext
from game.storage.settings import Lineup
from game.ui.context import Context
from game.ui.kit import Action, Choice, Node, Reply, Row, Stepper
from game.ui.screen import Cover, Go, Screen
from game.ui.screens.new_game.cards import PersonCard, ProgramCard
from game.ui.widgets.dialogs import confirm_giving_up, dialog
from game.wording import games as wording

_STARTERS = (None, 0, 1)
_CLOCKS = (None, (60, 2), (180, 2), (300, 3), (600, 5))  # seconds, and more for each move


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
        position: tuple[Match, int] | None = None,
        has_asked: bool = False,
    ) -> None:
        """With a `position`, a game and a number of its balls, play goes on from there.

        `has_asked` says that the player has agreed to give up the running game.
        """
        super().__init__(context)
        settings = context.settings
        self._lineup = lineup or (Lineup.HUMAN_PROGRAM if position else settings.mode)
        self._position, self._has_asked = position, has_asked
        self._starter, self._clock = 0 if position else settings.starter, settings.clock
        self._people = [PersonCard(self, seat) for seat in (0, 1)]
        chosen = (settings.opponents[0], against or settings.opponents[1])
        self._programs = [ProgramCard(self, seat, word) for seat, word in enumerate(chosen)]
        self.focus = "start"

    @property
    def _cards(self) -> tuple[PersonCard | ProgramCard, PersonCard | ProgramCard]:
        return (
            self._programs[0] if self._lineup is Lineup.PROGRAM_PROGRAM else self._people[0],
            self._people[1] if self._lineup is Lineup.HUMAN_HUMAN else self._programs[1],
        )

    def view(self) -> Node:
        lineups = (
            Choice(
                Action(it, _(label), partial(setattr, self, "_lineup", it)),
                chosen=it is self._lineup,
            )
            for it, label in wording.MODE_NAMES.items()
        )
        amber, blue = self._cards
        cards = amber.node(blue.seat()), blue.node(amber.seat())
        buttons = Action("start", _("Start"), self._ask), Action("cancel", _("Cancel"), self.back)
        title = _("Play on from here") if self._position else _("New game")
        return dialog(
            title, Row(*lineups).high(44), *cards, self._terms(), buttons=buttons, width=940
        )

    def _terms(self) -> Node:
        if self._starter is None:
            starter = pgettext("who begins", "Chance")
        else:
            starter = wording.short_name(self._cards[self._starter].seat().name)
        if self._position:
            return Stepper("starter", _("To move"), starter, self._step_starter, 300)
        clock = pgettext("clock", "none")
        if self._clock:
            # Translators: a player's time for the game, and what each move adds to it.
            clock = _("{time} + {seconds} s").format(
                time=wording.clock(self._clock[0]), seconds=self._clock[1]
            )
        return Row(
            Stepper("starter", _("Begins"), starter, self._step_starter, 270),
            Stepper("clock", _("Clock"), clock, self._step_clock, 270),
        )

    def _step_starter(self, step: int) -> None:
        choices = _STARTERS[bool(self._position) :]
        self._starter = choices[(choices.index(self._starter) + step) % len(choices)]

    def _step_clock(self, step: int) -> None:
        index = _CLOCKS.index(self._clock) if self._clock in _CLOCKS else 0
        self._clock = _CLOCKS[(index + step) % len(_CLOCKS)]

    def _ask(self) -> Reply:
        amber, blue = (card.seat() for card in self._cards)
        if self._lineup is Lineup.HUMAN_HUMAN and name_key(amber.name) == name_key(blue.name):
            raise InputError(_("Two players need two names."))
        at_stake = not (self._has_asked or self._position) and self.context.session.at_stake(
            (amber, blue)
        )
        if at_stake:
            text = wording.giving_up_question(at_stake)
            return confirm_giving_up(self.context, _("New game"), text, self._start)
        return self._start()

    def _start(self) -> Reply:
        session, saves = self.context.session, self.context.saves
        for card in self._cards:
            card.save()
        seats = session.seats_for(self._lineup)
        if self._position:
            match, balls = self._position
            session.play_on(match, balls, seats, (self._starter or 0) ^ balls % 2)
        else:
            saves.change_settings(mode=self._lineup, starter=self._starter, clock=self._clock)
            session.new_game(
                seats, self._starter, clock=TimeControl(*self._clock) if self._clock else None
            )
        return Go.GAME
