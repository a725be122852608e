"""The opponents, with one name's record against each."""

from game.ai.ladder import LADDER
from game.engine.names import name_key
from game.i18n import _
from game.storage.settings import Lineup
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Centred,
    Column,
    Cursor,
    Label,
    ListView,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    Stepper,
)
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import AMBER, BOLD, GOLD, ICE, QUIET, STEEL, TEXT, Style
from game.ui.platform.commands import Command, Key
from game.ui.screen import Push, Screen
from game.ui.screens.game.new_game import NewGameScreen
from game.ui.widgets.pages import page
from game.ui.widgets.portraits import Portrait
from game.wording import games as wording

_COLUMN = 100


class LadderScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        own = context.saves.player_name(0)
        others = (name for name in context.saves.players.names() if name_key(name) != name_key(own))
        self._names, self._shown = [own, *sorted(others, key=name_key)], 0
        beaten = (
            o.rung
            for o in LADDER
            if context.saves.results.record(own).against(o.id).unassisted_wins
        )
        self._cursor = Cursor(len(LADDER) - 1 - max(beaten, default=0))
        self.focus = "rows"

    def _play(self, index: int) -> Reply:
        return Push(NewGameScreen(self.context, Lineup.HUMAN_PROGRAM, LADDER[-1 - index].id))

    def _step_name(self, step: int) -> Reply:
        self._shown = (self._shown + step) % len(self._names)
        return HANDLED

    def handle(self, command: Command) -> Reply:
        if command in (Key.LEFT, Key.RIGHT):
            return self._step_name(1 if command is Key.RIGHT else -1)
        return None

    def view(self) -> Node:
        who = Stepper("name", _("Record of"), self._names[self._shown], self._step_name).high(38)
        titles = (
            Label(it, QUIET, "centre").wide(_COLUMN) for it in (_("Won"), _("Drawn"), _("Lost"))
        )
        rows = ListView(
            "rows", self._cursor, len(LADDER), self._row, self._play, row_height=46, stretch=True
        )
        panel = Panel("", Row(who, *titles, Node().wide(50), gap=0), rows, gap=4).grow()
        note = _("Choose anyone to play them. A star marks a win without help.")
        return page(self, _("Opponents"), panel, note=note)

    def _row(self, index: int) -> Node:
        opponent = LADDER[-1 - index]
        standing = self.context.saves.results.record(self._names[self._shown]).against(opponent.id)
        beaten = standing.unassisted_wins > 0
        name = Label(opponent.name.upper(), BOLD.tinted(GOLD)).wide(130)
        title = Row(name, Label(wording.strength_name(opponent.id), QUIET)).high(21)
        return Row(
            Label(str(opponent.rung), Style(ICE, 3, bold=True), "right").wide(50),
            Portrait(opponent.id, 1, Mood.BEATEN if beaten else Mood.CALM).node(43).wide(74),
            Centred(Column(title, Paragraph(opponent.description, leading=21), gap=0)),
            *(
                Label(str(n), TEXT if n else TEXT.tinted(STEEL), "centre").wide(_COLUMN)
                for n in (standing.wins, standing.draws, standing.losses)
            ),
            Label("★" * beaten, Style(AMBER, 4), "centre").wide(48),
            gap=0,
        )
