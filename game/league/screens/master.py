"""The master's page: what needs a ruling, the rounds, and the season."""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from game.i18n import _, pgettext
from game.league import wording
from game.league.client import Client
from game.league.mode import LeagueVisit
from game.league.rules import log, rulings
from game.league.rules.corrections import named_game
from game.league.rules.orders import Order, Reason
from game.league.rules.rulings import Ruling
from game.league.rules.state import Game, League, Member
from game.league.screens import rows
from game.league.screens.correction import CorrectionScreen
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Button,
    Column,
    Cursor,
    Fact,
    Label,
    ListView,
    Node,
    Page,
    Panel,
    Paragraph,
    Reply,
    Switch,
    Well,
)
from game.ui.paint import font
from game.ui.paint.theme import AMBER, CORAL, MINT, QUIET, TEXT, Style
from game.ui.screen import Cover, Go, PopThen, Push, Screen
from game.ui.widgets.dialogs import Question, confirm, confirm_giving_up, dialog, tell
from game.ui.widgets.pages import PANEL_GAP, page


def can_start(league: League) -> bool:
    players = sum(not member.withdrawn for member in league.members.values())
    return players >= 2 and (league.is_finished or not league.season)


def needs_attention(client: Client) -> int:
    """How many things wait for this copy as the master."""
    league = client.official
    if not client.is_master:
        return 0
    return len(league.cases) + len(league.overdue(time.time()))


def ask_to_start(context: Context, visit: LeagueVisit) -> Reply:
    question = _("Whoever joins later has to wait for the season after it.")
    start = partial(visit.master.run, partial(rulings.start_season, rng=Random()))
    return confirm(context, _("Start the season"), question, start)


def ask_to_take_over(context: Context, visit: LeagueVisit) -> Reply:
    if visit.client.is_disputed:
        text = _("Two masters have written rounds. Make yours count, and archive the other's?")
    else:
        text = _("Another copy is the master. Take over only if you have agreed on that.")
    return confirm_giving_up(context, _("Take over"), text, visit.master.take_over)


def master_page(context: Context, visit: LeagueVisit) -> Reply:
    if visit.client.is_disputed:
        return ask_to_take_over(context, visit)
    return Push(MasterScreen(context, visit))


