"""Signing the high-score list."""

from pygame import Rect

from game.highscore import layout
from game.highscore.lists import ListName
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Column, Drawing, KeyLine, Label, Node, Panel, Reply, Row
from game.ui.paint import sprites
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, BOLD, GOLD, HEADING, ICE, Style
from game.ui.platform.commands import Command
from game.ui.screen import Go, Replace, Screen
from game.ui.screens.records.scores import ScoresScreen
from game.ui.widgets.pages import beside, marquee_page
from game.ui.widgets.score_rows import score_list
from game.ui.widgets.spelling import Speller

_ROWS = 15


class NameEntryScreen(Screen):
    tune = "name_entry"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.saves.results.reload()
        self._placing = context.saves.results.preview()
        self._speller = Speller(self, self._placing.entry.name, self._sign)
        self._previewed = self._speller.typed.text

    def update(self, dt: float) -> Reply:
        results, name = self.context.saves.results, self._speller.typed.text
        if not results.unsigned:  # the next game of a duel has begun, which entered the win
            return Go.BACK
        if name != self._previewed:
            self._previewed, self._placing = name, results.preview(name)
        return None

    def handle(self, command: Command) -> Reply:
        return self._speller.handle(command)

    def _sign(self) -> Reply:
        self.context.audio.play("signed")
        placing = self.context.session.sign(self._speller.typed.text)
        return Replace(ScoresScreen(self.context, placing))

    def view(self) -> Node:
        placing, length = self._placing, self.context.settings.list_length
        place = placing.place(ListName.ETERNAL)
        is_listed = place is not None and place <= length
        large = Style(GOLD, 4, bold=True)
        standing = _("Place {place}").format(place=place).upper() if place else ""
        head = Row(
            Label(_("Score").upper(), HEADING).snug(),
            Label(str(placing.entry.score), large).snug(),
            Label(standing, large.tinted(ICE), "right"),
            gap=14,
        )
        entry = Panel(_("Enter your name"), head.high(46), self._speller.node().grow())
        rows = layout.rows(ListName.ETERNAL, placing.rankings[ListName.ETERNAL], length)
        top = max(0, min((place or 0) - _ROWS // 2, length - _ROWS)) if is_listed else 0
        scores = score_list(rows[top : top + _ROWS], placing.entry.id)
        panels = beside(
            self, entry.grow(), Panel(_(layout.TITLES[ListName.ETERNAL]), scores).grow()
        )
        body = Column(panels, self._ways(), gap=12).grow()
        return marquee_page(_("New high score") if is_listed else _("Well played"), body, Node())

    def _ways(self) -> Node:
        ways = (
            ("keyboard", _("Keyboard"), _("Type a name, then [Enter]")),
            ("mouse", _("Mouse"), _("Click the letters, then OK")),
            ("pad", _("Pad"), _("Steer, [A] add, [B] delete")),
        )
        cards = (
            Row(
                Drawing(_paint_device, device).wide(80),
                Column(Label(title.upper(), BOLD.tinted(AMBER)), KeyLine(advice), gap=6).padded(
                    0, 8
                ),
            )
            for device, title, advice in ways
        )
        return Panel("", (Column if self.context.is_tall else Row)(*cards, gap=0))


def _paint_device(canvas: Canvas, rect: Rect, device: str) -> None:
    canvas.sprite(sprites.pixel_art(f"device_{device}", canvas.pixels(4)), rect.center)
