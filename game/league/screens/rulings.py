"""The master's rulings that begin with a choice: of a member, or of a game to take back."""

from collections.abc import Callable
from functools import partial

from game.engine import peg_name
from game.engine.names import clean_name
from game.i18n import _
from game.league import wording
from game.league.member_part import as_mail
from game.league.mode import LeagueVisit
from game.league.rules import log, rulings
from game.league.rules.state import Game, Member
from game.league.screens import rows
from game.league.screens.picker import Picker
from game.ui.context import Context
from game.ui.kit import Action, Node, Reply, Typed
from game.ui.screen import Cover, PopThen, Push, Screen
from game.ui.widgets.dialogs import Question, cancel_action, confirm_giving_up, dialog, tell
from game.ui.widgets.spelling import name_field


def choose_member(context: Context, visit: LeagueVisit) -> Reply:
    def row(member: Member) -> Node:
        return rows.member(member, is_own=False)

    members = list(visit.client.official.members.values())
    return Push(Picker(context, _("Members"), members, row, partial(_offer, context, visit)))


def _offer(context: Context, visit: LeagueVisit, member: Member) -> Reply:
    def copy() -> Reply:
        context.window.copy(as_mail(visit.client.official, member))
        text = _("The boards and an order to fill in are on the clipboard. Paste them into a mail.")
        return tell(context, member.name, text)

    def rename(name: str) -> Reply:
        ruling = partial(rulings.rename, player=member.id, name=name)
        rulings.rehearse(visit.client.official, ruling)
        return PopThen(partial(visit.master.run, ruling))

    def withdraw() -> Reply:
        text = _("Withdraw {name}? Their results stand, and their open games are lost.")
        run = partial(visit.master.run, partial(rulings.withdraw, player=member.id))
        return confirm_giving_up(context, _("Withdraw"), text.format(name=member.name), run)

    is_playing = not all(game.is_over for game in visit.client.games_of([member]))
    answers = (
        Action("mail", _("Copy as a mail"), copy),
        Action("rename", _("Rename"), lambda: Push(_RenamingScreen(context, member.name, rename))),
        Action("withdraw", _("Withdraw"), withdraw, enabled=is_playing or not member.withdrawn),
    )
    due = wording.moves_due(len(visit.client.due_games([member])))
    text = wording.why_no_games(visit.client, member) or due
    return Push(Question(context, member.name, text, *answers, cancel_action()))


def choose_take_back(context: Context, visit: LeagueVisit) -> Reply:
    league = visit.client.official

    def last_event(game: Game) -> str:
        if game.ending:
            return log.result(league, game)
        return _("Ball {ball} on {peg}").format(ball=len(game.moves), peg=peg_name(game.moves[-1]))

    def row(game: Game) -> Node:
        return rows.game_line(league, game, _("Ending") if game.ending else last_event(game))

    def ask(game: Game) -> Reply:
        balls = len(game.moves) - (game.ending is None)
        run = partial(visit.master.run, partial(rulings.take_back, key=game.key, balls=balls))
        note = _("The game goes on from before that, and both players are told.")
        text = f"{log.pairing(league, game)}\n{last_event(game)}\n\n{note}"
        return confirm_giving_up(context, _("Take back"), text, run)

    begun = (game for game in league.season_games() if game.moves or game.ending)
    return Push(Picker(context, _("Take back"), sorted(begun, key=lambda it: -it.at), row, ask))


class _RenamingScreen(Screen):
    cover = Cover.DIMS
    home = "name"

    def __init__(self, context: Context, name: str, rename: Callable[[str], Reply]) -> None:
        super().__init__(context)
        self._name, self._rename = Typed(name, context.window.paste), rename

    def view(self) -> Node:
        name = clean_name(self._name.text)
        return dialog(
            _("Rename"),
            name_field(self, "name", self._name, "", "ok"),
            buttons=(
                Action("ok", _("Rename"), partial(self._rename, name), enabled=bool(name)),
                Action("cancel", _("Cancel"), self.back),
            ),
        )
