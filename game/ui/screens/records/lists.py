"""High-score lists under tabs, beside the selected row's game."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pkgutil import resolve_name

from game import features
from game.engine.match import Match
from game.highscore import layout
from game.highscore.entries import as_signed, game_of
from game.highscore.lists import Entry, ListName
from game.i18n import N_, _
from game.players.scores import Rankings
from game.ui.context import Context
from game.ui.kit import Cursor, Label, ListView, Node, Reply, Space, Well
from game.ui.paint.theme import BOLD, QUIET
from game.ui.platform.commands import Command
from game.ui.screen import Push, Screen
from game.ui.screens import routes
from game.ui.widgets.game_card import game_card, remark
from game.ui.widgets.gauges import figure
from game.ui.widgets.pages import tabs, turn_tab
from game.ui.widgets.score_rows import score_row
from game.wording.games import date

TABS = {
    ListName.ETERNAL: N_("Eternal"),
    ListName.PERSONAL: N_("Personal"),
    ListName.TODAY: N_("Today"),
    ListName.FASTEST: N_("Fastest"),
}


Hall = Mapping[str, Sequence[Entry]]  # by the name of a classic list, or the id of a contest


def hall_of(context: Context) -> Hall:
    """The four classic lists, and then those of the features."""
    scores = context.saves.scores
    contests = {it.id: scores.ranking(it.id) for it in features.contests()}
    return dict[str, Sequence[Entry]](scores.rankings().items()) | contests


def list_title(name: str, *, short: bool = False) -> str:
    if name in TABS:
        return _((TABS if short else layout.TITLES)[ListName(name)])
    return next(_(it.title) for it in features.contests() if it.id == name)


class ListsScreen(Screen):
    def __init__(self, context: Context, new_id: str = "") -> None:
        """The entry `new_id` is highlighted."""
        super().__init__(context)
        self.shown: str = ListName.ETERNAL
        self.focus = "rows"
        self.rows: list[layout.Row] = []
        self._new_id, self._cursor = new_id, Cursor()
        self._rankings: Hall = {}
        self._length = 0

    def set_lists(self, rankings: Hall | Rankings, length: int) -> None:
        """The selection stays where it is."""
        self._rankings, self._length = dict[str, Sequence[Entry]](rankings.items()), length
        self.rows = layout.rows(self.shown, self._rankings[self.shown], length)
        self._game_of = lru_cache(maxsize=4)(self._replay)

    def show(self, name: str) -> None:
        self.shown = name
        self.set_lists(self._rankings, self._length)
        new = (n for n, row in enumerate(self.rows) if row.entry and row.entry.id == self._new_id)
        self._cursor = Cursor(next(new, 0))

    @property
    def entry(self) -> Entry | None:
        """The selected one."""
        return self.rows[self._cursor.selected].entry if self.rows else None

    @property
    def game(self) -> Match | None:
        return self._game_of(self._cursor.selected) if self.rows else None

    def _replay(self, index: int) -> Match | None:
        entry = self.rows[index].entry if self.shown in TABS else None  # A run is no game.
        if entry and (brought := game_of(entry)):  # with a list from a file
            return as_signed(brought, entry)
        return self.context.saves.scores.game_of(entry) if entry else None

    def watch(self) -> Reply:
        return Push(routes.review(self.context, self.game, watch=True)) if self.game else None

    def handle(self, command: Command) -> Reply:
        if self.focus != "rows" or len(self._rankings) < 2:
            return None
        return turn_tab(command, list(self._rankings), self.shown, self.show)

    def tab_row(self) -> Node | None:
        labels = [(name, list_title(name, short=True)) for name in self._rankings]
        return tabs(labels, self.shown, self.show) if len(labels) > 1 else None

    def list_view(self, empty: str = "") -> Node:
        return ListView(
            "rows",
            self._cursor,
            len(self.rows),
            lambda index: score_row(self.rows[index], len(self.rows), self._new_id),
            lambda _index: self.watch(),
            row_height=26,
            stretch=True,
            follows_pointer=False,  # or the way to a button would select another row
            empty=empty,
        )

    def card(self) -> Node:
        if self.game:
            return game_card(self.context, self.game)
        if contest := next((it for it in features.contests() if it.id == self.shown), None):
            details = resolve_name(contest.details) if contest.details else _run_card
            card: Node | None = details(self.context, self.entry) if self.entry else None
            return card or remark(_("This place is free."))
        if self.entry:
            return remark(_("This entry came without its game."))
        if self.shown == ListName.FASTEST:
            return remark(_("This place is free. Beat Bruno or a higher rung without help!"))
        return remark(_("This place is free. Win a game to take it!"))


def _run_card(_context: Context, entry: Entry) -> Node:
    name = Label(entry.name, BOLD, "centre", whole=True)
    day = Label(date(entry.at), QUIET, "centre")
    return Well(Space(), name, figure(str(entry.score), size=5), day, Space(), gap=8).grow()