class MasterScreen(Screen):
    def __init__(self, context: Context, visit: LeagueVisit) -> None:
        super().__init__(context)
        self._visit, self._client, self._queue = visit, visit.client, visit.master
        self._cursor, self._log_cursor = Cursor(), Cursor()
        self._log: tuple[tuple[str, ...], list[Node]] = (), []
        self._agenda: list[int | Game] = []  # numbers of orders set aside, and overdue games
        self.update(0.0)
        self.focus = "agenda" if self._agenda else "start" if can_start(self._league) else "run"

    def update(self, dt: float) -> Reply:
        self._league = league = self._client.official
        self._agenda = [*league.cases, *league.overdue(time.time())]
        if not self._client.is_master or self._client.is_disputed:
            return Go.BACK
        if self.in_view and (refusal := self._queue.take_refusal()):
            return tell(self.context, _("That did not work"), refusal)
        return None

    def view(self) -> Node:
        agenda = ListView(
            "agenda",
            self._cursor,
            len(self._agenda),
            self._row,
            self._open,
            row_height=52,
            empty=_("Nothing needs the master."),
        )
        left = Column(
            Panel(_("To rule on"), agenda).grow(),
            Panel(_("Latest rounds"), Page("log", self._log_cursor, self._log_blocks())).grow(),
            gap=PANEL_GAP,
        )
        trouble = self._queue.trouble or self._client.trouble
        note = _("The report for those without the game is index.html in the folder.")
        note = font.amber(wording.trouble(trouble)) if trouble else note
        return page(
            self,
            pgettext("of a league", "Master"),
            left.grow(13),
            self._season().grow(8),
            note=note,
        )

    def _log_blocks(self) -> list[Node]:
        lines = self._queue.log or (" " + _("Every round is in league.log in the folder."),)
        if lines != self._log[0]:
            blocks = (
                Paragraph(it.strip(), TEXT if it[0] == " " else Style(MINT), leading=28)
                for it in lines
            )
            self._log = lines, list(blocks)
        return self._log[1]

    def _season(self) -> Node:
        league, queue = self._league, self._queue
        games = list(league.season_games())
        facts = (
            (_("Season"), league.season),
            (_("Round"), league.round),
            (_("Open games"), sum(not game.is_over for game in games)),
            (_("Members"), sum(not member.withdrawn for member in league.members.values())),
            (_("Waiting to play"), len(league.applicants)),
        )
        begin = partial(ask_to_start, self.context, self._visit)
        ready = can_start(league) and not queue.is_busy
        automatic = Action("automatic", _("Run rounds by itself"), self._toggle)
        return Panel(
            league.rules.title,
            Well(*(Fact(label, str(value), dots=True).grow() for label, value in facts)).grow(),
            Button(Action("start", _("Start the season"), begin, enabled=ready), chosen=ready),
            Button(Action("run", _("Run a round now"), queue.run, "R")),
            Switch(automatic, chosen=queue.is_automatic),
            Button(Action("withdraw", _("Withdraw a player"), self._choose_player)),
            gap=4,
        )

    def _toggle(self) -> None:
        self._queue.is_automatic = not self._queue.is_automatic

    def _row(self, index: int) -> Node:
        league, item = self._league, self._agenda[index]
        if isinstance(item, Game):
            name = league.name(item.players[item.turn])
            head = Label(name + ": " + _("overdue"), Style(CORAL))
            detail = log.pairing(league, item)
        else:
            order = league.pending[item]
            assert order.hold
            head = Label(f"{self._author(order)}: {log.reason(order.hold)}", Style(AMBER))
            game = named_game(league, order)
            detail = order.when or log.meaning(league, order) or log.quote(order)
            if game and order.deed is None:
                detail = f"{log.pairing(league, game)}: {detail}"
        return Column(head.grow(), Label(detail, QUIET).grow(), gap=0).padded(10, 3)

    def _author(self, order: Order) -> str:
        return member.name if (member := self._league.member(order.player)) else order.file

    def _ruling(self, id_: str, label: str, ruling: Ruling) -> Action:
        return Action(id_, label, partial(self._queue.run, ruling))

    def _open(self, index: int) -> Reply:
        item = self._agenda[index]
        if isinstance(item, Game):
            title, text = _("Overdue game"), log.overdue(self._league, item)
            answers = [
                self._ruling("extend", _("More time"), partial(rulings.extend, key=item.key)),
                self._ruling("forfeit", _("Forfeit"), partial(rulings.forfeit, key=item.key)),
            ]
        else:
            order = self._league.pending[item]
            title, text = self._author(order), wording.case(self._league, order, font.amber)
            answers = self._answers(item, order)
        later = Action("later", _("Leave it"), lambda: None)
        return Push(Question(self.context, title, text, *answers, later))

    def _answers(self, number: int, order: Order) -> list[Action]:
        if order.hold is Reason.QUESTION:
            answer = partial(rulings.answer, number=number)
            return [
                self._ruling("yes", _("It is met"), partial(answer, yes=True)),
                self._ruling("no", _("It is not met"), partial(answer, yes=False)),
            ]
        reject = self._ruling("reject", _("Reject"), partial(rulings.reject, number=number))
        if rulings.can_accept(order):
            accept = partial(rulings.accept, number=number)
            return [self._ruling("accept", _("Accept"), accept), reject]
        if not rulings.can_correct(order):
            return [reject]

        def correct(lines: list[str]) -> None:
            self._queue.run(partial(rulings.correct, number=number, lines=lines))

        screen = CorrectionScreen(self.context, self._league, order, correct)
        return [Action("correct", _("Correct"), partial(Push, screen)), reject]

    def _choose_player(self) -> Reply:
        members = [it for it in self._league.members.values() if not it.withdrawn]
        return Push(_WithdrawalScreen(self.context, members, self._withdraw))

    def _withdraw(self, member: Member) -> Reply:
        text = _("Withdraw {name}? Their results stand, and their open games are lost.")
        run = partial(self._queue.run, partial(rulings.withdraw, player=member.id))
        return confirm_giving_up(self.context, _("Withdraw"), text.format(name=member.name), run)


class _WithdrawalScreen(Screen):
    cover = Cover.DIMS
    home = "members"

    def __init__(
        self, context: Context, members: list[Member], withdraw: Callable[[Member], Reply]
    ) -> None:
        super().__init__(context)
        self._members, self._withdraw, self._cursor = members, withdraw, Cursor()

    def view(self) -> Node:
        members = ListView(
            "members",
            self._cursor,
            len(self._members),
            lambda index: rows.member(self._members[index], is_own=False),
            lambda index: PopThen(partial(self._withdraw, self._members[index])),
            row_height=36,
            empty=_("Nobody has joined yet."),
        )
        height = 4 + 36 * max(2, min(8, len(self._members)))
        cancel = Action("cancel", _("Cancel"), self.back)
        return dialog(_("Withdraw a player"), members.high(height), buttons=[cancel], width=600)
