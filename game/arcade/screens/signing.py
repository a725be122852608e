"""The name entry at the end of a run."""

from game.arcade.rules.runs import TITLES, Contest
from game.arcade.saved import list_rows
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Node, Reply
from game.ui.platform.commands import Command
from game.ui.screen import FromTitle, Replace, Screen
from game.ui.screens.game.name_entry import signing_page
from game.ui.screens.records.scores import ScoresScreen
from game.ui.widgets.spelling import Speller


def after_run(context: Context, contest: Contest, run_id: str) -> Reply:
    """Leads to the name entry, or back to the arcade if the run had no points."""
    is_listed = any(it.id == run_id for it in context.saves.scores.ranking(contest))
    return Replace(SigningScreen(context, contest, run_id)) if is_listed else FromTitle("arcade")


class SigningScreen(Screen):
    """The run is on its list already, so leaving this screen loses only the name."""

    tune = "name_entry"

    def __init__(self, context: Context, contest: Contest, run_id: str) -> None:
        super().__init__(context)
        self._contest = contest
        ranking = context.saves.scores.ranking(contest)
        self._place, self._entry = next(it for it in enumerate(ranking, 1) if it[1].id == run_id)
        self._rows = list_rows(context.saves, contest, context.settings.list_length)
        name = context.saves.players.find(self._entry.name) or ""  # a guest has none yet
        self._speller = Speller(self, name, self._sign)

    def handle(self, command: Command) -> Reply:
        return self._speller.handle(command)

    def back(self) -> Reply:
        return Replace(_ListAfterRun(self.context, shown=self._contest, new_id=self._entry.id))

    def _sign(self) -> Reply:
        self.context.audio.play("signed")
        self.context.session.sign_entry(self._entry.id, self._speller.typed.text)
        return self.back()

    def view(self) -> Node:
        name = self._speller.typed.text or self._entry.name
        rows = [row._replace(name=name) if row.place == self._place else row for row in self._rows]
        title = _(TITLES[self._contest])
        return signing_page(self, self._speller, self._entry, self._place, title, rows)


class _ListAfterRun(ScoresScreen):
    def back(self) -> Reply:
        return FromTitle("arcade")
