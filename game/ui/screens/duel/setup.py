"""The Duel screen: choosing the folder, and the duels that are still open."""

import os
from functools import partial
from pathlib import Path

from game.ai.ladder import LADDER
from game.ai.worker import Job
from game.duel.lookout import Lookout
from game.duel.open_duels import open_duels
from game.duel.record import same_folder
from game.duel.transports.fifos import HAS_PIPES
from game.engine.names import clean_name
from game.i18n import _
from game.play.modes.duel import Duel
from game.play.saves import default_name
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
)
from game.ui.paint.theme import AMBER, MINT, QUIET, Style
from game.ui.platform.commands import Command
from game.ui.screen import Go, Push, Screen
from game.ui.widgets.dialogs import Question, cancel_action, confirm
from game.ui.widgets.folder_field import FolderField
from game.ui.widgets.pages import PANEL_GAP, page
from game.ui.widgets.spelling import name_field
from game.wording import games as wording

_RECENT = 3
_PATIENCE = 0.1  # seconds


class DuelSetupScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._name = Typed(context.settings.names[0], context.window.paste)
        self._field = FolderField(self, context.settings.duel_folders, self._start, "start")
        self._player = 0  # the rung that plays this side; 0 is the human
        self._pipes = False
        self._lookout, self._cursor = Lookout(), Cursor()
        self._open = open_duels(context.saves.folder)
        self.focus = "open" if self._open else "start" if self._field.folder else "browse"

    def update(self, dt: float) -> None:
        self._lookout.watch(None if self._pipes else self._field.folder)

    def close(self) -> None:
        self._lookout.close()

    def handle(self, command: Command) -> Reply:
        return self._field.handle(command)

    def view(self) -> Node:
        rows = ListView(
            "open",
            self._cursor,
            len(self._open),
            self._row,
            self._resume,
            row_height=49,
            empty=_("None yet"),
        )
        text = _(
            "Both players choose the same folder: a network share, or one that a sync tool keeps "
            "alike on both machines.\n\nEach move is a small file in it. You can leave for days "
            "and go on later. Whoever was waiting first begins."
        )
        side = Column(
            Panel(_("Open duels"), rows).grow(),
            Panel(_("How it works"), Paragraph(text)),
            gap=PANEL_GAP,
        )
        note = _("No server, no account, no open port.")
        return page(self, _("Duel"), self._form().grow(10), side.grow(7), note=note)

    def _form(self) -> Node:
        delete, waiting = (
            self.context.settings.delete_duel_files,
            ", ".join(self._lookout.waiting[:8]),
        )
        player = LADDER[self._player - 1].name if self._player else _("You")
        if self._pipes:
            news = Label(
                _("Pipes work on one machine only, and end when a side leaves."),
                Style(AMBER),
                "centre",
            )
        else:
            news = Label(
                waiting and _("Waiting there: {names}").format(names=waiting), Style(MINT), "centre"
            )
        start = Action(
            "start",
            _("Join") if waiting else _("Wait for a player"),
            self._start,
            enabled=bool(self._field.folder),
        )
        return Panel(
            _("New duel"),
            self._field.node(),
            Space(),
            Heading(_("Your name")),
            name_field(self, "name", self._name, default_name(0), "start"),
            Space(),
            Stepper("player", _("This side is played by"), player, self._step_player),
            Stepper(
                "files",
                _("Move files, when it is over"),
                _("delete") if delete else _("archive"),
                lambda _step: self.context.change(delete_duel_files=not delete),
            ),
            Stepper(
                "pipes",
                _("Moves travel by"),
                _("named pipes") if self._pipes else _("move files"),
                self._toggle_pipes,
            )
            if HAS_PIPES
            else None,
            news.high(24).grow(),
            BigButton(start).high(50),
            gap=6,
        )

    def _row(self, index: int) -> Node:
        duel = self._open[index]
        turn = {True: _("Your turn"), False: _("Waiting"), None: _("Between games")}[duel.my_turn]
        state = Label(turn, Style(AMBER) if duel.my_turn else QUIET).snug()
        head = Row(Label(wording.against(duel.name, duel.peer_name)), state)
        return Column(head.grow(), TailLabel(str(duel.folder), QUIET).grow(), gap=0).padded(10, 3)

    def _step_player(self, step: int) -> None:
        self._player = (self._player + step) % (len(LADDER) + 1)

    def _toggle_pipes(self, _step: int) -> None:
        self._pipes = not self._pipes

    def _start(self) -> Reply:
        if (folder := self._field.folder) is None:
            return None
        wait = partial(self._wait_in, folder)
        # With a typo in its name, both would wait for ever. A stalled mount gives no answer.
        if Job(lambda _stop: os.access(folder, os.F_OK)).wait(_PATIENCE) is False:
            text = _("There is no folder {folder}").format(folder=folder)
            return confirm(self.context, _("Create it"), text, wait)
        for index, duel in enumerate(self._open):
            if same_folder(duel.folder, folder) and not self._pipes:
                players = wording.against(duel.name, duel.peer_name)
                text = _("A duel is still open in this folder: {players}.").format(players=players)
                resume = Action("resume", _("Continue"), partial(self._resume, index))
                answers = resume, Action("new", _("New duel"), wait), cancel_action()
                return Push(Question(self.context, _("Open duels"), text, *answers))
        return wait()

    def _wait_in(self, folder: Path) -> Reply:
        session, settings, name = (
            self.context.session,
            self.context.settings,
            clean_name(self._name.text),
        )
        recent = tuple(dict.fromkeys((str(folder), *settings.duel_folders)))[:_RECENT]
        self.context.change(names=(name, settings.names[1]), duel_folders=recent)
        opponent = LADDER[self._player - 1].id if self._player else None
        new_duel = partial(Duel, pipes=self._pipes, delete=settings.delete_duel_files, new=True)
        session.start(new_duel(session, folder, None if opponent else name, opponent))
        return Go.GAME

    def _resume(self, index: int) -> Reply:
        session, duel = self.context.session, self._open[index]
        session.start(Duel(session, duel.folder, duel.name, key=duel.key))
        return Go.GAME
