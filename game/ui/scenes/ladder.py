"""The ten opponents, with one name's record against each."""

from pygame import Rect

from game.ai.ladder import LADDER
from game.engine.names import name_key
from game.i18n import _
from game.storage.settings import Mode
from game.ui.canvas import Canvas
from game.ui.commands import Command, Key
from game.ui.context import Context
from game.ui.navigation import Push, Reply
from game.ui.scene import Scene
from game.ui.scenes.new_game import NewGameScene
from game.ui.sprites import Mood
from game.ui.theme import AMBER, GOLD, HEADING, ICE, QUIET, STEEL, TEXT, Style
from game.ui.widgets import backdrop, footer, frames, portraits
from game.ui.widgets.buttons import Stepper
from game.ui.widgets.control import Control
from game.ui.widgets.rows import Rows
from game.wording import games as wording

_COLUMNS = (900, 1000, 1100)  # wins, draws, losses


class LadderScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.arcade.results.reload()
        self._record = context.arcade.results.record
        own = context.arcade.player_name(0)
        others = (
            name for name in context.arcade.saves.players.names() if name_key(name) != name_key(own)
        )
        self._names, self._shown = [own, *sorted(others, key=name_key)], 0
        self._top_down = LADDER[::-1]
        self._rows = Rows(
            "rows", Rect(38, 158, 1204, 494), 49, draw_row=self._draw_row, open_row=self._play
        )
        beaten = (o.rung for o in LADDER if self._record(own).against(o.id).unassisted_wins)
        self._rows.show(len(LADDER), len(LADDER) - 1 - max(beaten, default=0))
        self.focus = "rows"

    def _play(self, index: int) -> Reply:
        return Push(NewGameScene(self.context, Mode.HUMAN_PROGRAM, self._top_down[index].id))

    def _step_name(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self._names)

    def controls(self) -> list[Control]:
        rect, name = Rect(38, 118, 640, 38), self._names[self._shown]
        who = Stepper("name", rect, _("Record of"), name, self._step_name, 470)
        return [who, self._rows, footer.back_button(self.context, self.back)]

    def handle(self, command: Command) -> Reply:
        if command in (Key.LEFT, Key.RIGHT):
            self._step_name(1 if command is Key.RIGHT else -1)
            return None
        return super().handle(command)

    def paint(self, canvas: Canvas) -> None:
        backdrop.marquee(canvas, _("Opponents"))
        frames.panel(canvas, Rect(24, 106, 1232, 560))
        for x, label in zip(_COLUMNS, (_("Won"), _("Drawn"), _("Lost")), strict=True):
            canvas.text(label, (x, 132), QUIET, "centre")
        canvas.text(_("Beaten"), (1194, 132), QUIET, "centre")
        footer.draw(canvas, _("Choose anyone to play them. A star marks a win without help."))

    def _draw_row(self, canvas: Canvas, index: int, rect: Rect) -> None:
        opponent, y = self._top_down[index], rect.centery - 7
        standing = self._record(self._names[self._shown]).against(opponent.id)
        beaten = standing.unassisted_wins > 0
        canvas.text(str(opponent.rung), (rect.x + 52, y - 3), Style(ICE, 3, bold=True), "right")
        frame = Rect(rect.x + 68, rect.y + 3, 43, 43)
        portraits.draw(canvas, opponent.id, frame, 1, Mood.BEATEN if beaten else Mood.CALM)
        canvas.text(opponent.name.upper(), (rect.x + 126, y - 10), HEADING.tinted(GOLD))
        canvas.text(wording.strength_name(opponent.id), (rect.x + 262, y - 10), QUIET)
        canvas.text(opponent.description, (rect.x + 126, y + 11), width=680)
        for x, count in zip(
            _COLUMNS, (standing.wins, standing.draws, standing.losses), strict=True
        ):
            canvas.text(str(count), (x, y), TEXT if count else TEXT.tinted(STEEL), "centre")
        if beaten:
            canvas.text("★", (1194, y - 7), Style(AMBER, 4), "centre")
