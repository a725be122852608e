"""The League screen: the tables, and the games of those who play here."""

import time
from collections.abc import Iterator
from functools import partial

from game.engine import Side
from game.i18n import _, pgettext
from game.league import wording
from game.league.mode import LeagueVisit
from game.league.rules import log
from game.league.rules.state import Game, League, ListedWin, Member
from game.league.rules.wins import match_of
from game.league.screens import rows
from game.league.screens.game import game_screen
from game.league.screens.joining import JoiningScreen, choose_seat
from game.league.screens.leagues import FoundingScreen, LeaguesScreen
from game.league.screens.master import (
    ask_to_start,
    ask_to_take_over,
    can_start,
    master_page,
    needs_attention,
    take_mail,
    tell_master,
)
from game.league.screens.tables import TablesPanel
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Banner,
    BigButton,
    Button,
    Cursor,
    ListView,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    TailLabel,
)
from game.ui.paint import font
from game.ui.paint.theme import QUIET
from game.ui.platform.commands import Command, Key
from game.ui.screen import Cover, Go, PopThen, Push, Screen
from game.ui.screens import routes
from game.ui.widgets.dialogs import confirm_giving_up, dialog, tell
from game.ui.widgets.game_card import remark
from game.ui.widgets.pages import page

_NEWS_AT_ONCE = 4


class LeagueScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert isinstance(context.session.mode, LeagueVisit)
        self._visit, self._client = context.session.mode, context.session.mode.client
        self._visit.master.is_automatic = True
        self.tables = TablesPanel(context, self._client, self._open, self._watch_win)
        self._cursor = Cursor()
        self._seen: League | None = None
        self._members: list[Member] = []  # those whose games are listed
        self._due: list[Game] = []
        self._games: list[Game] = []  # the own, the due ones first
        self._told: set[str] = set()
        self.update(0.0)

    def enter(self) -> None:
        if self._visit.table and self._visit.due_games():
            self._cursor = Cursor()  # on the next game that is due
        self._visit.put_away()

    def back(self) -> Reply:
        return Go.TITLE

    def update(self, dt: float) -> Reply:
        client, visit = self._client, self._visit
        if client.league is not self._seen or visit.members != self._members:
            was_due, self._seen, self._due = self._due, client.league, visit.due_games()
            self._members = visit.members
            others = (game for game in client.games_of(visit.members) if game not in self._due)
            self._games = [*self._due, *sorted(others, key=lambda game: game.is_over)]
            if len(self._due) > len(was_due):
                self.context.window.call_for_attention()
            if self._due and not was_due:
                self.focus, self._cursor = "own", Cursor()
        if client.is_away and not (self.focus or client.memberships.at(client.path)):
            self.focus = "found"
        if self.focus in ("", "found") and client.official.id:
            self.focus = "own" if self._games else "rows" if visit.members else "join"
        if not (dt and self.in_view):
            return None
        return tell_master(self.context, visit) or self._tell_news()

    def handle(self, command: Command) -> Reply:
        if self._client.is_master and take_mail(self.context, self._visit, command):
            return master_page(self.context, self._visit)
        return None

    def _tell_news(self) -> Reply:
        members = self._visit.members
        news = [line for line in wording.news(self._client, members) if line not in self._told]
        if not news:
            self._client.mark_notices_read(members)
            return None
        self._told.update(news := news[:_NEWS_AT_ONCE])
        return tell(self.context, _("About your orders"), "\n\n".join(news))

    def _open(self, game: Game) -> Reply:
        return Push(game_screen(self.context, self._visit, game))

    def _watch_win(self, entry: ListedWin) -> Reply:
        match = match_of(entry.win, self._client.official.name(entry.member))
        return Push(routes.review(self.context, match, watch=True))

    def _other_leagues(self) -> Action:
        mistyped = () if self._client.official.id else (str(self._client.path),)
        return Action(
            "others", _("Other leagues"), lambda: Push(LeaguesScreen(self.context, mistyped)), "L"
        )

    def view(self) -> Node:
        client = self._client
        if not client.official.id:
            return page(self, _("League"), self._waiting().grow())
        stamp = _("Official as of {time}").format(time=log.moment(client.official.at))
        note = font.amber(wording.trouble(client.trouble)) if client.trouble else stamp
        return page(
            self,
            _("League"),
            self.tables.node().grow(13),
            self._own().grow(8 + 3 * self.context.is_tall),
            note=note,
        )

    def _waiting(self) -> Node:
        client = self._client
        advice = _("Choose another folder, or wait here if this one is still being synced.")
        is_new = client.is_empty and not client.memberships.at(client.path)
        state = _("This folder has no league yet.") if is_new else wording.trouble(client.trouble)
        trouble = f"{state}\n\n{advice}"
        found = Action(
            "found", _("Found a league"), lambda: Push(FoundingScreen(self.context, client.path))
        )
        first = self._forget() or (found if client.is_away else None)
        return Panel(
            _("Shared folder"),
            TailLabel(str(client.path), QUIET, "centre"),
            remark(trouble if client.trouble else _("Reading the folder…")),
            Row(BigButton(first) if first else None, BigButton(self._other_leagues())),
        )

    def _forget(self) -> Action | None:
        """Offer to forget a league while its folder is away, because it may be gone for good."""
        client = self._client
        if not (client.is_away and (known := client.memberships.at(client.path))):
            return None

        def forget() -> Reply:
            client.memberships.forget(known.id)
            return Go.TITLE

        title = _("Forget it")
        text = _("Take this league off your list? Your finished games and your rating stay.")
        return Action("forget", title, lambda: confirm_giving_up(self.context, title, text, forget))

    def _own(self) -> Node:
        visit, client = self._visit, self._client
        absent = [wording.why_no_games(client, member) for member in visit.members]
        invitation = _("Join to play in the next season.")
        games = ListView(
            "own",
            self._cursor,
            len(self._games),
            self._row,
            lambda index: self._open(self._games[index]),
            row_height=52,
            empty="\n".join(filter(None, absent)) or invitation,
        )
        late = " ".join(filter(None, absent)) if self._games else ""
        return Panel(
            _("Your games"),
            games,
            Paragraph(late, QUIET) if late else None,
            self._banner(),
            Row(*buttons, gap=4) if (buttons := list(self._buttons())) else None,
            Button(forget) if (forget := self._forget()) else None,
            Button(
                Action("more", _("More…"), lambda: Push(_MoreScreen(self.context, self._rare())))
            ),
            gap=4,
        )

    def _buttons(self) -> Iterator[Node]:
        """Yield Join and Master, neither of which a member needs in the middle of a season."""
        client, members = self._client, self._visit.members
        if not members or not client.official.season or client.official.is_finished:
            yield Button(self._join(), chosen=not members)
        if client.is_master or (client.is_disputed and client.membership.master):
            count, title = needs_attention(client), pgettext("of a league", "Master")
            label = f"{title} ({count})" if count else title
            open_page = partial(master_page, self.context, self._visit)
            yield Button(Action("master", label, open_page, "M", Key.PAD_X), chosen=bool(count))

    def _rare(self) -> list[Action]:
        actions = [self._other_leagues(), self._join()]
        if self._visit.members:
            seat = partial(choose_seat, self.context, self._visit)
            actions.append(Action("seat", _("Share wins, or leave"), seat))
        if not self._client.is_master:
            take_over = partial(ask_to_take_over, self.context, self._visit)
            actions.append(Action("take_over", _("Take over as master"), take_over))
        return actions

    def _join(self) -> Action:
        label = pgettext("to a league", "Add a player") if self._visit.members else _("Join")
        return Action("join", label, lambda: Push(JoiningScreen(self.context, self._visit)), "J")

    def _banner(self) -> Node | None:
        if self._client.is_master and can_start(self._client.official):
            title = _("Season {number}").format(number=self._client.official.season + 1)
            return Banner(
                title, _("Start it"), partial(ask_to_start, self.context, self._visit), "S"
            )
        return None

    def _row(self, index: int) -> Node:
        client, game, members = self._client, self._games[index], self._members
        sides = client.sides(game, members)
        side = game.turn if game.turn in sides else Side(sides[0])
        rival = client.league.name(game.players[side.other])
        title = rival if len(members) == 1 else log.pairing(client.league, game)
        timing = wording.timing(
            client, game, time.time(), side if len(members) == 1 else Side.FIRST
        )
        is_due = index < len(self._due)
        return rows.own_game(client.league, game, side, title, timing, is_due, len(members) > 1)


class _MoreScreen(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, actions: list[Action]) -> None:
        super().__init__(context)
        self._actions = [it._replace(run=partial(PopThen, it.run)) for it in actions]
        self.focus = actions[0].id

    def view(self) -> Node:
        cancel = Action("cancel", _("Cancel"), self.back)
        return dialog(_("League"), *map(BigButton, self._actions), buttons=[cancel], width=600)
