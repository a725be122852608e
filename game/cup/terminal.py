"""A cup's game in the terminal, where a ball also goes back only if both agree."""

from game.cup import wording
from game.engine.match import Match
from game.errors import InputError
from game.i18n import NP_, _
from game.terminal.modes import HINT, REDO, UNDO, Command, TerminalMode, shown_word

_AGREE = NP_("command", "agreed")


class CupTerminal(TerminalMode):
    useless_commands = (HINT, REDO, _AGREE)
    _asked: Match | None = None  # as it stood at the question

    def commands(self) -> list[Command]:
        return [
            Command(UNDO, _("take back your last move"), self._ask),
            Command(_AGREE, "", self._agree),
        ]

    def _ask(self) -> str:
        table = self.session.table
        if not (table and table.can_undo):
            raise InputError(_("there is no move to take back"))
        self._asked = table.match
        answer = _("Type “{word}”, or play on.").format(word=shown_word(_AGREE))
        return f"{wording.take_back(table.named_match)} {answer}"

    def _agree(self) -> str:
        table = self.session.table
        if not (table and table.can_undo and table.match == self._asked):
            raise InputError(_("there is no move to take back"))
        table.undo()
        return _("Taken back. The game now counts as assisted.")
