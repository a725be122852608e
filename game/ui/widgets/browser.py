"""Choosing a folder or a file. Listing runs on a thread, because a stalled mount blocks."""

import os
import string
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from pygame import Rect

from game.ai.worker import Job
from game.files.os_errors import describe
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    Cursor,
    Drawing,
    Label,
    ListView,
    Node,
    Reply,
    Row,
    TailLabel,
)
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, MIST, QUIET, RUST, Style
from game.ui.platform.commands import Command, Dropped, Key, Letter
from game.ui.screen import Cover, PopThen, Screen
from game.ui.widgets.dialogs import dialog

_MAX_ENTRIES = 20_000


def typed_path(text: str) -> Path:
    """A path as it is typed or pasted: perhaps in quotes, with ~, or as a file: address."""
    text = text.strip().strip("\"'")
    if text.startswith("file://"):
        host, path = urlsplit(text)[1:3]
        is_share = host not in ("", "localhost")
        text = unquote(
            f"//{host}{path}" if is_share else path.removeprefix("/" * (os.name == "nt"))
        )
    return Path(os.path.expanduser(text.replace("\0", ""))).absolute()  # noqa: PTH111 (Path's may raise)


class _Item(NamedTuple):
    is_file: bool
    path: Path


def _listing(folder: Path, files: bool) -> list[_Item] | str:
    """The folder's items, or why it cannot be read."""
    try:
        with os.scandir(folder) as entries:
            paths = [folder / it.name for it in islice(entries, _MAX_ENTRIES)]
    except OSError as error:
        return describe(error)
    # Unlike an entry's `is_dir`, this does not raise for a link that cannot be followed.
    items = (_Item(not os.path.isdir(path), path) for path in paths)  # noqa: PTH112
    found = [it for it in items if files or not it.is_file]
    # Hidden names come last. They are listed, since a data folder lies in ~/.local.
    found.sort(key=lambda it: (it.path.name[0] == ".", it.is_file, it.path.name.casefold()))
    if os.name == "nt" and folder == folder.parent:
        drives = (Path(f"{letter}:\\") for letter in string.ascii_uppercase)
        found[:0] = [_Item(False, it) for it in drives if it != folder and os.path.isdir(it)]  # noqa: PTH112
    return found


class Browser(Screen):
    cover = Cover.DIMS

    def __init__(
        self,
        context: Context,
        title: str,
        choose: Callable[[Path], Reply],
        begin: Path | None = None,
        *,
        files: bool = False,
    ) -> None:
        """It chooses a folder, or with `files` a file."""
        super().__init__(context)
        self._title, self._choose, self._files = title, choose, files
        self._go(begin or typed_path("~"))
        self.focus = "rows" if files else "choose"

    def _go(self, folder: Path) -> None:
        self.folder, self.problem = folder, _("Reading the folder…")
        self._items, self._cursor = [_Item(False, folder.parent)], Cursor()
        self._job: Job[list[_Item] | str] | None = Job(lambda _stop: _listing(folder, self._files))

    def _open(self, index: int) -> Reply:
        is_file, path = self._items[index]
        if is_file:
            return self._take(path)
        self._go(path)
        return None

    def _take(self, path: Path) -> Reply:
        return PopThen(partial(self._choose, path))

    def update(self, dt: float) -> None:
        if self._job and (found := self._job.result()) is not None:
            self._job, self.problem = None, found if isinstance(found, str) else ""
            self._items += [] if isinstance(found, str) else found

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Dropped):
            return self._take(Path(command.path))
        if isinstance(command, Letter):
            names = enumerate(item.path.name.lower() for item in self._items)
            starts = (n for n, name in names if n and name.startswith(command.char))
            self._cursor.selected, self.focus = next(starts, self._cursor.selected), "rows"
        elif command in (Key.LEFT, Key.RIGHT) and self.focus == "rows":  # past a long list
            self.focus = "cancel" if self._files else "choose"
        else:
            return None
        return HANDLED

    def _row(self, index: int) -> Node:
        is_file, path = self._items[index]
        if index == 0:
            return Row(Label("▲  " + _("One folder up"), QUIET)).padded(12)
        return Row(Drawing(_paint_icon, is_file).wide(24), Label(path.name or str(path))).padded(12)

    def view(self) -> Node:
        choose = Action("choose", _("This folder"), partial(self._take, self.folder))
        cancel = Action("cancel", _("Cancel"), self.back)
        height = 236 if self.context.window.canvas.reflows else 424  # The path stays in view.
        return dialog(
            self._title,
            TailLabel(str(self.folder), Style(AMBER)),
            ListView("rows", self._cursor, len(self._items), self._row, self._open).high(height),
            Label(self.problem, QUIET, "centre"),
            buttons=[cancel] if self._files else [choose, cancel],
            width=820,
        )


def _paint_icon(canvas: Canvas, rect: Rect, is_file: bool) -> None:
    x, y = rect.x, rect.centery - 8
    if is_file:
        canvas.fill(MIST, (x + 4, y, 13, 17))
    else:
        canvas.fill(RUST, (x, y, 9, 4))
        canvas.fill(AMBER, (x, y + 3, 20, 13))
