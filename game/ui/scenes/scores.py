"""The four high-score lists."""

from functools import partial

from pygame import Rect

from game.highscore import layout
from game.highscore.entries import signed_game
from game.highscore.lists import ListName
from game.i18n import N_, _
from game.players.results import Placing
from game.ui.canvas import Canvas
from game.ui.commands import Command, Key
from game.ui.context import Context
from game.ui.navigation import Go, Push, Reply
from game.ui.scene import Scene
from game.ui.scenes.review import ReviewScene
from game.ui.theme import AMBER, GOLD, MINT, QUIET, Style
from game.ui.widgets import backdrop, footer, frames, game_card, score_rows
from game.ui.widgets.buttons import BigButton, Choice
from game.ui.widgets.control import Control
from game.ui.widgets.rows import Rows
from game.wording import games as wording

_TABS = {
    ListName.ETERNAL: N_("Eternal"),
    ListName.PERSONAL: N_("Personal"),
    ListName.TODAY: N_("Today"),
    ListName.FASTEST: N_("Fastest"),
}
_PURPOSES = {
    ListName.ETERNAL: N_("The best results of all time."),
    ListName.PERSONAL: N_("Each name once, with its best result."),
    ListName.TODAY: N_("The best results since the program started."),
    ListName.FASTEST: N_("Unassisted wins on rung 4 or higher, by thinking time."),
}
_SIDE = Rect(884, 108, 372, 556)


class ScoresScene(Scene):
    def __init__(self, context: Context, signed: Placing | None = None) -> None:
        super().__init__(context)
        context.arcade.results.reload()
        self._rankings = context.arcade.results.rankings()
        self._signed = signed
        self._list = Rows(
            "rows", Rect(38, 196, 816, 454), 30, draw_row=self._draw_row, open_row=self._open
        )
        self.shown = ListName.ETERNAL
        self.rows: list[layout.Row] = []
        self._show(ListName.ETERNAL)
        self.focus = "done" if signed else "rows"

    def _show(self, name: ListName) -> None:
        self.shown = name
        self.rows = layout.rows(name, self._rankings[name], self.context.settings.list_length)
        new = (index for index, row in enumerate(self.rows) if self._is_new(row))
        self._list.show(len(self.rows), next(new, 0))

    def _is_new(self, row: layout.Row) -> bool:
        return bool(self._signed and row.entry and row.entry.id == self._signed.entry.id)

    def _open(self, index: int) -> Reply:
        entry = self.rows[index].entry
        match = signed_game(entry) if entry else None
        return Push(ReviewScene(self.context, match, watch=True)) if match else None

    def controls(self) -> list[Control]:
        controls: list[Control] = [self._list]
        for index, (name, label) in enumerate(_TABS.items()):
            rect, show = Rect(38 + 205 * index, 152, 201, 38), partial(self._show, name)
            controls.append(
                Choice(name, rect, _(label), show, chosen=name is self.shown, takes_focus=False)
            )
        if self._signed:
            controls.append(BigButton("done", Rect(900, 604, 340, 44), _("Go on"), lambda: Go.BACK))
        return [*controls, footer.back_button(self.context, self.back)]

    def handle(self, command: Command) -> Reply:
        if command in (Key.LEFT, Key.RIGHT):
            names = list(_TABS)
            self._show(names[(names.index(self.shown) + (1 if command is Key.RIGHT else -1)) % 4])
            return None
        if command is Key.UP and self.focus != "rows":
            self.focus = "rows"
            return None
        return super().handle(command)

    def _draw_row(self, canvas: Canvas, index: int, rect: Rect) -> None:
        row = self.rows[index]
        score_rows.draw_row(canvas, row, rect, len(self.rows), new=self._is_new(row))

    def paint(self, canvas: Canvas) -> None:
        backdrop.marquee(canvas, _("High scores"))
        frames.panel(canvas, Rect(24, 108, 844, 556), _(layout.TITLES[self.shown]))
        footer.draw(canvas, f"◀ ▶  {_(_PURPOSES[self.shown])}")
        if self._signed:
            self._draw_places(canvas, self._signed)
            return
        entry = self.rows[self._list.selected].entry
        match = signed_game(entry) if entry else None
        frames.panel(canvas, _SIDE, _("The game"))
        if match:
            game_card.draw(canvas, match, Rect(900, 156, 340, 460))
            canvas.text(_("Open the row to watch it."), (_SIDE.centerx, 630), QUIET, "centre", 340)
        else:
            text = (
                _("This entry came without its game.")
                if entry
                else _("This place is free. Win a game to take it!")
            )
            canvas.paragraph(text, Rect(920, 360, 300, 100), QUIET, "centre")

    def _draw_places(self, canvas: Canvas, signed: Placing) -> None:
        frames.panel(canvas, _SIDE, _("Your places"))
        frames.well(canvas, (900, 156, 340, 100))
        canvas.text(signed.entry.name, (1070, 172), Style(bold=True), "centre", 324, whole=True)
        canvas.text(str(signed.entry.score), (1070, 204), Style(GOLD, 5, bold=True), "centre")
        frames.well(canvas, (900, 268, 340, 168))
        for index, (name, label) in enumerate(_TABS.items()):
            y, place = 288 + 38 * index, signed.place(name)
            value = _("Place {place}").format(place=place) if place else "–"
            style = Style(MINT, bold=True) if place else QUIET
            end = canvas.text(_(label), (916, y))
            canvas.text(value, (1224, y), style, "right")
            frames.leader(canvas, end + 8, 1214 - canvas.measure(value, style), y)
        remarks = "\n\n".join(wording.remarks(signed, self.context.settings.list_length))
        canvas.paragraph(
            remarks or _("Congratulations!"), Rect(916, 466, 308, 130), Style(AMBER), "centre"
        )
