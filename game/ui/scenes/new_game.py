"""The New game dialog."""

from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.ai.ladder import LADDER, Opponent, known_opponent
from game.engine.names import clean_name
from game.i18n import _
from game.play.saves import default_name
from game.storage.settings import Mode
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.navigation import Go, Reply
from game.ui.scene import Scene
from game.ui.scenes.dialogs import button_row, centred, draw_dialog
from game.ui.scenes.name_prompt import name_controls
from game.ui.theme import AMBER, BOLD, MINT, QUIET, SEAT_RAMPS, WHITE, Style
from game.ui.widgets import frames, portraits
from game.ui.widgets.buttons import Button, Choice, Switch
from game.ui.widgets.control import Control
from game.ui.widgets.text_entry import Typed
from game.wording import games as wording

_RECT = centred(940, 600)


@dataclass(eq=False, kw_only=True)
class _Face(Button):
    opponent: Opponent
    seat: int
    beaten: bool

    def draw(self, canvas: Canvas, focused: bool) -> None:
        rect = self.rect
        portraits.draw(canvas, self.opponent.id, rect, self.seat)
        if self.chosen:
            canvas.outline(MINT, rect.inflate(4, 4), 4)
        elif not focused:
            canvas.darken(rect, 0.62)
        if focused:
            canvas.outline(WHITE, rect.inflate(10, 10))
        if self.beaten:
            canvas.text("★", (rect.right - 4, rect.y + 5), Style(AMBER), "right")
        label = wording.strength_name(self.opponent.id) or str(self.opponent.rung)
        canvas.text(
            label, (rect.centerx, rect.bottom + 10), Style(MINT) if self.chosen else QUIET, "centre"
        )


class NewGameScene(Scene):
    covers_all = False

    def __init__(self, context: Context, mode: Mode | None = None, against: str = "") -> None:
        super().__init__(context)
        settings = context.settings
        self._mode = mode or settings.mode
        self._names = [Typed(name, context.window.paste) for name in settings.names]
        chosen = (settings.opponents[0], against or settings.opponents[1])
        self._opponents = [known_opponent(opponent) for opponent in chosen]
        self._warnings = settings.warnings
        self.focus = "start"

    def _is_program(self, seat: int) -> bool:
        return self._mode is Mode.PROGRAM_PROGRAM or (
            seat == 1 and self._mode is Mode.HUMAN_PROGRAM
        )

    @staticmethod
    def _card(seat: int) -> Rect:
        return Rect(_RECT.x + 22, _RECT.y + 116 + 206 * seat, _RECT.w - 44, 194)

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        for index, (mode, label) in enumerate(wording.MODE_NAMES.items()):
            rect = Rect(_RECT.x + 22 + 301 * index, _RECT.y + 58, 294, 44)
            choose = partial(setattr, self, "_mode", mode)
            controls.append(Choice(mode, rect, _(label), choose, chosen=mode is self._mode))
        for seat in (0, 1):
            card = self._card(seat)
            if self._is_program(seat):
                controls += self._faces(seat, card)
            else:
                rect = Rect(card.x + 172, card.y + 84, card.w - 196, 44)
                controls += name_controls(
                    self, f"name{seat}", rect, self._names[seat], default_name(seat), "start"
                )
        if self._mode is not Mode.PROGRAM_PROGRAM:
            card, label = self._card(0), _("Warnings (count as help)")
            rect = Rect(card.right - 404, card.y + 28, 380, 40)
            toggle = partial(setattr, self, "_warnings", not self._warnings)
            controls.append(Switch("warnings", rect, label, toggle, chosen=self._warnings))
        buttons = [("start", _("Start"), self._start), ("cancel", _("Cancel"), self.back)]
        return controls + button_row(_RECT, buttons)

    def _faces(self, seat: int, card: Rect) -> list[Control]:
        name = clean_name(self._names[0].text) or default_name(0)
        return [
            _Face(
                f"{opponent.id}{seat}",
                Rect(card.x + 16 + 88 * index, card.y + 80, 72, 72),
                opponent.name,
                partial(self._opponents.__setitem__, seat, opponent),
                chosen=opponent is self._opponents[seat],
                opponent=opponent,
                seat=seat,
                beaten=self.context.arcade.results.record(name).against(opponent.id).unassisted_wins
                > 0,
            )
            for index, opponent in enumerate(LADDER)
        ]

    def _start(self) -> Reply:
        arcade = self.context.arcade
        arcade.change_settings(
            mode=self._mode,
            warnings=self._warnings,
            names=tuple(clean_name(name.text) for name in self._names),
            opponents=tuple(opponent.id for opponent in self._opponents),
        )
        arcade.new_game(arcade.seats_for(self._mode))
        return Go.TABLE

    def paint(self, canvas: Canvas) -> None:
        draw_dialog(canvas, _RECT, _("New game"))
        for seat in (0, 1):
            card = self._card(seat)
            frames.well(canvas, card)
            title = Style(SEAT_RAMPS[seat], 3, bold=True)
            if self._is_program(seat):
                focused = (o for o in LADDER if self.focus == f"{o.id}{seat}")
                opponent = next(focused, self._opponents[seat])
                canvas.ball(seat, (card.x + 36, card.y + 38), 40)
                end = canvas.text(opponent.name.upper(), (card.x + 70, card.y + 14), title)
                canvas.text(wording.rung_name(opponent.rung), (end + 18, card.y + 21), QUIET)
                canvas.text(opponent.description, (card.x + 70, card.y + 46), width=card.w - 90)
            else:
                portraits.draw(
                    canvas, f"human{seat}", Rect(card.x + 16, card.y + 29, 136, 136), seat
                )
                canvas.ball(seat, (card.x + 190, card.y + 50), 36)
                whose = (
                    (_("Amber"), _("Blue"))[seat]
                    if self._mode is Mode.HUMAN_HUMAN
                    else _("Your name")
                )
                canvas.text(whose.upper(), (card.x + 220, card.y + 43), BOLD.tinted(title.colour))
                canvas.text(
                    _("Optional. You can also sign after a win."),
                    (card.x + 174, card.y + 146),
                    QUIET,
                )
