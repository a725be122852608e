"""Naming a shared folder: by typing, browsing, pasting, dropping, or from the recent ones."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.errors import InputError
from game.i18n import _
from game.ui.kit import (
    HANDLED,
    Act,
    Action,
    Button,
    Column,
    Heading,
    Node,
    Reply,
    Row,
    TextField,
    Typed,
)
from game.ui.platform.commands import Command, Dropped
from game.ui.screen import Push, Screen
from game.ui.widgets.browser import Browser, typed_path


class FolderField:
    """Its screen gives it the first say on each command."""

    def __init__(self, screen: Screen, recent: Sequence[str], submit: Act, then: str) -> None:
        """Enter in the field submits. Once a folder is chosen, the focus goes to `then`."""
        self._screen, self._recent, self._submit, self._then = screen, recent, submit, then
        paste = screen.context.window.paste
        self._typed = Typed(next(iter(recent), ""), paste, limit=1000, is_path=True)
        self._chosen = self._typed.text  # not typed, so a space or a quote at its end is meant

    @property
    def folder(self) -> Path | None:
        if not (text := self._typed.text).strip():
            return None
        return Path(text) if text == self._chosen else typed_path(text)

    def handle(self, command: Command) -> Reply:
        return self._choose(command.path) if isinstance(command, Dropped) else None

    def node(self) -> Node:
        browse = Action("browse", _("Browse…"), self._browse)
        paste = Action("paste", _("Paste"), self._paste)
        recent = (
            Button(Action(f"recent{n}", Path(folder).name or folder, partial(self._choose, folder)))
            for n, folder in enumerate(self._recent)
        )
        return Column(
            Heading(_("Shared folder")),
            TextField(
                "folder", self._typed, self._on_enter, _("Type, paste or drop a folder here")
            ),
            Row(Button(browse), Button(paste), gap=6).high(36),
            Row(*recent, gap=6).high(36) if self._recent else None,
            gap=6,
        )

    def _choose(self, folder: str | Path) -> Reply:
        self._chosen = str(folder)
        self._typed.replace(self._chosen)
        self._screen.focus = self._then
        return HANDLED

    def _paste(self) -> Reply:
        if not (text := self._screen.context.window.paste()).strip():
            raise InputError(_("The clipboard is empty. Copy the path of a folder first."))
        return self._choose(typed_path(text))

    def _browse(self) -> Reply:
        return Push(Browser(self._screen.context, _("Shared folder"), self._choose, self.folder))

    def _on_enter(self) -> Reply:
        return self._submit() if self.folder and not self._screen.context.on_pad else self._browse()
