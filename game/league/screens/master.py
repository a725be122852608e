"""The master's page: what needs a ruling, the rounds, and the season."""

import time
from functools import partial
from pathlib import Path
from random import Random

from game.errors import InputError
from game.i18n import _, pgettext
from game.league import wording
from game.league.client import Client
from game.league.mode import LeagueVisit
from game.league.rules import log, rulings
from game.league.rules.corrections import named_game
from game.league.rules.orders import Order, Reason
from game.league.rules.rulings import Ruling
from game.league.rules.state import Game, League
from game.league.screens.correction import CorrectionScreen
from game.league.screens.rulings import choose_member, choose_take_back
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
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
    Row,
    Switch,
    Well,
)
from game.ui.paint import font
from game.ui.paint.theme import AMBER, CORAL, MINT, QUIET, TEXT, Style
from game.ui.platform.commands import Command, Dropped, Key
from game.ui.screen import Go, Push, Screen
from game.ui.widgets.dialogs import Question, confirm, confirm_giving_up, tell
from game.ui.widgets.pages import PANEL_GAP, page


def can_start(league: League) -> bool:
    players = sum(not member.withdrawn for member in league.members.values())
    return players >= 2 and (league.is_finished or not league.season)


def needs_attention(client: Client) -> int:
    """Count the things that wait for this copy as the master."""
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


def take_mail(context: Context, visit: LeagueVisit, command: Command) -> Reply:
    """Hand in a mail that is dropped on the window or pasted into it."""
    if isinstance(command, Dropped):
        visit.master.hand_in(Path(command.path))
    elif command is not Key.PASTE:
        return None
    elif (text := context.window.paste()).strip():
        visit.master.hand_in(text)
    else:
        raise InputError(_("The clipboard is empty. Copy the text of a mail first."))
    return HANDLED


def tell_master(context: Context, visit: LeagueVisit) -> Reply:
    if refusal := visit.master.take_refusal():
        return tell(context, _("That did not work"), refusal)
    news = visit.master.take_news()
    return tell(context, pgettext("of a league", "Master"), news) if news else None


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
        return tell_master(self.context, self._visit) if dt and self.in_view else None

    def handle(self, command: Command) -> Reply:
        return take_mail(self.context, self._visit, command)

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
        note = _("Drop or paste a mail here: only its orders reach the shared folder.")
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
            (_("Open games"), sum(not game.is_over for game in games)),
            (_("Waiting to play"), len(league.applicants)),
        )
        begin = partial(ask_to_start, self.context, self._visit)
        ready = can_start(league) and not queue.is_busy
        members = partial(choose_member, self.context, self._visit)
        take_back = partial(choose_take_back, self.context, self._visit)
        has_begun = any(game.moves or game.ending for game in games)
        automatic = Action("automatic", _("Run rounds by itself"), self._toggle)
        return Panel(
            league.rules.title,
            Well(*(Fact(label, str(value), dots=True).grow() for label, value in facts)).grow(),
            Button(Action("start", _("Start the season"), begin, enabled=ready), chosen=ready),
            Button(Action("run", _("Run a round now"), queue.run, "R")),
            Switch(automatic, chosen=queue.is_automatic),
            Button(Action("paste", _("Paste a mail"), partial(self.handle, Key.PASTE))),
            Row(
                Button(Action("members", _("Members"), members, enabled=bool(league.members))),
                Button(Action("take_back", _("Take back"), take_back, enabled=has_begun)),
                gap=4,
            ),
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
            order = self._case(item)
            assert order.hold
            head = Label(f"{self._author(order)}: {log.reason(order.hold)}", Style(AMBER))
            game = named_game(league, order)
            detail = order.when or log.meaning(league, order) or log.quote(order, private=True)
            if game and order.deed is None:
                detail = f"{log.pairing(league, game)}: {detail}"
        return Column(head.grow(), Label(detail, QUIET).grow(), gap=0).padded(10, 3)

    def _case(self, number: int) -> Order:
        """Give an order with its letter's own words, once the queue has fetched them."""
        order = self._league.pending[number]
        written = self._queue.cases.get(number, order)
        return written if written.hold is order.hold else order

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
            order = self._case(item)
            title, text = self._author(order), wording.case(self._league, order, font.amber)
            answers = self._answers(item, order)
        later = Action("later", _("Leave it"), lambda: None)
        question = Question(self.context, title, text, *answers, later)
        if answers[0].id == "accept":  # A hasty Enter must not resign for somebody.
            question.focus = "later"
        return Push(question)

    def _answers(self, number: int, order: Order) -> list[Action]:
        if order.hold is Reason.QUESTION:
            answer = partial(rulings.answer, number=number)
            return [
                self._ruling("yes", _("It is met"), partial(answer, yes=True)),
                self._ruling("no", _("It is not met"), partial(answer, yes=False)),
            ]
        reject = self._ruling("reject", _("Reject"), partial(rulings.reject, number=number))
        accept = self._ruling("accept", _("Accept"), partial(rulings.accept, number=number))
        screen = CorrectionScreen(self.context, self._league, number, order, self._queue.run)
        mend = Action("correct", _("Correct"), partial(Push, screen))
        can_mend = rulings.can_correct(self._league.pending[number])
        return [*[accept] * rulings.can_accept(order), *[mend] * can_mend, reject]
