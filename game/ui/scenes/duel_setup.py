"""The Duel screen: choosing the folder, and the duels that are still open."""

import os
from functools import partial
from pathlib import Path

from pygame import Rect

from game.ai.ladder import LADDER
from game.ai.worker import Job
from game.duel.lookout import Lookout
from game.duel.open_duels import open_duels
from game.duel.record import same_folder
from game.duel.transports.fifos import HAS_PIPES
from game.engine.names import clean_name
from game.errors import InputError
from game.i18n import _
from game.play.modes.duel import Duel
from game.play.saves import default_name
from game.ui.canvas import Canvas
from game.ui.commands import Command, Dropped
from game.ui.context import Context
from game.ui.navigation import Act, Go, Push, Reply
from game.ui.scene import Scene
from game.ui.scenes.dialogs import Question, confirm
from game.ui.scenes.folder_browser import FolderBrowser, typed_folder
from game.ui.scenes.name_prompt import name_controls
from game.ui.theme import AMBER, MINT, QUIET, Style
from game.ui.widgets import backdrop, footer, frames
from game.ui.widgets.buttons import BigButton, Button, Stepper
from game.ui.widgets.control import Control
from game.ui.widgets.rows import Rows
from game.ui.widgets.text_entry import TextField, Typed, tail
from game.wording import games as wording

_X, _WIDTH = 42, 684
_RECENT = 3
_PATIENCE = 0.1  # seconds


class DuelSetupScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        settings, paste = context.settings, context.window.paste
        self._name = Typed(settings.names[0], paste)
        self._folder = Typed(next(iter(settings.duel_folders), ""), paste, limit=1000)
        self._player = 0  # the rung that plays this side; 0 is the human
        self._pipes = False
        self._lookout = Lookout()
        self._open = open_duels(context.arcade.folder)
        self._rows = Rows(
            "open", Rect(774, 156, 468, 200), 49, draw_row=self._draw_row, open_row=self._resume
        )
        self._rows.show(len(self._open))
        self._rows.enabled = bool(self._open)
        self.focus = "open" if self._open else "start" if self._folder.text else "browse"

    def update(self, dt: float) -> Reply:
        chosen = self._folder.text.strip() and not self._pipes
        self._lookout.watch(typed_folder(self._folder.text) if chosen else None)
        return None

    def close(self) -> None:
        self._lookout.close()

    def look(self) -> tuple[str, ...]:
        return tuple(self._lookout.waiting)

    def controls(self) -> list[Control]:
        context, settings = self.context, self.context.settings
        placeholder = _("Type, paste or drop a folder here")
        recent = [
            Button(
                f"recent{n}",
                Rect(_X + 230 * n, 266, 224, 36),
                Path(folder).name or folder,
                partial(self._choose, folder),
            )
            for n, folder in enumerate(settings.duel_folders)
        ]
        player = LADDER[self._player - 1].name if self._player else _("You")
        link = _("named pipes") if self._pipes else _("move files")
        afterwards = _("delete") if settings.delete_duel_files else _("archive")
        steppers = [
            ("player", _("This side is played by"), player, self._step_player),
            ("files", _("Move files, when it is over"), afterwards, self._toggle_delete),
            *([("pipes", _("Moves travel by"), link, self._toggle_pipes)] if HAS_PIPES else []),
        ]
        return [
            TextField("folder", Rect(_X, 178, _WIDTH, 40), self._folder, self._submit, placeholder),
            Button("browse", Rect(_X, 224, 339, 36), _("Browse…"), self._browse),
            Button("paste", Rect(_X + 345, 224, 339, 36), _("Paste"), self._paste),
            *recent,
            *name_controls(
                self, "name", Rect(_X, 346, _WIDTH, 40), self._name, default_name(0), "start"
            ),
            *(
                Stepper(row[0], Rect(_X, 404 + 50 * n, _WIDTH, 44), *row[1:])
                for n, row in enumerate(steppers)
            ),
            BigButton(
                "start",
                Rect(_X, 596, _WIDTH, 50),
                _("Join") if self._lookout.waiting else _("Wait for a player"),
                self._start,
                enabled=bool(self._folder.text.strip()),
            ),
            self._rows,
            footer.back_button(context, self.back),
        ]

    def handle(self, command: Command) -> Reply:
        return (
            self._choose(command.path) if isinstance(command, Dropped) else super().handle(command)
        )

    def _choose(self, folder: str) -> Reply:
        if folder.strip():
            self._folder.selected = True
            self._folder.add(folder.strip())
            self._folder.selected, self.focus = True, "start"
        return None

    def _paste(self) -> Reply:
        if not (text := self.context.window.paste()).strip():
            raise InputError(_("The clipboard is empty. Copy the path of a folder first."))
        return self._choose(text)

    def _browse(self) -> Reply:
        begin = typed_folder(self._folder.text) if self._folder.text.strip() else None
        return Push(FolderBrowser(self.context, begin, self._choose))

    def _submit(self) -> Reply:
        return (
            self._browse()
            if self.context.on_pad or not self._folder.text.strip()
            else self._start()
        )

    def _step_player(self, step: int) -> None:
        self._player = (self._player + step) % (len(LADDER) + 1)

    def _toggle_pipes(self, _step: int) -> None:
        self._pipes = not self._pipes

    def _toggle_delete(self, _step: int) -> None:
        self.context.change(delete_duel_files=not self.context.settings.delete_duel_files)

    def _start(self) -> Reply:
        folder = typed_folder(self._folder.text)
        # With a slip in its name, both would wait for ever. A stalled mount gives no answer.
        if Job(lambda _stop: os.access(folder, os.F_OK)).wait(_PATIENCE) is False:
            text = _("There is no folder {folder}").format(folder=folder)
            return confirm(self.context, _("Create it"), text, partial(self._wait_in, folder))
        for index, duel in enumerate(self._open):
            if same_folder(duel.folder, folder) and not self._pipes:
                return self._ask_which(index, folder)
        return self._wait_in(folder)

    def _ask_which(self, index: int, folder: Path) -> Reply:
        players = wording.against(self._open[index].name, self._open[index].peer_name)
        text = _("A duel is still open in this folder: {players}.").format(players=players)
        answers: list[tuple[str, str, Act]] = [
            ("resume", _("Continue"), partial(self._resume, index)),
            ("new", _("New duel"), partial(self._wait_in, folder)),
            ("no", _("Cancel"), lambda: None),
        ]
        return Push(Question(self.context, _("Open duels"), text, answers))

    def _wait_in(self, folder: Path) -> Reply:
        arcade, settings = self.context.arcade, self.context.settings
        name = clean_name(self._name.text)
        recent = dict.fromkeys((str(folder), *settings.duel_folders))
        arcade.change_settings(
            names=(name, settings.names[1]), duel_folders=tuple(recent)[:_RECENT]
        )
        opponent = LADDER[self._player - 1].id if self._player else None
        new_duel = partial(Duel, pipes=self._pipes, delete=settings.delete_duel_files, new=True)
        arcade.set_host(new_duel(arcade, folder, None if opponent else name, opponent))
        return Go.TABLE

    def _resume(self, index: int) -> Reply:
        arcade = self.context.arcade
        arcade.set_host(Duel(arcade, (it := self._open[index]).folder, it.name, key=it.key))
        return Go.TABLE

    def _draw_row(self, canvas: Canvas, index: int, rect: Rect) -> None:
        duel = self._open[index]
        turn = {True: _("Your turn"), False: _("Waiting"), None: _("Between games")}[duel.my_turn]
        canvas.text(
            turn, (rect.right - 10, rect.y + 7), Style(AMBER) if duel.my_turn else QUIET, "right"
        )
        players = wording.against(duel.name, duel.peer_name)
        canvas.text(players, (rect.x + 10, rect.y + 7), width=rect.w - 34 - canvas.measure(turn))
        canvas.text(tail(canvas, str(duel.folder), rect.w - 20), (rect.x + 10, rect.y + 28), QUIET)

    def paint(self, canvas: Canvas) -> None:
        backdrop.marquee(canvas, _("Duel"))
        frames.panel(canvas, Rect(24, 108, 720, 556), _("New duel"))
        frames.heading(canvas, _("Shared folder"), (_X, 156), _WIDTH)
        frames.heading(canvas, _("Your name"), (_X, 324), _WIDTH)
        if self._pipes:
            canvas.text(
                _("Pipes work on one machine only, and end when a side leaves."),
                (_X, 566),
                Style(AMBER),
                width=_WIDTH,
            )
        elif names := ", ".join(self._lookout.waiting[:8]):
            text = _("Waiting there: {names}").format(names=names)
            canvas.text(text, (_X + _WIDTH / 2, 566), Style(MINT), "centre", _WIDTH)
        frames.panel(canvas, Rect(760, 108, 496, 262), _("Open duels"))
        frames.panel(canvas, Rect(760, 384, 496, 280), _("How it works"))
        text = _(
            "Both players choose the same folder: a network share, or one that a sync tool keeps "
            "alike on both machines.\n\nEach move is a small file in it. You can leave for days "
            "and go on later. Whoever was waiting first begins."
        )
        canvas.paragraph(text, Rect(782, 440, 452, 210))
        footer.draw(canvas, _("No server, no account, no open port."))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self._open:
            canvas.text(_("None yet"), self._rows.rect.move(0, -7).center, QUIET, "centre")
