"""A list from another machine or program: to look at, and to add to one's own."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.ai.worker import Job
from game.engine.names import printable
from game.errors import InputError
from game.highscore.lists import ListName, by_points
from game.i18n import _
from game.players.scores import Rankings
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Button,
    Cursor,
    Drawing,
    Fact,
    Label,
    ListView,
    Node,
    Panel,
    Reply,
    Row,
    Well,
)
from game.ui.paint import frames
from game.ui.paint.theme import AMBER, BOLD, MINT, QUIET, TEXT, Style
from game.ui.platform.commands import Key
from game.ui.screen import Go, Replace
from game.ui.screens.records.lists import ListsScreen
from game.ui.widgets.dialogs import tell
from game.ui.widgets.game_card import remark
from game.ui.widgets.pages import page
from game.ui.widgets.working import patiently

if TYPE_CHECKING:
    from game.highscore.importing import Incoming
    from game.highscore.importing.findings import Finding


class OtherListScreen(ListsScreen):
    """A list of Fourfall's shows as it ranks. A typed one shows line by line, with ticks."""

    def __init__(self, context: Context, path: Path, on_import: Callable[[int], None]) -> None:
        """`on_import` is told how many entries were added."""
        super().__init__(context)
        self._path, self._on_import = path, on_import
        self._incoming: Incoming | None = None
        self._ticked: set[Finding] = set()
        self._new = 0
        self._job: Job[tuple[Incoming, int]] | None = Job(lambda _stop: self._read())

    def _read(self) -> tuple[Incoming, int]:
        from game.highscore.importing import preview_import  # here, because it is slow to load

        return self._counted(preview_import(self._path))

    def _counted(self, incoming: Incoming) -> tuple[Incoming, int]:
        """The list, and how many of its results are new."""
        return incoming, len(self.context.saves.scores.new_in(incoming))

    def update(self, dt: float) -> Reply:
        if not (self._job and self._job.done and self.in_view):
            return None
        job, self._job = self._job, None
        try:
            found = job.result()
        except InputError as error:
            return Replace(tell(self.context, _("Open another list"), str(error)).screen)
        assert found
        if not self._incoming:
            self._show(found[0])
        self._incoming, self._new = found
        return None

    def _show(self, incoming: Incoming) -> None:
        self.focus, lists = "rows", incoming.lists
        self._ticked = {line for line in incoming.lines if not line.reason}
        doubtful = (n for n, line in enumerate(incoming.lines) if line.is_doubtful)
        self._cursor = Cursor(next(doubtful, 0))
        if not incoming.typed:
            rankings: Rankings = {
                ListName.ETERNAL: by_points(lists.eternal),
                ListName.PERSONAL: lists.personal,
                ListName.FASTEST: lists.fastest,
            }
            length = max(self.context.settings.list_length, *map(len, rankings.values()))
            self.set_lists(rankings, length)

    def view(self) -> Node:
        note = _("Your own lists stay as they are until you add this one.")
        if lines := self._incoming.lines if self._incoming else ():
            rows: Node = ListView(
                "rows", self._cursor, len(lines), lambda n: self._line(lines[n]), self._tick
            )
            note = _("Tick the lines that are results, then add them.")
        else:
            rows = self.list_view(empty=_("Reading the file…"))
        main = Panel(printable(self._path.name), self.tab_row(), rows, gap=6)
        return page(self, _("High scores"), main.grow(9), self._side().grow(4).high(200), note=note)

    def _line(self, line: Finding) -> Node:
        is_ticked = line in self._ticked
        style = TEXT if is_ticked else Style(AMBER) if line.is_doubtful else QUIET
        if line.points is None:
            return Row(Node().wide(30), Label(printable(line.text), style)).padded(12)
        box = Drawing(frames.tick_box, is_ticked).wide(30)
        points = Label(str(line.points), style, "right").wide(160)
        return Row(box, Label(line.name, style), points).padded(12)

    def _tick(self, index: int) -> None:
        incoming = self._incoming
        if incoming and incoming.lines[index].points is not None:
            self._ticked = ticked = self._ticked ^ {incoming.lines[index]}
            self._job = Job(lambda _stop: self._counted(incoming.taking(ticked)))

    def _side(self) -> Node:
        incoming = self._incoming
        if incoming is None:
            return Panel(_("This list"), remark(_("Reading the file…")))
        facts = Well(
            Fact(_("Results"), str(len(incoming.rows)), dots=True),
            Fact(_("New to you"), str(self._new), BOLD.tinted(MINT), dots=True),
        )
        details = self.card()
        if incoming.lines:
            line = incoming.lines[self._cursor.selected]
            details = remark(str(line) if line.reason else printable(line.text))
        add = Action("add", _("Add to my lists"), self._add, "A", Key.PAD_X, self._new > 0)
        return Panel(_("This list"), facts, details, Button(add, chosen=True), gap=6)

    def _add(self) -> Reply:
        def finish(count: int) -> Reply:
            self._on_import(count)
            return Go.BACK

        assert self._incoming
        chosen = self._incoming.taking(self._ticked) if self._incoming.typed else self._incoming
        add = partial(self.context.saves.scores.import_list, chosen)
        return patiently(self.context, add, finish)
