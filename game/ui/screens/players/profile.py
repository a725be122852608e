"""The Players screen: who is playing, and each one's rating and record."""

from collections.abc import Callable
from functools import partial

from game import features
from game.engine.names import clean_name
from game.i18n import _, ngettext
from game.play.saves import default_name
from game.players.records import Record
from game.store.settings import Lineup
from game.ui.context import Context
from game.ui.kit import (
    Action,
    BigButton,
    Button,
    Column,
    Cursor,
    Grid,
    Label,
    ListView,
    Node,
    Panel,
    Reply,
    Row,
    Well,
)
from game.ui.paint.theme import GOLD, ICE, QUIET, Style
from game.ui.screen import Go, Push, Screen
from game.ui.screens.new_game import NewGameScreen
from game.ui.screens.players.rating_graph import rating_graph
from game.ui.screens.players.records import records_panel
from game.ui.screens.records.games import GamesScreen
from game.ui.widgets.dialogs import Question, confirm_giving_up
from game.ui.widgets.pages import PANEL_GAP, page
from game.ui.widgets.people import display_name, face_named, rating_text
from game.ui.widgets.pickers import PLAYER_ROW, PlayerPicker, PortraitPicker, player_row
from game.ui.widgets.portraits import Portrait
from game.ui.widgets.spelling import NamePrompt
from game.ui.widgets.working import patiently
from game.wording.cast import short_name


class PlayersScreen(Screen):
    def __init__(self, context: Context, *, adding: bool = False) -> None:
        super().__init__(context)
        self._adding = adding
        self._players = context.saves.players
        context.saves.folder.reload()
        self._cursor, self._record_cursor = Cursor(), Cursor()
        self._show(context.player)
        self.focus = "names" if len(self._names) > 1 else "new"

    def update(self, dt: float) -> Reply:
        adding, self._adding = self._adding, False
        return self._ask_new_name() if adding else None

    def _show(self, name: str) -> None:
        self._names = [*self._players.names(), ""]  # the guest last
        self._cursor.selected = self._names.index(self._players.find(name) or "")

    @property
    def _name(self) -> str:
        return self._names[self._cursor.selected]

    @property
    def _others(self) -> list[str]:
        return [name for name in self._names if name and name != self._name]

    def view(self) -> Node:
        context = self.context
        record = context.saves.players.record(self._name or default_name(0))
        names = ListView(
            "names",
            self._cursor,
            len(self._names),
            lambda n: player_row(context, self._names[n], ticked=self._names[n] == context.player),
            lambda _row: self._play_as(),
            row_height=PLAYER_ROW,
            follows_pointer=False,
        )
        new = Button(Action("new", _("New player"), self._ask_new_name))
        can_merge = bool(self._name and self._others)
        merge = Action("merge", _("Merge with…"), self._ask_whom_to_merge, enabled=can_merge)
        listed = Panel(_("Names"), names, Column(new, Button(merge), gap=4))
        people = Row(listed.grow(3), self._card(record).grow(4), gap=PANEL_GAP)
        records = records_panel(context, record, self._record_cursor, self._challenge)
        note = _("A star marks a win without help. Open an opponent's row to play them.")
        if record.ratings and record.rating.is_provisional:
            note = _("A ? marks a rating that rests on few games, a star a win without help.")
        return page(
            self, _("Players"), people.grow(3).high(180), records.grow(2).high(330), note=note
        )

    def _card(self, record: Record) -> Node:
        name, games = self._name, len(record.ratings)
        rated = ngettext("{count} rated game", "{count} rated games", games).format(count=games)
        figures = Column(
            Label(display_name(name).upper(), Style(GOLD, 3, bold=True)).grow(),
            Label(rating_text(record.rating), Style(ICE, 4, bold=True)).grow(),
            Label(rated, QUIET).grow(),
            gap=0,
        )
        portrait = Portrait(face_named(self.context, name), 0).node(104)
        head = Well(Row(portrait, figures, gap=12)).padded(10, 10)
        edits = (
            Action("portrait", _("Portrait"), self._ask_portrait, enabled=bool(name)),
            Action("games", _("Games"), lambda: Push(GamesScreen(self.context, name))),
            Action("rename", _("Rename"), self._ask_other_name, enabled=bool(name)),
            Action("remove", _("Remove"), self._ask_to_remove, enabled=bool(name)),
        )
        insights = (
            Button(Action("insights", _("Insights"), partial(self._open, make)))
            for make in features.hooks("insights_screen")
        )
        play_as = _("Play as {name}").format(name=short_name(display_name(name)))
        return Panel(
            _("Rating"),
            head,
            *(badge(self.context, name) for badge in features.hooks("badge")),
            rating_graph(record.history),
            *insights,
            Grid(list(map(Button, edits)), 2).high(84),
            BigButton(Action("play_as", play_as, self._play_as)),
        )

    def _open(self, make: Callable[[Context, str], Screen]) -> Reply:
        return Push(make(self.context, self._name))

    def _play_as(self) -> Reply:
        self.context.choose_player(self._name)
        return Go.BACK

    def _challenge(self, opponent_id: str) -> Reply:
        self.context.choose_player(self._name)
        return Push(NewGameScreen(self.context, Lineup.HUMAN_PROGRAM, opponent_id))

    def _ask_new_name(self) -> Reply:
        return Push(NamePrompt(self.context, "", self._add))

    def _add(self, typed: str) -> Reply:
        name = clean_name(typed)
        if name and (known := self._players.find(name)):
            text = _("There is a player called {name} already.").format(name=known)
            same = Action("yes", _("That is me"), partial(self._seat, known))
            other = Action("no", _("Another name"), self._ask_new_name)
            return Push(Question(self.context, _("New player"), text, same, other))
        if not name:
            return None
        self._players.change(name)
        self._seat(name)
        return self._ask_portrait()

    def _seat(self, name: str) -> None:
        self._show(name)
        self.context.choose_player(self._name)
        self.focus = "play_as"

    def _ask_portrait(self) -> Reply:
        name = self._name
        face = face_named(self.context, name)
        return Push(
            PortraitPicker(self.context, face, lambda it: self._players.change(name, portrait=it))
        )

    def _ask_other_name(self) -> Reply:
        return Push(NamePrompt(self.context, self._name, self._rename, _("Rename")))

    def _ask_whom_to_merge(self) -> Reply:
        title = _("Who is the same person as {name}?").format(name=short_name(self._name))
        return Push(PlayerPicker(self.context, title, self._others, self._rename))

    def _rename(self, typed: str) -> Reply:
        old, other = self._name, self._players.find(typed)

        def rename() -> Reply:
            return patiently(self.context, partial(self._players.rename, old, typed), self._show)

        if other in (None, old):
            return rename()
        text = _("Make {old} and {new} one player, called {new}? This cannot be undone.")
        return confirm_giving_up(self.context, _("Merge"), text.format(old=old, new=other), rename)

    def _ask_to_remove(self) -> Reply:
        def remove() -> Reply:
            edit, self.focus = partial(self.context.saves.remove_player, self._name), "names"
            return patiently(self.context, edit, lambda _none: self._show(self.context.player))

        text = _(
            "Remove {name}, with rating, record and high scores? Not even a backup undoes that. "
            "The saved games stay."
        )
        return confirm_giving_up(self.context, _("Remove"), text.format(name=self._name), remove)


def new_player(context: Context) -> Screen:
    return PlayersScreen(context, adding=True)
