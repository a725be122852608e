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
from game.ui.kit import Action, Button, Cursor, Fact, Node, Page, Panel, Paragraph, Reply, Well
from game.ui.paint.theme import BOLD, MINT, QUIET
from game.ui.platform.commands import Key
from game.ui.screen import Go, Replace
from game.ui.screens.records.lists import ListsScreen
from game.ui.widgets.dialogs import tell
from game.ui.widgets.game_card import remark
from game.ui.widgets.pages import page
from game.ui.widgets.working import patiently

if TYPE_CHECKING:
    from game.highscore.importing import Incoming

_LEFT_OUT_SHOWN = 200


class OtherListScreen(ListsScreen):
    def __init__(self, context: Context, path: Path, on_import: Callable[[int], None]) -> None:
        """`on_import` is told how many entries were added."""
        super().__init__(context)
        self._path, self._on_import = path, on_import
        self._incoming: Incoming | None = None
        self._new = 0
        self._left_out: list[Node] = []
        self._left_out_cursor = Cursor()
        self._job: Job[tuple[Incoming, int]] | None = Job(lambda _stop: self._read())

    def _read(self) -> tuple[Incoming, int]:
        from game.highscore.importing import read_import  # here, because it is slow to load

        incoming = read_import(self._path)
        return incoming, len(self.context.saves.scores.new_in(incoming).entries())

    def update(self, dt: float) -> Reply:
        if not (self._job and self._job.done and self.in_view):
            return None
        job, self._job = self._job, None
        try:
            found = job.result()
        except InputError as error:
            return Replace(tell(self.context, _("Open another list"), str(error)).screen)
        assert found
        incoming, self._new = found
        self._incoming = incoming
        rankings: Rankings = {ListName.ETERNAL: by_points(incoming.lists.eternal)}
        if not incoming.typed:
            rankings[ListName.PERSONAL] = incoming.lists.personal
            rankings[ListName.FASTEST] = incoming.lists.fastest
        self.set_lists(
            rankings, max(self.context.settings.list_length, *map(len, rankings.values()))
        )
        self._left_out = [Paragraph(str(it), QUIET) for it in incoming.left_out[:_LEFT_OUT_SHOWN]]
        self.focus = "rows"
        return None

    def view(self) -> Node:
        rows = self.list_view(empty=_("Reading the file…"))
        main = Panel(printable(self._path.name), self.tab_row(), rows, gap=6)
        note = _("Your own lists stay as they are until you add this one.")
        return page(self, _("High scores"), main.grow(9), self._side().grow(4).high(200), note=note)

    def _side(self) -> Node:
        incoming = self._incoming
        if incoming is None:
            return Panel(_("This list"), remark(_("Reading the file…")))
        facts = Well(
            Fact(_("Results"), str(len(incoming.rows)), dots=True),
            Fact(_("New to you"), str(self._new), BOLD.tinted(MINT), dots=True),
            Fact(_("Lines left out"), str(len(incoming.left_out)), dots=True),
        )
        left_out = Page("left-out", self._left_out_cursor, self._left_out)
        add = Action("add", _("Add to my lists"), self._add, "A", Key.PAD_X, self._new > 0)
        details = left_out if self._left_out else self.card()
        return Panel(_("This list"), facts, details, Button(add, chosen=True), gap=6)

    def _add(self) -> Reply:
        def finish(count: int) -> Reply:
            self._on_import(count)
            return Go.BACK

        assert self._incoming
        add = partial(self.context.saves.scores.import_list, self._incoming)
        return patiently(self.context, add, finish)
