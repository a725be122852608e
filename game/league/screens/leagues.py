"""Choosing a league by its folder, and founding one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.ai.ladder import LADDER
from game.ai.worker import Job
from game.errors import InputError
from game.i18n import _, ngettext, pgettext
from game.league.due import DueMoves
from game.league.master import Master, RoundResult
from game.league.master_queue import attempt
from game.league.memberships import Memberships
from game.league.mode import LeagueVisit
from game.league.rules.state import DEFAULT_RULES, MAX_TITLE_LENGTH, Rules, clean_title
from game.ui.context import Context
from game.ui.kit import (
    Action,
    BigButton,
    Column,
    Cursor,
    Heading,
    Label,
    ListView,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    Space,
    Stepper,
    TailLabel,
    Typed,
    Well,
)
from game.ui.paint.theme import AMBER, BOLD, GOLD, QUIET, Style
from game.ui.platform.commands import Command
from game.ui.screen import Cover, Go, Push, Screen
from game.ui.screens import routes
from game.ui.widgets.dialogs import dialog
from game.ui.widgets.folder_field import FolderField
from game.ui.widgets.pages import PANEL_GAP, page
from game.ui.widgets.portraits import Portrait
from game.ui.widgets.spelling import name_field

_DAYS = (1, 2, 3, 4, 5, 7, 10, 14, 30)
_SIZES = (2, 3, 4, 5, 6, 8, 10, 12, 16)


def entrance(context: Context) -> Screen:
    """Whoever has just one league goes straight there."""
    known = Memberships(context.saves.folder).all()
    if len(known) != 1:
        return LeaguesScreen(context)
    _visit(context, Path(known[0].folder))
    screen = routes.mode_screen(context)
    assert screen
    return screen


def _visit(context: Context, folder: Path) -> Reply:
    context.session.start(visit := LeagueVisit(context.session, folder))
    visit.client.watch()
    return Go.GAME


class LeaguesScreen(Screen):
    def __init__(self, context: Context, recent: Sequence[str] = ()) -> None:
        super().__init__(context)
        self._known = Memberships(context.saves.folder).all()
        self._field = FolderField(self, recent, self._open, "open")
        self._due, self._cursor = DueMoves(context.saves), Cursor()
        self._counts: dict[str, int] = {}
        self.focus = "known" if self._known else "folder"

    def update(self, dt: float) -> None:
        self._counts = self._due.by_league()

    def close(self) -> None:
        self._due.close()

    def handle(self, command: Command) -> Reply:
        return self._field.handle(command)

    def _open(self) -> Reply:
        return _visit(self.context, folder) if (folder := self._field.folder) else None

    def _found(self) -> Reply:
        return (
            Push(FoundingScreen(self.context, folder)) if (folder := self._field.folder) else None
        )

    def view(self) -> Node:
        has_folder = bool(self._field.folder)
        choose = Panel(
            _("Join or found a league"),
            None if self._known else self._club(),
            self._field.node(),
            BigButton(Action("open", _("Open its league"), self._open, enabled=has_folder)),
            BigButton(Action("found", _("Found a league"), self._found, enabled=has_folder)),
        )
        known = ListView(
            "known",
            self._cursor,
            len(self._known),
            self._row,
            lambda index: _visit(self.context, Path(self._known[index].folder)),
            row_height=49,
        )
        left = Column(
            Panel(_("Your leagues"), known).grow() if self._known else None,
            choose if self._known else choose.grow(),
            gap=PANEL_GAP,
        )
        note = _("For a club, an office or a family.")
        return page(self, _("League"), left.grow(10), _how_it_works().grow(8), note=note)

    def _club(self) -> Node:
        faces = (Portrait(it.id, n % 2).node(104) for n, it in enumerate(LADDER[1:5]))
        text = _("Take a network share or a synced folder. At one computer, any folder will do.")
        words = Paragraph(text, QUIET, "centre")
        return Well(
            Space(), Row(Space(), *faces, Space()).high(104), Space(), words, Space()
        ).grow()

    def _row(self, index: int) -> Node:
        league = self._known[index]
        count = self._counts.get(league.id, 0)
        due = ngettext("{count} move due", "{count} moves due", count).format(count=count)
        head = Row(Label(league.title), Label(due if count else "", Style(AMBER)).snug())
        return Column(head.grow(), TailLabel(league.folder, QUIET).grow(), gap=0).padded(10, 3)


def _how_it_works() -> Node:
    steps = (
        (
            pgettext("a league", "Found"),
            _("One of you is the master, and picks a folder that all can reach."),
        ),
        (_("Join"), _("The others open that folder. Several can join from one computer.")),
        (_("Play"), _("Everyone meets everyone twice. Move when you have time, or play live.")),
        (_("Climb"), _("A win has 2 points. The best go up a division for the next season.")),
    )
    rows = (
        Row(
            Label(str(number), Style(GOLD, 4, bold=True)).wide(44),
            Column(
                Space(), Label(verb.upper(), BOLD.tinted(AMBER)), Paragraph(text), Space(), gap=0
            ),
        ).grow()
        for number, (verb, text) in enumerate(steps, 1)
    )
    return Panel(_("How it works"), *rows, gap=2)


class FoundingScreen(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, folder: Path) -> None:
        super().__init__(context)
        self._folder = folder
        self._title = Typed(clean_title(folder.name), context.window.paste, MAX_TITLE_LENGTH)
        self._days, self._size = int(DEFAULT_RULES.days), DEFAULT_RULES.division_size
        self._delete = DEFAULT_RULES.delete
        self._job: Job[RoundResult | str] | None = None
        self.focus = "found"

    def _found(self) -> None:
        title = clean_title(self._title.text) or _("League")
        rules = Rules(title, self._days, self._size, self._delete)
        master = Master(self.context.saves.folder, self._folder)
        self._job = Job(lambda _stop: attempt(partial(Master.found, rules=rules), master))

    def update(self, dt: float) -> Reply:
        if self._job is None or (result := self._job.result()) is None:
            return None
        self._job = None
        if isinstance(result, str):
            raise InputError(result)
        return _visit(self.context, self._folder)

    def view(self) -> Node:
        days = ngettext("{count} day", "{count} days", self._days).format(count=self._days)
        files = _("delete") if self._delete else _("archive")
        return dialog(
            _("Found a league"),
            TailLabel(str(self._folder), QUIET),
            Heading(_("Title")),
            name_field(self, "title", self._title, _("League"), "found"),
            Stepper("days", _("Time for a move"), days, self._step_days, 220),
            Stepper("size", _("Players in a division"), str(self._size), self._step_size, 220),
            Stepper("files", _("Evaluated orders"), files, self._toggle_files, 220),
            Paragraph(_("You will be its master, and can play too."), QUIET, "centre"),
            buttons=(
                Action("found", _("Found it"), self._found, enabled=self._job is None),
                Action("cancel", _("Cancel"), self.back),
            ),
        )

    def _step_days(self, step: int) -> None:
        self._days = _DAYS[(_DAYS.index(self._days) + step) % len(_DAYS)]

    def _step_size(self, step: int) -> None:
        self._size = _SIZES[(_SIZES.index(self._size) + step) % len(_SIZES)]

    def _toggle_files(self, _step: int) -> None:
        self._delete = not self._delete
