"""The League screen's main panel: the table, the cross table, all games and the club's lists."""

import time
from collections.abc import Callable
from functools import partial

from game.engine.actions import Seat
from game.highscore import layout
from game.highscore.lists import Entry, ListName
from game.i18n import N_, NP_, _
from game.league import wording
from game.league.client import Client
from game.league.rules import log
from game.league.rules.seasons import Zones, zones
from game.league.rules.standings import TableRow, standings, tie_breaks
from game.league.rules.state import Game, League, ListedWin, Member
from game.league.rules.wins import PLACES, eternal_list, personal_list
from game.league.screens import rows
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Choice,
    Column,
    Cursor,
    Label,
    ListView,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    Stepper,
)
from game.ui.paint import font
from game.ui.paint.theme import MINT, QUIET, Style
from game.ui.widgets.people import face_of
from game.ui.widgets.portraits import Portrait
from game.ui.widgets.score_rows import score_row

_TABS = {
    "table": N_("Table"),
    "cross": N_("Cross table"),
    "games": NP_("how many", "Games"),
    "lists": N_("Best wins"),
}
_LISTS = {ListName.ETERNAL: eternal_list, ListName.PERSONAL: personal_list}
_ROOMY = 5  # Up to so many players, rows have room for a face.


class TablesPanel:
    def __init__(
        self,
        context: Context,
        client: Client,
        open_game: Callable[[Game], Reply],
        open_win: Callable[[ListedWin], Reply],
    ) -> None:
        self._context, self._client = context, client
        self._open_game, self._open_win = open_game, open_win
        self.tab, self._cursor = "table", Cursor()
        self._division: int | None = None  # The own is shown until one is chosen.
        self._list = ListName.ETERNAL
        self._season = 0  # This is the season that is looked back on, if any is.
        self._ranked: tuple[League, int] | None = None
        self._league = client.official  # This is the league in the season that is shown.
        self._tables: list[tuple[list[TableRow], Zones]] = []

    def _show(self, tab: str) -> None:
        self.tab, self._cursor = tab, Cursor()

    def _is_own(self, player: str) -> bool:
        return self._client.official.players[player] in self._client.membership.members

    @property
    def _shown(self) -> int:
        divisions = self._league.divisions
        own = (n for n, keys in enumerate(divisions) if any(map(self._is_own, keys)))
        return (next(own, 0) if self._division is None else self._division) % len(divisions)

    def _step_division(self, step: int) -> None:
        self._division, self._cursor = self._shown + step, Cursor()

    def _step_season(self, step: int) -> None:
        self._season = (self._league.season + step) % self._client.official.season
        self._division, self._cursor = None, Cursor()

    def _step_list(self, _step: int) -> None:
        self._list, self._cursor = next(it for it in _LISTS if it != self._list), Cursor()

    def node(self) -> Node:
        official = self._client.official
        if not (self._ranked and self._ranked[0] is official and self._ranked[1] == self._season):
            self._ranked = official, self._season
            self._league = league = official.in_season(min(self._season or 10**9, official.season))
            tables = (standings(league, keys) for keys in league.divisions)
            self._tables = list(zip(tables, zones(league), strict=True))
        league = self._league
        if not league.season:
            return Panel(league.rules.title, self._members())
        tabs = (
            Choice(Action(tab, _(label), partial(self._show, tab)), chosen=tab == self.tab)
            for tab, label in _TABS.items()
        )
        bodies = {"table": self._table, "cross": self._cross, "games": self._games}
        body = bodies.get(self.tab, self._lists)()
        return Panel(league.rules.title, Row(*tabs, gap=4), self._subject(), body.grow(), gap=6)

    def _subject(self) -> Node:
        league, has_past = self._league, self._client.official.season > 1
        if self.tab == "lists":
            chooser: Node = Stepper("list", "", _(layout.TITLES[self._list]), self._step_list)
            return chooser.high(40)
        division = _("Division {number}").format(number=self._shown + 1)
        chooser = Stepper("division", "", division, self._step_division).wide(230).high(40)
        title = _("Season {number}").format(number=league.season)
        seasons = Stepper("season", "", title, self._step_season).wide(210).high(40)
        text = "" if has_past else log.season(league) + ". " * league.is_finished
        if league.is_finished:
            winner = self._tables[self._shown][0][0].name
            text += font.amber(_("{name} is the champion!").format(name=winner))
        season = Label(text, Style(MINT))
        divisions = chooser if len(league.divisions) > 1 else None
        return Row(seasons if has_past else None, season, divisions).padded(4)

    def _rows(
        self,
        count: int,
        row: Callable[[int], Node],
        on_open: Callable[[int], Reply],
        height: int = 30,
    ) -> Node:
        return ListView("rows", self._cursor, count, row, on_open, row_height=height, stretch=True)

    def _members(self) -> Node:
        league, own = self._client.league, self._client.membership.members
        members = league.applicants
        listed = ListView(
            "rows",
            self._cursor,
            len(members),
            lambda n: rows.member(members[n], members[n].id in own, self._face(members[n], n)),
            lambda _index: None,
            row_height=56,
            empty=_("Nobody has joined yet."),
        )
        rules = f"{log.time_allowed(league)} {tie_breaks()}"
        heading = Label(_("Waiting for the first season"), Style(MINT))
        return Column(heading, listed, Paragraph(rules, QUIET)).grow()

    def _face(self, member: Member, index: int) -> Node:
        seat = Seat(member.name, member.program or None)
        return Portrait(face_of(self._context, seat, index % 2), index % 2).node(48)

    def _player(self, index: int) -> Node:
        league, (table, zone) = self._league, self._tables[self._shown]
        key = table[index].key
        member, number = league.members[league.players[key]], int(key.rpartition("-")[2])
        has_room = len(table) <= _ROOMY and not self._context.window.canvas.reflows
        face = self._face(member, number) if has_room else None
        return rows.player(
            index + 1, table[index], zone, self._is_own(key), face, self.tab == "table"
        )

    def _table(self) -> Node:
        table, _zone = self._tables[self._shown]

        is_narrow = self._context.window.canvas.stage.w < 850

        def row(index: int) -> Node:
            make = rows.narrow_standing if is_narrow else rows.standing
            return make(self._player(index), table[index])

        note = Paragraph(tie_breaks(), QUIET) if len(table) < _ROOMY else None
        body = self._rows(len(table), row, self._show_games_of, 52 if is_narrow else 30)
        return Column(None if is_narrow else rows.standings_head(), body, note, gap=4)

    def _cross(self) -> Node:
        league, keys = self._league, [row.key for row in self._tables[self._shown][0]]
        # A large division shows the columns around the selected player's own.
        room = min(368, self._context.window.canvas.stage.w - 410)
        columns = min(len(keys), room // 46 if self._context.is_tall else 10)
        first = max(0, min(self._cursor.selected - columns // 2, len(keys) - columns))
        rivals, width = keys[first : first + columns], max(46, min(92, room // columns))

        def row(index: int) -> Node:
            return rows.cross(self._player(index), league, keys[index], rivals, width)

        note = _("The cross table has the points from both games: going first, and second.")
        return Column(
            rows.cross_head(range(first + 1, first + 1 + len(rivals)), width),
            self._rows(len(keys), row, self._show_games_of),
            Paragraph(note, QUIET) if len(keys) < _ROOMY else None,
            gap=4,
        )

    def _show_games_of(self, index: int) -> None:
        keys = self._league.divisions[self._shown]
        player = self._tables[self._shown][0][index].key
        self.tab, self._cursor = "games", Cursor(keys.index(player) * (len(keys) - 1))

    def _games(self) -> Node:
        client = self._client
        games = client.league.games_among(self._league.divisions[self._shown])

        def row(index: int) -> Node:
            timing = wording.timing(client, games[index], time.time())
            return rows.game_line(client.league, games[index], timing)

        return self._rows(len(games), row, lambda index: self._open_game(games[index]))

    def _lists(self) -> Node:
        league = self._client.official
        wins = _LISTS[self._list](league)
        entries = [Entry("win", league.name(it.member), it.score) for it in wins]
        places = layout.rows(self._list, entries, max(PLACES, len(wins)))
        return self._rows(
            len(places),
            lambda index: score_row(places[index], len(places)),
            lambda index: self._open_win(wins[index]) if index < len(wins) else None,
        )
