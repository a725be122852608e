"""The Tower's scenes without a cube: the card before a floor, the game over and the ending."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.arcade import wording
from game.arcade.rules.floors import FLOORS
from game.arcade.rules.runs import Contest
from game.arcade.rules.tower import LIVES, Run
from game.arcade.screens.dashboard import hearts
from game.arcade.screens.signing import after_run
from game.arcade.screens.tower_map import pyramid
from game.i18n import _, pgettext
from game.play.reactions import Occasion
from game.play.table import Table
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    Banner,
    BigButton,
    Centred,
    Column,
    Drawing,
    Label,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    ScrollArea,
    Space,
    Stack,
    Well,
)
from game.ui.paint import backdrop
from game.ui.paint.canvas import Canvas
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import AMBER, CORAL, GOLD, ICE, MINT, NAVY, QUIET, SKY, Style, mix
from game.ui.screen import Screen
from game.ui.widgets.gauges import figure
from game.ui.widgets.pages import Backdrop
from game.ui.widgets.people import face_of
from game.ui.widgets.portraits import Portrait
from game.ui.widgets.trophy import trophy
from game.ui.widgets.versus import Corner, versus
from game.wording.cast import short_name
from game.wording.games import cast_at, clock
from game.wording.quips import quip

_DEAF_SECONDS = 0.5  # so that the Enter which opened a scene does not also end it
_BOW_SECONDS = 1.4  # for each opponent's parting words
_SUMMIT = _BOW_SECONDS * len(FLOORS)
_ROCKETS, _ROCKET_SECONDS, _BURST_SECONDS = 12, 0.5, 1.3


def _scene(title: str, *parts: Node | None, sky: Node | None = None) -> Node:
    body = Column(Space(), *parts, Space(), gap=12).padded(24, 0, 16).grow()
    marquee = Backdrop(backdrop.marquee, title).high(108)
    return Stack(Backdrop(backdrop.landscape), sky, ScrollArea(Column(marquee, body, gap=0)))


def floor_card(
    context: Context, table: Table, run: Run, word: str, seconds: float, actions: Sequence[Action]
) -> Node:
    """Who meets whom, and the idea that wins. The `word` stands between the two."""
    floor, cast = run.floor, cast_at(table)
    time = Label(
        _("Time {time}").format(time=clock(math.ceil(table.time_left(0) or 0))), QUIET, "centre"
    )
    player = Portrait(face_of(context, table.seats[0], 0), 0)
    saying = Label(quip(floor.opponent.id, Occasion.OPENING), Style(SKY), "centre")
    corners = (
        Corner(player, short_name(cast.title(0)), [hearts(run.lives, LIVES), time]),
        Corner(Portrait(floor.opponent.id, 1), cast.title(1), [saying.high(32)]),
    )
    idea = Panel(
        "",
        figure(_(floor.idea.title).upper(), MINT, 3).high(34),
        Paragraph(_(floor.idea.advice), align="centre"),
        Paragraph(wording.aim(floor), QUIET, "centre"),
        gap=4,
    )
    return _scene(
        wording.floor_name(floor),
        Centred(versus(*corners, word, seconds).wide(1040)),
        Centred(idea.wide(880)),
        Centred(Row(*map(BigButton, actions), gap=12).wide(292 * len(actions))).high(44),
    )


class FinaleScreen(Screen):
    """The end of a run. At the top, each opponent bows out, and then the player is crowned."""

    home = "next"

    def __init__(self, context: Context, run: Run, face: str) -> None:
        super().__init__(context)
        self._run, self._face, self._opened = run, face, context.time
        self._seconds = 0.0 if run.is_cleared and context.motion else math.inf

    def enter(self) -> None:
        if self._seconds:
            self.context.audio.play("record" if self._run.is_cleared else "draw")

    def update(self, dt: float) -> None:
        before, self._seconds = self._seconds, self._seconds + dt
        if before < _SUMMIT <= self._seconds:
            self.context.audio.play("record")
        elif before < _SUMMIT and before // _BOW_SECONDS < self._seconds // _BOW_SECONDS:
            self.context.audio.play_combo(int(self._seconds // _BOW_SECONDS))

    def back(self) -> Reply:
        if self.context.time - self._opened < _DEAF_SECONDS:
            return HANDLED
        if self._seconds < _SUMMIT:
            self.update(_SUMMIT - self._seconds + 0.01)
            return HANDLED
        return after_run(self.context, Contest.TOWER, self._run.id)

    def view(self) -> Node:
        run = self._run
        title = _("Score: {score}").format(score=run.score)
        detail = _("Enter your name") if run.score else _("To the arcade")
        if self._seconds < _SUMMIT:
            title, detail = _("The Tower is yours"), _("Skip")
        banner = Centred(Banner(title, detail, self.back, _("Enter")).wide(420))
        return self._ending(banner) if run.is_cleared else self._game_over(banner)

    def _game_over(self, banner: Node) -> Node:
        run, opponent = self._run, self._run.floor.opponent
        winner = Column(
            Space(),
            Portrait(opponent.id, 1, Mood.GLAD).node(200).high(200).wide(0),
            figure(wording.floor_name(run.floor).upper(), ICE).high(48),
            Space(),
        )
        stopped = figure(_("{name} stopped you").format(name=opponent.name).upper(), MINT, 3)
        advice = Paragraph(_(run.floor.idea.advice), align="centre")
        return _scene(
            pgettext("the last life is lost", "Game over"),
            Centred(Row(pyramid(run.cleared, 76), winner).wide(780)).high(330),
            Centred(Panel("", stopped, advice).wide(780)),
            banner,
        )

    def _ending(self, banner: Node) -> Node:
        since_summit = self._seconds - _SUMMIT
        if since_summit < 0:
            floor = FLOORS[int(self._seconds / _BOW_SECONDS)]
            top = Row(Space(), Portrait(floor.opponent.id, 1, Mood.BEATEN).node(136), Space())
            parting = f"{floor.opponent.name}: {quip(floor.opponent.id, Occasion.LOST)}"
            bowed = floor.number
            words: Node = Label(parting, Style(SKY, 3), "centre")
        else:
            player = Portrait(self._face, 0, Mood.GLAD).node(136)
            top = Row(Space(), trophy(64), player, trophy(64), Space(), gap=16)
            bowed, words = len(FLOORS), figure(_("Master of the Tower").upper(), GOLD)
        is_burning = 0 < since_summit < _ROCKETS * _ROCKET_SECONDS + _BURST_SECONDS
        return _scene(
            _("At the top!"),
            Column(top.high(136), pyramid(bowed, 68, cheers=since_summit >= 0), gap=4),
            Centred(Well(words.high(40)).wide(780)),
            banner,
            sky=Drawing(_paint_fireworks, since_summit) if is_burning else None,
        )


def _paint_fireworks(canvas: Canvas, rect: Rect, seconds: float) -> None:
    """Bursts to the left and the right by turns. Their sparks spread, sink and fade."""
    for rocket in range(_ROCKETS):
        age = (seconds - rocket * _ROCKET_SECONDS) / _BURST_SECONDS
        if not 0 < age < 1:
            continue
        x = rect.centerx + (-1) ** rocket * rect.w * (0.24 + 0.06 * (rocket % 3))
        y = rect.h * (0.26 + 0.07 * (rocket * 3 % 5)) + 40 * age**2
        colour = mix((AMBER, MINT, CORAL, SKY)[rocket % 4], NAVY, round(age**3, 1))
        for spark in range(54):
            angle, reach = math.tau * spark / 18, (120 - 30 * (spark // 18)) * (1 - (1 - age) ** 3)
            canvas.fill(colour, (x + reach * math.sin(angle), y + reach * math.cos(angle), 6, 6))
