"""The four high-score lists."""

from functools import lru_cache

from game.engine.match import Match
from game.highscore import layout
from game.highscore.entries import signed_game
from game.highscore.lists import ListName
from game.i18n import N_, _
from game.players.results import Placing
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    BigButton,
    Centred,
    Cursor,
    Fact,
    Label,
    ListView,
    Node,
    Panel,
    Paragraph,
    Reply,
    Well,
)
from game.ui.paint.theme import AMBER, BOLD, GOLD, MINT, QUIET, Style
from game.ui.platform.commands import Command, Key
from game.ui.screen import Push, Screen
from game.ui.screens.coach.review import ReviewScreen
from game.ui.widgets.game_card import game_card, remark
from game.ui.widgets.pages import page, tabs, turn_tab
from game.ui.widgets.score_rows import score_row
from game.wording import games as wording

_TABS = {
    ListName.ETERNAL: (N_("Eternal"), N_("The best results of all time.")),
    ListName.PERSONAL: (N_("Personal"), N_("Each name once, with its best result.")),
    ListName.TODAY: (N_("Today"), N_("The best results since the program started.")),
    ListName.FASTEST: (N_("Fastest"), N_("Unassisted wins on rung 4 or higher, by thinking time.")),
}


class ScoresScreen(Screen):
    def __init__(self, context: Context, signed: Placing | None = None) -> None:
        super().__init__(context)
        context.saves.results.reload()
        self._rankings = context.saves.results.rankings()
        self._signed, self._new_id = signed, signed.entry.id if signed else ""
        self._show(ListName.ETERNAL)
        self.focus = "done" if signed else "rows"

    def _show(self, name: ListName) -> None:
        self.shown = name
        self.rows = layout.rows(name, self._rankings[name], self.context.settings.list_length)
        new = (n for n, row in enumerate(self.rows) if row.entry and row.entry.id == self._new_id)
        self._cursor = Cursor(next(new, 0))
        self._game_of = lru_cache(maxsize=4)(self._replay)

    def _replay(self, index: int) -> Match | None:
        entry = self.rows[index].entry
        return signed_game(entry) if entry else None

    def _open(self, index: int) -> Reply:
        match = self._game_of(index)
        return Push(ReviewScreen(self.context, match, watch=True)) if match else None

    def handle(self, command: Command) -> Reply:
        if command is Key.UP and self.focus != "rows":
            self.focus = "rows"
            return HANDLED
        return turn_tab(command, list(_TABS), self.shown, self._show)

    def view(self) -> Node:
        def row(index: int) -> Node:
            return score_row(self.rows[index], len(self.rows), self._new_id)

        labels = [(name, _(label)) for name, (label, _purpose) in _TABS.items()]
        rows = ListView(
            "rows", self._cursor, len(self.rows), row, self._open, row_height=29, stretch=True
        )
        main = Panel(
            _(layout.TITLES[self.shown]), tabs(labels, self.shown, self._show), rows, gap=6
        )
        side = self._places(self._signed) if self._signed else self._game()
        note = f"◀ ▶  {_(_TABS[self.shown][1])}"
        return page(self, _("High scores"), main.grow(9), side.grow(4).high(120), note=note)

    def _game(self) -> Node:
        if match := self._game_of(self._cursor.selected):
            advice = Label(_("Open the row to watch it."), QUIET, "centre")
            return Panel(_("The game"), game_card(self.context, match), advice)
        if self.rows[self._cursor.selected].entry:
            return Panel(_("The game"), remark(_("This entry came without its game.")))
        return Panel(_("The game"), remark(_("This place is free. Win a game to take it!")))

    def _places(self, signed: Placing) -> Node:
        def place(name: ListName) -> Node:
            number = signed.place(name)
            value = _("Place {place}").format(place=number) if number else "–"
            return Fact(
                _(_TABS[name][0]), value, BOLD.tinted(MINT) if number else QUIET, dots=True
            ).grow()

        remarks = "\n".join(wording.remarks(signed, self.context.settings.list_length))
        name = Label(signed.entry.name, BOLD, "centre", whole=True)
        return Panel(
            _("Your places"),
            Well(name, Label(str(signed.entry.score), Style(GOLD, 5, True), "centre"), gap=4),
            Well(*map(place, _TABS)).high(116).grow(),
            Centred(Paragraph(remarks or _("Congratulations!"), Style(AMBER), "centre"))
            .high(48)
            .grow(),
            BigButton(Action("done", _("Go on"), self.back)),
        )
