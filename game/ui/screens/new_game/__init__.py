"""The New game dialog."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.engine.actions import Clocks, TimeControl
from game.engine.match import Match
from game.engine.names import name_key
from game.errors import InputError
from game.i18n import _, pgettext
from game.players.profiles import Profile
from game.store.settings import Lineup
from game.ui.context import Context
from game.ui.kit import Action, Choice, Column, Label, Node, Reply, Row, Stepper
from game.ui.paint.theme import QUIET
from game.ui.screen import Cover, Go, Screen
from game.ui.screens.new_game.cards import PersonCard, ProgramCard
from game.ui.widgets.dialogs import confirm_giving_up, dialog
from game.wording import games as wording
from game.wording.cast import Cast, short_name

_TERMS = ("starter", "clock", "other_clock")  # the fields of a profile that the steppers set
_STARTERS = (None, 0, 1)
_CLOCKS = (None, (60, 2), (180, 2), (300, 3), (600, 5))  # seconds, and more for each move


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
        self._lineup = lineup or (Lineup.HUMAN_PROGRAM if position else settings.lineup)
        self._position, self._has_asked = position, has_asked
        self._people = [PersonCard(self, seat) for seat in (0, 1)]
        self._programs = list(settings.opponents)  # when two of them play
        self._chosen: dict[str, Any] = {"opponent": against} if against else {}
        self._to_move = 0  # in the `position`
        self.focus = "start"

    @property
    def _choices(self) -> Profile:
        """What has been chosen here, and for the rest what the first player chose last time."""
        saves, card = self.context.saves, self._people[0]
        profile = saves.profile(0, card.seat())
        if card.is_new:  # typing a name must not change the terms that are shown
            shown = saves.profile()
            profile = replace(profile, **{field: getattr(shown, field) for field in _TERMS})
        return replace(profile, **self._chosen)

    @property
    def _cards(self) -> Sequence[PersonCard | ProgramCard]:
        if self._lineup is Lineup.HUMAN_HUMAN:
            return self._people
        if self._lineup is Lineup.HUMAN_PROGRAM:
            choose = partial(self._chosen.__setitem__, "opponent")
            return self._people[0], ProgramCard(self, 1, self._choices.opponent, choose)
        return [
            ProgramCard(self, seat, word, partial(self._programs.__setitem__, seat))
            for seat, word in enumerate(self._programs)
        ]

    def view(self) -> Node:
        lineups = (
            Choice(
                Action(it, _(label), partial(setattr, self, "_lineup", it)),
                chosen=it is self._lineup,
            )
            for it, label in wording.MODE_NAMES.items()
        )
        first, second = self._cards
        cards = first.node(second.seat()), second.node(first.seat())
        buttons = Action("start", _("Start"), self.start), Action("cancel", _("Cancel"), self.back)
        title = _("Play on from here") if self._position else _("New game")
        return dialog(
            title, Row(*lineups).high(44), *cards, self._terms(), buttons=buttons, width=940
        )

    def _terms(self) -> Node:
        names = [short_name(card.seat().name) for card in self._cards]
        if self._position:
            match, balls = self._position
            keeps_colours = self._to_move ^ balls % 2 == match.setup.starter
            mover = Stepper("starter", _("Next ball by"), names[self._to_move], self._swap, 300)
            remark = Label("" if keeps_colours else _("The colours swap."), QUIET, "centre")
            return Row(mover.grow(3), remark)
        choices = self._choices
        starter = pgettext("who begins", "Chance")
        if choices.starter is not None:
            starter = names[choices.starter]
        step_starter = partial(self._step, "starter", _STARTERS)
        step_clock = partial(self._step, "clock", _CLOCKS)
        step_other = partial(self._step, "other_clock", ("same", *_CLOCKS))
        own, other = map(_clock_name, _clocks(choices))
        is_same = choices.other_clock == "same"
        whose = _("{name}'s clock").format(name=names[1])
        return Column(
            Stepper("starter", _("Begins"), starter, step_starter, 270).high(40),
            Row(
                Stepper("clock", _("Clock"), own, step_clock, 210),
                Stepper("other_clock", whose, _("the same") if is_same else other, step_other, 210),
            ).high(40),
            gap=4,
        )

    def terms_in_words(self) -> str:
        """Who begins, and the clock if there is one."""
        choices, names = self._choices, [card.seat().name for card in self._cards]
        is_timed = any(_clocks(choices))
        if choices.starter is None:
            return _("With a clock") if is_timed else _("Chance picks who begins")
        cast = Cast((names[0], names[1]), you=0)
        starter = cast.say(choices.starter, _("You begin"), _("{name} begins"))
        return _("{starter}, with a clock").format(starter=starter) if is_timed else starter

    def _swap(self, _step: int) -> None:
        self._to_move = 1 - self._to_move

    def _step(self, field: str, values: Sequence[object], step: int) -> None:
        now = getattr(self._choices, field)
        index = values.index(now) if now in values else 0
        self._chosen[field] = values[(index + step) % len(values)]

    def start(self) -> Reply:
        """Begin a game with the choices as they stand, after asking if that gives one up."""
        first, second = (card.seat() for card in self._cards)
        if self._lineup is Lineup.HUMAN_HUMAN and name_key(first.name) == name_key(second.name):
            raise InputError(_("Two players need two names."))
        must_ask = not (self._has_asked or self._position)
        if must_ask and (at_stake := self.context.session.at_stake((first, second))):
            text = wording.giving_up_question(at_stake)
            return confirm_giving_up(self.context, _("New game"), text, self._begin)
        return self._begin()

    def _begin(self) -> Reply:
        session, choices = self.context.session, self._choices
        self._remember(choices)
        seats = session.seats_for(self._lineup)
        if self._position:
            match, balls = self._position
            session.play_on(match, balls, seats, self._to_move ^ balls % 2)
        else:
            self.context.saves.change_settings(lineup=self._lineup)
            session.new_game(seats, choices.starter, clock=_clocks(choices))
        return Go.GAME

    def _remember(self, choices: Profile) -> None:
        saves = self.context.saves
        for card in self._cards:
            if isinstance(card, PersonCard):
                card.save()
        saves.change_settings(opponents=tuple(self._programs))
        self._chosen |= {field: getattr(choices, field) for field in _TERMS}
        saves.change_profile(**self._chosen)


def _clocks(choices: Profile) -> Clocks:
    other = choices.clock if choices.other_clock == "same" else choices.other_clock
    return choices.clock and TimeControl(*choices.clock), other and TimeControl(*other)


def _clock_name(clock: TimeControl | None) -> str:
    if clock is None:
        return pgettext("clock", "none")
    # Translators: a player's time for the game, and what each move adds to it.
    text = _("{time} + {seconds} s")
    return text.format(time=wording.clock(clock.seconds), seconds=int(clock.increment))
