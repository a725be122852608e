"""The Duel screen's dialogs: whom to invite, and the options that few need."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.ai.ladder import LADDER, Opponent
from game.engine.names import clean_name
from game.i18n import _, pgettext
from game.ui.context import Context
from game.ui.kit import Action, Node, Paragraph, Reply, Stepper
from game.ui.paint.theme import QUIET
from game.ui.platform.commands import Command
from game.ui.screen import Cover, Go, PopThen, Screen
from game.ui.widgets.dialogs import dialog
from game.ui.widgets.spelling import Speller


@dataclass
class Player:
    """Who plays this side."""

    rung: int = 0  # 0 is the human

    @property
    def program(self) -> Opponent | None:
        return LADDER[self.rung - 1] if self.rung else None

    def step(self, step: int) -> None:
        self.rung = (self.rung + step) % (len(LADDER) + 1)


class DuelOptions(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, player: Player) -> None:
        super().__init__(context)
        self._player, self.focus = player, "player"

    def view(self) -> Node:
        program, delete = self._player.program, self.context.settings.delete_duel_files
        player = program.name if program else pgettext("who plays", "I do")
        return dialog(
            _("Duel"),
            Stepper("player", _("Who plays this side"), player, self._player.step, 220),
            Stepper(
                "files",
                _("Move files, when it is over"),
                _("delete") if delete else _("archive"),
                lambda _step: self.context.change(delete_duel_files=not delete),
                220,
            ),
            buttons=[Action("ok", _("OK"), lambda: Go.BACK)],
        )


class InvitationPrompt(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, invite: Callable[[str], Reply]) -> None:
        super().__init__(context)
        self._speller, self._invite = Speller(self, "", self._confirm), invite

    def _confirm(self) -> Reply:
        name = clean_name(self._speller.typed.text)
        return PopThen(partial(self._invite, name)) if name else None

    def handle(self, command: Command) -> Reply:
        return self._speller.handle(command)

    def view(self) -> Node:
        note = Paragraph(_("Only a player of this name can take it up."), QUIET, "centre")
        cancel = Action("cancel", _("Cancel"), lambda: Go.BACK)
        return dialog(_("Invitation"), note, self._speller.node(), buttons=[cancel], width=600)
