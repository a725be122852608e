"""Asking to take part, as a person or with a program."""

from functools import partial

from game.ai.ladder import LADDER
from game.engine.names import clean_name, name_key
from game.i18n import _
from game.league.mode import LeagueVisit
from game.ui.context import Context
from game.ui.kit import Action, Heading, Node, Paragraph, Reply, Stepper, Typed
from game.ui.paint.theme import QUIET
from game.ui.screen import Cover, Go, Replace, Screen
from game.ui.widgets.dialogs import Question, cancel_action, dialog
from game.ui.widgets.spelling import name_field


class JoiningScreen(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, visit: LeagueVisit) -> None:
        super().__init__(context)
        self._visit = visit
        # A family joins one after the other, so offer somebody who has not joined yet.
        names = (
            name for name in context.saves.players.names() if not visit.client.find_member(name)
        )
        own = "" if visit.client.find_member(context.player) else context.player
        self._name = Typed(own or next(names, ""), context.window.paste)
        self._rung = 0  # of the program that plays; 0 is a person
        self.focus = "join" if self._name.text else "name"

    def _step(self, step: int) -> None:
        self._rung = (self._rung + step) % (len(LADDER) + 1)
        self._name.replace(LADDER[self._rung - 1].name if self._rung else "")

    def _join(self) -> Reply:
        client, name = self._visit.client, clean_name(self._name.text)
        join = partial(self._ask, name)
        others = (it for it in client.official.members.values() if it not in client.members)
        namesake = next((it for it in others if name_key(it.name) == name_key(name)), None)
        if namesake is None or client.find_member(name):
            join()
            return Go.BACK

        def take_place() -> None:
            client.take_place(namesake.id)

        text = _("The league has a member called {name}. Is that you?").format(name=namesake.name)
        answers = Action("same", _("That is me"), take_place), Action("new", _("I am new"), join)
        return Replace(Question(self.context, _("Join"), text, *answers, cancel_action()))

    def _ask(self, name: str) -> None:
        self._visit.join(name, LADDER[self._rung - 1].id if self._rung else "")

    def view(self) -> Node:
        player = LADDER[self._rung - 1].name if self._rung else _("You")
        text = _("You play from the next season on. The club sees your name and your best wins.")
        return dialog(
            _("Join"),
            Heading(_("Your name")),
            name_field(self, "name", self._name, "", "join"),
            Stepper("player", _("Played by"), player, self._step),
            Paragraph(text, QUIET, "centre"),
            buttons=(
                Action("join", _("Join"), self._join, enabled=bool(clean_name(self._name.text))),
                Action("cancel", _("Cancel"), self.back),
            ),
        )
