"""Signing the high-score list."""

from collections.abc import Sequence

from pygame import Rect

from game.highscore import layout
from game.highscore.lists import Entry, ListName
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Column, Drawing, Grid, KeyLine, Label, Node, Panel, Reply, Row
from game.ui.paint import sprites
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, BOLD, GOLD, HEADING, ICE, Style
from game.ui.platform.commands import Command
from game.ui.screen import Go, Replace, Screen
from game.ui.screens.records.scores import ScoresScreen, place_facts
from game.ui.widgets.pages import beside, marquee_page
from game.ui.widgets.score_rows import score_list
from game.ui.widgets.spelling import Speller
from game.wording import games as wording

_ROWS = 15


class NameEntryScreen(Screen):
    tune = "name_entry"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.saves.folder.reload()
        self._placing = context.saves.scores.preview()
        self._player = context.saves.players.find(self._placing.entry.name)  # None for a guest
        self._speller = Speller(self, self._player or "", self._sign)
        self._previewed = self._speller.typed.text

    @property
    def _is_own_name(self) -> bool:
        """Whether the winner keeps their name. If so, one key signs and goes back to the game."""
        return self._speller.typed.text == self._player

    def update(self, dt: float) -> Reply:
        results, name = self.context.saves.scores, self._speller.typed.text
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
        return Go.BACK if self._is_own_name else Replace(ScoresScreen(self.context, placing))

    def view(self) -> Node:
        placing, name = self._placing, ListName.ETERNAL
        rows = layout.rows(name, placing.rankings[name], self.context.settings.list_length)
        title = _(layout.TITLES[name])
        foot = self._places() if self._is_own_name else None
        place = placing.place(name)
        return signing_page(self, self._speller, placing.entry, place, title, rows, foot)

    def _places(self) -> Node:
        remarks = wording.remarks(self._placing, self.context.settings.list_length)
        places = Grid(place_facts(self._placing), 2 if self.context.is_tall else 4, gap=0)
        remark = Label(". ".join(remarks) or _("Congratulations!"), Style(AMBER), "centre")
        return Panel("", places.high(28 * (1 + self.context.is_tall)), remark, gap=6)


def signing_page(
    screen: Screen,
    speller: Speller,
    entry: Entry,
    place: int | None,
    list_title: str,
    rows: Sequence[layout.Row],
    foot: Node | None = None,
) -> Node:
    """The letters, beside that part of the list's `rows` in which the entry stands.

    Without a `foot`, the ways to enter a name stand below.
    """
    is_listed = place is not None and place <= len(rows)
    large = Style(GOLD, 4, bold=True)
    standing = _("Place {place}").format(place=place).upper() if place else ""
    head = Row(
        Label(_("Score").upper(), HEADING).snug(),
        Label(str(entry.score), large).snug(),
        Label(standing, large.tinted(ICE), "right"),
        gap=14,
    )
    letters = Panel(_("Enter your name"), head.high(46), speller.node().grow())
    top = max(0, min((place or 0) - _ROWS // 2, len(rows) - _ROWS)) if is_listed else 0
    scores = score_list(rows[top : top + _ROWS], entry.id)
    panels = beside(screen, letters.grow(), Panel(list_title, scores).grow())
    body = Column(panels, foot or _ways(screen.context), gap=12).grow()
    return marquee_page(_("New high score") if is_listed else _("Well played"), body, Node())


def _ways(context: Context) -> Node:
    ways = (
        ("keyboard", _("Keyboard"), _("Type a name, then [Enter]")),
        ("mouse", _("Mouse"), _("Click the letters, then OK")),
        ("pad", _("Pad"), _("Steer, [A] add, [B] delete")),
    )
    cards = (
        Row(
            Drawing(_paint_device, device).wide(80),
            Column(Label(title.upper(), BOLD.tinted(AMBER)), KeyLine(advice), gap=6).padded(0, 8),
        )
        for device, title, advice in (ways[-1:] if context.on_pad else ways)
    )
    return Panel("", (Column if context.is_tall else Row)(*cards, gap=0))


def _paint_device(canvas: Canvas, rect: Rect, device: str) -> None:
    canvas.sprite(sprites.pixel_art(f"device_{device}", canvas.pixels(4)), rect.center)
