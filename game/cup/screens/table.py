"""The game screen's actions in a cup: no hints, and a ball goes back only if both agree."""

from collections.abc import Sequence

from game.cup import wording
from game.cup.mode import Evening
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Action, Reply
from game.ui.platform.commands import Key
from game.ui.screen import Go, Push
from game.ui.screens.game.actions import Step, TableActions
from game.ui.screens.game.threats import ThreatMapSwitch
from game.ui.widgets.dialogs import Question


class CupActions(TableActions):
    asks_to_sign = False

    def __init__(self, context: Context, evening: Evening) -> None:
        assert evening.table
        super().__init__(context, evening.table)
        self._hurry = evening.table.hurry
        aided = [seat for seat in (0, 1) if self.table.warns(seat)]
        self.threat_map = ThreatMapSwitch(context, self.table, fixed=aided)

    def buttons(self) -> Sequence[Action]:
        if self.table.match.is_over:
            return self.reviews()[:1]
        if not self.table.match.humans:
            skip = Action("skip", _("Skip"), self._hurry, pad=Key.PAD_Y)
            return self._pacing()[0], skip, self._title()
        return self._undo(), self.resign(), self._title()

    def next_step(self) -> Step:
        return _("On with the cup"), _("To the standings"), self.leave

    def leave(self) -> Reply:
        """Goes back to the cup's own screen. The clocks stand meanwhile."""
        return Go.BACK

    def new_game(self) -> Action:
        return super().new_game()._replace(enabled=False)

    def play_again(self) -> Action:
        return super().play_again()._replace(enabled=False)

    def _title(self) -> Action:
        return Action("title", _("To the standings"), self.leave, "Esc", Key.BACK)

    def _undo(self) -> Action:
        return super()._undo()._replace(label=_("Take back"), run=self._ask_to_take_back)

    def _ask_to_take_back(self) -> Reply:
        match = self.table.named_match
        text = wording.take_back(match)
        labels = (_("Agreed"), _("No")) if len(match.humans) == 2 else (_("Take back"), _("Cancel"))
        answers = Action("yes", labels[0], self.table.undo), Action("no", labels[1], lambda: None)
        question = Question(self.context, _("Take back"), text, *answers)
        question.focus = "no"
        return Push(question)
