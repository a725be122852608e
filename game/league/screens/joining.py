"""Asking to take part, as a person or with a program; sharing wins; and leaving."""

from functools import partial

from game.ai.ladder import LADDER
from game.engine.names import clean_name, name_key
from game.i18n import _
from game.league.mode import LeagueVisit
from game.league.rules.state import Member
from game.league.rules.wins import shared_wins
from game.league.screens import rows
from game.league.screens.picker import Picker
from game.ui.context import Context
from game.ui.kit import Action, Heading, Node, Paragraph, Reply, Stepper, Switch, Typed
from game.ui.paint.theme import QUIET
from game.ui.screen import Cover, Go, Push, Replace, Screen
from game.ui.widgets.dialogs import Question, cancel_action, confirm_giving_up, dialog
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
        self._shares = False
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

        def take_seat() -> None:
            member = client.take_seat(namesake.id)
            if self._shares:
                self._visit.set_sharing(member, True)

        text = _("The league has a member called {name}. Is that you?").format(name=namesake.name)
        answers = Action("same", _("That is me"), take_seat), Action("new", _("I am new"), join)
        return Replace(Question(self.context, _("Join"), text, *answers, cancel_action()))

    def _ask(self, name: str) -> None:
        self._visit.join(
            name, LADDER[self._rung - 1].id if self._rung else "", self._shares or None
        )

    def _toggle_sharing(self) -> None:
        self._shares = not self._shares

    def view(self) -> Node:
        player = LADDER[self._rung - 1].name if self._rung else _("You")
        text = _("You play from the next season on. The club sees your name.")
        share = Action("share", _("Show my best wins to the club"), self._toggle_sharing)
        return dialog(
            _("Join"),
            Heading(_("Your name")),
            name_field(self, "name", self._name, "", "join"),
            Stepper("player", _("Played by"), player, self._step),
            None if self._rung else Switch(share, chosen=self._shares),
            Paragraph(text, QUIET, "centre"),
            buttons=(
                Action("join", _("Join"), self._join, enabled=bool(clean_name(self._name.text))),
                Action("cancel", _("Cancel"), self.back),
            ),
        )


def choose_seat(context: Context, visit: LeagueVisit) -> Reply:
    offer = partial(_offer_for_seat, context, visit)
    if len(visit.members) == 1:
        return offer(visit.members[0])
    row = partial(rows.member, is_own=True)
    return Push(Picker(context, _("Members"), visit.members, row, offer))


def _offer_for_seat(context: Context, visit: LeagueVisit, member: Member) -> Reply:
    client = visit.client

    def leave() -> Reply:
        client.leave(member)
        return None if client.members or client.is_master else Go.TITLE

    def ask_to_leave() -> Reply:
        text = _("Stop playing as {name} from here? Wins that you shared are recalled.")
        return confirm_giving_up(context, _("Give up seat"), text.format(name=member.name), leave)

    is_shown = client.shares(member) or bool(shared_wins(client.league, member.id))
    if is_shown:
        text, label = _("The club sees your best wins from outside the league."), _("Recall them")
    else:
        text, label = _("The club sees only your league games."), _("Share best wins")
    toggle = partial(visit.set_sharing, member, not is_shown)
    share = Action("share", label, toggle, enabled=not member.program)
    question = Question(
        context,
        member.name,
        text,
        share,
        Action("leave", _("Give up seat"), ask_to_leave),
        cancel_action(),
    )
    question.focus = "no"
    return Push(question)
