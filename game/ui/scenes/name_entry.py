"""Signing the high-score list."""

from pygame import Rect

from game.highscore import layout
from game.highscore.lists import ListName
from game.i18n import _
from game.players.results import Placing
from game.ui import sprites
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.navigation import Go, Replace, Reply
from game.ui.scenes.name_prompt import Speller
from game.ui.scenes.scores import ScoresScene
from game.ui.theme import AMBER, BOLD, GOLD, HEADING, ICE, NAVY, SLATE, Style
from game.ui.widgets import backdrop, frames, score_rows

_ROWS = 15


class NameEntryScene(Speller):
    def __init__(self, context: Context) -> None:
        results = context.arcade.results
        results.reload()
        self._preview = results.preview()
        super().__init__(context, self._preview.entry.name, (44, 212))
        self._previewed = self.typed.text

    def update(self, dt: float) -> Reply:
        # The next game of a duel may begin behind this screen, which enters the win as it is.
        return None if self.context.arcade.results.unsigned else Go.BACK

    def confirm(self) -> Reply:
        self.context.audio.play("signed")
        return Replace(ScoresScene(self.context, self.context.arcade.sign(self.typed.text)))

    def _placing(self) -> Placing:
        if self.typed.text != self._previewed:
            self._previewed = self.typed.text
            self._preview = self.context.arcade.results.preview(self.typed.text)
        return self._preview

    def paint(self, canvas: Canvas) -> None:
        placing, length = self._placing(), self.context.settings.list_length
        place = placing.place(ListName.ETERNAL)
        listed = place is not None and place <= length
        backdrop.marquee(canvas, _("New high score") if listed else _("Well played"))
        frames.panel(canvas, Rect(24, 108, 600, 486), _("Enter your name"))
        end = canvas.text(_("Score").upper(), (46, 172), HEADING)
        end = canvas.text(str(placing.entry.score), (end + 14, 164), Style(GOLD, 4, bold=True))
        if place:
            text = _("Place {place}").format(place=place).upper()
            canvas.text(text, (602, 164), Style(ICE, 4, bold=True), "right", 580 - end)
        self.paint_field(canvas)
        frames.panel(canvas, Rect(640, 108, 616, 486), _(layout.TITLES[ListName.ETERNAL]))
        rows = layout.rows(ListName.ETERNAL, placing.rankings[ListName.ETERNAL], length)
        top = max(0, min((place or 0) - _ROWS // 2, length - _ROWS)) if listed else 0
        score_rows.draw_rows(
            canvas, rows[top : top + _ROWS], Rect(654, 156, 588, 424), placing.entry.id
        )
        _draw_ways(canvas)


def _draw_ways(canvas: Canvas) -> None:
    frames.panel(canvas, Rect(24, 606, 1232, 100))
    ways = (
        ("keyboard", _("Keyboard"), _("Type a name, then [Enter]")),
        ("mouse", _("Mouse"), _("Click the letters, then OK")),
        ("pad", _("Pad"), _("Steer, [A] add, [B] delete")),
    )
    for index, (device, title, advice) in enumerate(ways):
        x = 24 + 411 * index
        if index:
            canvas.fill(NAVY, (x, 622, 2, 68))
            canvas.fill(SLATE, (x + 2, 622, 2, 68))
        canvas.sprite(sprites.pixel_art(f"device_{device}", canvas.pixels(4)), (x + 54, 656))
        canvas.text(title.upper(), (x + 104, 630), BOLD.tinted(AMBER))
        frames.text_with_keys(canvas, advice, (x + 104, 662))
