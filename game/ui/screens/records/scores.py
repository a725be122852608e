"""All high-score lists, where rows are renamed and removed and other lists are opened."""

from functools import partial
from pathlib import Path

from game.highscore.lists import ListName
from game.i18n import N_, _, pgettext
from game.players.scores import Placing
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    BigButton,
    Button,
    Centred,
    Column,
    Fact,
    Grid,
    Heading,
    Label,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    Well,
)
from game.ui.paint.theme import AMBER, BOLD, GOLD, MINT, QUIET, Style
from game.ui.platform.commands import Command, Dropped, Key
from game.ui.screen import Push
from game.ui.screens.records.lists import TABS, ListsScreen, hall_of, list_title
from game.ui.screens.records.other_list import OtherListScreen
from game.ui.widgets.browser import Browser
from game.ui.widgets.dialogs import confirm_giving_up
from game.ui.widgets.pages import page, turn_tab
from game.ui.widgets.people import FACES, face_named
from game.ui.widgets.pickers import face_buttons
from game.ui.widgets.spelling import NamePrompt
from game.ui.widgets.working import patiently
from game.wording import games as wording

_PURPOSES: dict[str, str] = {
    ListName.ETERNAL: N_("The best results of all time."),
    ListName.PERSONAL: N_("Each name once, with its best result."),
    ListName.TODAY: N_("The best results since the program started."),
    ListName.FASTEST: N_("Unassisted wins on rung 4 or higher, by thinking time."),
}
_BEST_RUNS = N_("The best runs of all time.")


class ScoresScreen(ListsScreen):
    def __init__(
        self,
        context: Context,
        signed: Placing | None = None,
        *,
        shown: str = ListName.ETERNAL,
        new_id: str = "",
    ) -> None:
        """After a win was `signed`, it shows that win's places instead of the buttons.

        After a run, the contest's list is `shown`, with the entry `new_id` marked.
        """
        super().__init__(context, signed.entry.id if signed else new_id)
        self._scores, self._signed = context.saves.scores, signed
        players = context.saves.players
        signer = players.find(signed.entry.name) if signed else None
        self._newcomer = signer if signer and not players.profile(signer).portrait else None
        self._imported = 0  # entries that the import on this screen has added
        context.saves.folder.reload()
        self._refresh()
        self.show(shown)
        self.focus, self.home = ("done", "") if self._new_id else ("rows", "rows")

    def enter(self) -> None:
        self.focus = self.home or self.focus
        self.update(0)  # The first frame after a slow edit shows its result.

    def _refresh(self) -> None:
        self._classic = self._scores.rankings()
        self.set_lists(hall_of(self.context), self.context.settings.list_length)

    def update(self, dt: float) -> None:
        if self._scores.rankings() is not self._classic:
            self._refresh()

    def handle(self, command: Command) -> Reply:
        if not self._signed:
            if isinstance(command, Dropped):
                return self._open_list(Path(command.path))
            return super().handle(command)
        if self.focus in FACES:
            return None
        if command is Key.UP and self.focus != "rows" and not self._newcomer:
            self.focus = "rows"
            return HANDLED
        return turn_tab(command, list(self._rankings), self.shown, self.show)

    def view(self) -> Node:
        foot = None if self._new_id else self._import_buttons()
        main = Panel(list_title(self.shown), self.tab_row(), self.list_view(), foot, gap=6)
        side = self._places(self._signed) if self._signed else self._selected_row()
        purpose = _(_PURPOSES.get(self.shown, _BEST_RUNS))
        note = f"◀ ▶  {purpose}"
        return page(self, _("High scores"), main.grow(9), side.grow(4).high(160), note=note)

    def _selected_row(self) -> Node:
        title = _("The game") if self.shown in TABS else _("The run")
        if self._new_id:
            return Panel(title, self.card(), self._go_on(), gap=4)
        has_entry, erase = self.entry is not None, (Key.ERASE, Key.DELETE)
        actions = (
            Action("watch", _("Watch"), self.watch, enabled=self.game is not None),
            Action("rename", _("Rename"), self._rename, "N", Key.PAD_X, has_entry),
            Action("remove", _("Remove"), self._remove, "X", Key.PAD_Y, has_entry, erase),
        )
        buttons = list(map(Button, actions[self.shown not in TABS :]))  # A run cannot be watched.
        foot = [Row(*buttons, gap=4)] if self.context.is_tall else buttons
        return Panel(title, self.card(), *foot, gap=4)

    def _rename(self) -> Reply:
        def rename(entry_id: str, name: str) -> Reply:
            edit = partial(self._scores.rename_entry, entry_id, name)
            return patiently(self.context, edit) if name.strip() else None

        if (entry := self.entry) is None:
            return None
        return Push(NamePrompt(self.context, entry.name, partial(rename, entry.id), _("Rename")))

    def _remove(self) -> Reply:
        if (entry := self.entry) is None:
            return None
        text = _("Take {name} with {score} points off all lists? This cannot be undone.")
        text = text.format(name=entry.name, score=entry.score)
        remove = partial(patiently, self.context, partial(self._scores.remove_entries, [entry.id]))
        return confirm_giving_up(self.context, _("Remove"), text, remove)

    def _import_buttons(self) -> Node:
        browse = Action("open", _("Open another list"), self._browse, "O", Key.MENU)
        label = _("Take back the import ({count})").format(count=self._imported)
        take_back = Button(Action("take-back", label, self._take_back)) if self._imported else None
        return Row(Button(browse), take_back, gap=4)

    def _browse(self) -> Reply:
        title = _("Choose a highscores.json or a typed list")
        return Push(Browser(self.context, title, self._open_list, files=True))

    def _open_list(self, path: Path) -> Reply:
        return Push(OtherListScreen(self.context, path, partial(setattr, self, "_imported")))

    def _take_back(self) -> Reply:
        self._imported, self.focus = 0, "rows"
        return patiently(self.context, self._scores.remove_last_import)

    def _places(self, signed: Placing) -> Node:
        remarks = "\n".join(wording.remarks(signed, self.context.settings.list_length))
        remark = Paragraph(remarks or _("Congratulations!"), Style(AMBER), "centre")
        name = Label(signed.entry.name, BOLD, "centre", whole=True)
        return Panel(
            _("Your places"),
            Well(name, Label(str(signed.entry.score), Style(GOLD, 5, True), "centre"), gap=4),
            Well(*(it.grow() for it in place_facts(signed))).padded(0, 8).high(116).grow(),
            Centred(remark).high(48).grow(),
            self._faces(self._newcomer) if self._newcomer else None,
            self._go_on(),
        )

    def _go_on(self) -> Node:
        return BigButton(Action("done", pgettext("to the next screen", "Go on"), self.back))

    def _faces(self, name: str) -> Node:
        players, is_tall = self.context.saves.players, self.context.is_tall
        faces = face_buttons(
            face_named(self.context, name), lambda face: players.change(name, portrait=face)
        )
        grid = Grid(faces, 12 if is_tall else 6, gap=2).high(64 if is_tall else 108)
        return Column(Heading(_("Choose a portrait")), grid, gap=6)


def place_facts(placing: Placing) -> list[Node]:
    """The entry's place on each list."""

    def fact(name: ListName) -> Node:
        number = placing.place(name)
        value = _("Place {place}").format(place=number) if number else "–"
        style = BOLD.tinted(MINT) if number else QUIET
        return Row(Fact(_(TABS[name]), value, style, dots=True)).padded(14)

    return list(map(fact, TABS))
