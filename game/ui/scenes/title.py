"""The title screen."""

from collections.abc import Hashable
from functools import partial

from pygame import Rect

from game.highscore import layout
from game.highscore.lists import ListName
from game.i18n import N_, _
from game.ui.canvas import STAGE, Canvas
from game.ui.commands import Command, Key, Letter
from game.ui.context import Context
from game.ui.navigation import Go, Push, Reply
from game.ui.opening import draw_sky_and_logo
from game.ui.scene import Scene
from game.ui.theme import GOLD, HEADING, QUIET, TEXT, Style
from game.ui.widgets import frames, score_rows
from game.ui.widgets.buttons import BigButton, Button
from game.ui.widgets.control import Control
from game.ui.widgets.demo import Demo
from game.wording import games as wording

_MENU = Rect(444, 244, 324, 424)
_SECONDS_A_LIST = 8.0
_ROWS = 5
_ENTRIES = (
    ("play", N_("Play"), N_("A new game against the computer")),
    ("two", N_("Two players"), N_("Take turns at this screen")),
    ("duel", N_("Duel"), N_("Play somebody on another machine")),
    ("lessons", N_("Lessons"), N_("New here? Learn the game in five minutes")),
    ("puzzles", N_("Puzzles"), N_("Find the win in 1 to 7 moves")),
    ("ladder", N_("Opponents"), N_("The ladder, and your record")),
    ("games", N_("Games"), N_("Watch, review or play on")),
    ("scores", N_("High scores"), N_("The eternal list, and three more")),
    ("options", N_("Options"), N_("Language, sound and screen")),
    ("quit", N_("Quit"), N_("Everything is saved as you play")),
)


class TitleScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = Demo(context)
        self._idle = 0.0
        self._latest = context.arcade.game_to_continue()
        self.focus = "continue" if self._latest else "play"

    def enter(self) -> None:
        self._rankings = self.context.arcade.results.rankings()
        self._is_newcomer = not (self._latest or self.context.arcade.saves.profile().lessons)

    def _entries(self) -> list[tuple[str, str, str]]:
        """Id, label, and a line about it."""
        entries = [(name, _(label), _(about)) for name, label, about in _ENTRIES]
        if self._latest:
            match = self._latest.match
            about = (
                _("Duel: {players}, {tally}")
                if match.setup.mode == "duel"
                else _("{players}, series {tally}")
            )
            tally = "{}:{}".format(*match.tally.wins)
            about = about.format(players=wording.pairing(match, short=True), tally=tally)
            entries.insert(0, ("continue", _("Continue"), about))
        return entries

    def controls(self) -> list[Control]:
        entries = self._entries()
        rows = len(entries) - 1  # the last two share one
        pitch, x, width = 370 // rows, _MENU.x + 12, _MENU.w - 24
        controls: list[Control] = []
        for index, (name, label, _about) in enumerate(entries):
            rect = Rect(x, _MENU.y + 44 + pitch * min(index, rows - 1), width, pitch - 2)
            if index >= rows - 1:
                rect = Rect(x + (width + 2) // 2 * (index == rows), rect.y, width // 2 - 1, rect.h)
            shortcuts = (Letter("n"),) if name == "play" else ()
            action = partial(self._choose, name)
            advised = name == "lessons" and self._is_newcomer
            controls.append(
                BigButton(name, rect, label, action, shortcuts=shortcuts, chosen=advised)
            )
        key = self.context.key_name("F1", "Select")
        rect = Rect(1086, 686, 178, 34)
        help_ = partial(self._choose, "help")
        return [*controls, Button("help", rect, _("Help"), help_, key, takes_focus=False)]

    def _choose(self, name: str) -> Reply:
        from game.ui.scenes.routes import FROM_TITLE

        if name == "continue" and self._latest:
            self.context.arcade.resume(self._latest)
            return Go.TABLE
        return Go.QUIT if name == "quit" else Push(FROM_TITLE[name](self.context))

    def handle(self, command: Command) -> Reply:
        self._idle = 0.0
        return self._choose("help") if command is Key.HELP else super().handle(command)

    def back(self) -> Reply:
        self.focus = "quit"
        return None

    def update(self, dt: float) -> Reply:
        self._idle += dt
        self._demo.update(dt)
        return None

    def _shown_list(self) -> ListName:
        filled = [name for name in ListName if name is ListName.ETERNAL or self._rankings[name]]
        return filled[int(self._idle / _SECONDS_A_LIST) % len(filled)]

    def look(self) -> Hashable:
        return self._demo.look(), self._shown_list()

    def paint(self, canvas: Canvas) -> None:
        shown = self._shown_list()
        rows = layout.rows(shown, self._rankings[shown], _ROWS)
        paint = partial(_draw_scenery, canvas, shown, rows)
        canvas.still("title", (shown, tuple(rows)), canvas.bounds, paint)
        self._demo.draw(canvas)
        keys = (
            _("[▲][▼] Choose [A] Start")
            if self.context.on_pad
            else _("[▲][▼] Choose [Enter] Start")
        )
        end = frames.text_with_keys(canvas, keys, (20, 696), QUIET)
        about = next((entry[2] for entry in self._entries() if entry[0] == self.focus), "")
        canvas.text(about, ((end + 1076) / 2, 696), TEXT, "centre", 1066 - end)


def _draw_scenery(canvas: Canvas, shown: ListName, rows: list[layout.Row]) -> None:
    draw_sky_and_logo(canvas)
    _draw_motto(canvas)
    frames.panel(canvas, _MENU, _("Menu"))
    frames.panel(canvas, Rect(784, 244, 476, 240), _(layout.TITLES[shown]))
    score_rows.draw_rows(canvas, rows, Rect(798, 294, 448, 174), bold=False)
    _draw_how_to_play(canvas)
    frames.bar(canvas, 684, 38)


def _draw_motto(canvas: Canvas) -> None:
    frames.spark(canvas, (209, 45), 12)
    frames.spark(canvas, (1013, 41), 10)
    motto = _("Four in a row - in three dimensions").upper()
    end = canvas.text(motto, (STAGE.centerx, 198), HEADING, "centre")
    for seat, side in enumerate((-1, 1)):
        for index in range(4):
            distance = end - STAGE.centerx + 28 + 24 * index
            canvas.ball(seat, (STAGE.centerx + side * distance, 205), 20)


def _draw_how_to_play(canvas: Canvas) -> None:
    frames.panel(canvas, Rect(784, 498, 476, 170), _("How to play"))
    steps = (
        (_("Drop"), _("Pick one of the 16 pegs.")),
        (_("Stack"), _("The ball falls as far as it can.")),
        (_("Win"), _("Line up four in any direction.")),
    )
    for index, (verb, sentence) in enumerate(steps):
        y = 556 + 34 * index
        canvas.text(verb.upper(), (804, y), Style(GOLD, bold=True), width=104)
        canvas.text(sentence, (916, y), width=332)
