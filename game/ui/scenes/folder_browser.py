"""Choosing a folder. Listing runs on a thread, because a stalled mount blocks."""

import os
import string
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pygame import Rect

from game.ai.worker import Job
from game.i18n import _
from game.storage.os_errors import describe
from game.ui.canvas import Canvas
from game.ui.commands import Command, Key, Letter
from game.ui.context import Context
from game.ui.navigation import PopThen, Reply
from game.ui.scene import Scene
from game.ui.scenes.dialogs import button_row, centred, draw_dialog
from game.ui.theme import AMBER, QUIET, RUST, Style
from game.ui.widgets.control import Control
from game.ui.widgets.rows import Rows
from game.ui.widgets.text_entry import tail

_RECT = centred(820, 600)
_MAX_ENTRIES = 20_000


def typed_folder(text: str) -> Path:
    """A path as it is typed or pasted: perhaps in quotes, with ~, or as a file: address."""
    text = text.strip().strip("\"'")
    if text.startswith("file://"):
        host, path = urlsplit(text)[1:3]
        is_share = host not in ("", "localhost")
        text = unquote(
            f"//{host}{path}" if is_share else path.removeprefix("/" * (os.name == "nt"))
        )
    return Path(os.path.expanduser(text.replace("\0", ""))).absolute()  # noqa: PTH111 (Path's may raise)


def _subfolders(folder: Path) -> list[Path] | str:
    """Or why they cannot be listed."""
    try:
        with os.scandir(folder) as entries:
            names = [
                e.name for e in islice(entries, _MAX_ENTRIES) if e.is_dir() and e.name[0] != "."
            ]
    except OSError as error:
        return describe(error)
    found = [folder / name for name in sorted(names, key=str.casefold)]
    if os.name == "nt" and folder == folder.parent:
        drives = (Path(f"{letter}:\\") for letter in string.ascii_uppercase)
        found[:0] = [drive for drive in drives if drive != folder and os.path.isdir(drive)]  # noqa: PTH112
    return found


class FolderBrowser(Scene):
    covers_all = False

    def __init__(
        self, context: Context, begin: Path | None, choose: Callable[[str], Reply]
    ) -> None:
        super().__init__(context)
        self._choose = choose
        rect = Rect(_RECT.x + 20, _RECT.y + 86, _RECT.w - 40, 424)
        self._rows = Rows("rows", rect, 30, draw_row=self._draw_row, open_row=self._enter)
        self._go(begin or typed_folder("~"))
        self.focus = "rows"

    def _go(self, folder: Path) -> None:
        self.folder, self._problem = folder, _("Reading the folder…")
        self._entries = [folder.parent]
        self._rows.show(1)
        self._listing: Job[list[Path] | str] | None = Job(lambda _stop: _subfolders(folder))

    def _enter(self, index: int) -> None:
        self._go(self._entries[index])

    def update(self, dt: float) -> Reply:
        if self._listing and (found := self._listing.result()) is not None:
            self._listing, self._problem = None, found if isinstance(found, str) else ""
            self._entries += [] if isinstance(found, str) else found
            self._rows.show(len(self._entries))
        return None

    def look(self) -> str:
        return self._problem

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Letter):
            starts = (
                n
                for n, path in enumerate(self._entries)
                if n and path.name.lower().startswith(command.char)
            )
            self._rows.show(len(self._entries), next(starts, self._rows.selected))
        if command in (Key.LEFT, Key.RIGHT) and self.focus == "rows":  # past a long list
            self.focus = "choose"
            return None
        return super().handle(command)

    def controls(self) -> list[Control]:
        def choose() -> Reply:
            return PopThen(lambda: self._choose(str(self.folder)))

        buttons = [("choose", _("This folder"), choose), ("cancel", _("Cancel"), self.back)]
        return [self._rows, *button_row(_RECT, buttons)]

    def _draw_row(self, canvas: Canvas, index: int, rect: Rect) -> None:
        x, y = rect.x + 12, rect.centery - 7
        if index == 0:
            canvas.text("▲  " + _("One folder up"), (x, y), QUIET)
            return
        canvas.fill(RUST, (x, y - 1, 9, 4))
        canvas.fill(AMBER, (x, y + 2, 20, 13))
        path = self._entries[index]
        canvas.text(path.name or str(path), (x + 32, y), width=rect.w - 56)

    def paint(self, canvas: Canvas) -> None:
        draw_dialog(canvas, _RECT, _("Shared folder"))
        canvas.text(
            tail(canvas, str(self.folder), _RECT.w - 48), (_RECT.x + 24, _RECT.y + 58), Style(AMBER)
        )
        canvas.text(self._problem, (_RECT.centerx, _RECT.y + 516), QUIET, "centre", _RECT.w - 48)
