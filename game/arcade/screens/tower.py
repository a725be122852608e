"""Playing a floor of the Tower, and what it brought."""

import math
from functools import partial

from pygame import Rect

from game.arcade import wording
from game.arcade.mode import Tower
from game.arcade.rules.points import FEAT_POINTS, MAX_MULTIPLIER
from game.arcade.rules.tower import LIVES, floor_of
from game.arcade.screens.dashboard import Dashboard, lives, stacked
from game.arcade.screens.show import FinaleScreen, floor_card
from game.arcade.screens.tower_map import pyramid, tower_map
from game.coach.screens.review import ReviewScreen
from game.engine import Board
from game.engine.actions import Verb
from game.i18n import _, pgettext
from game.ui.board.cube import CUBE, Cube, CubeControl
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Banner, Drawing, Node, Panel, Reply, Row, Well
from game.ui.kit.text import paint_text
from game.ui.paint import font, frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import BOLD, DIM, GOLD, ICE, INK
from game.ui.platform.commands import Command, Key
from game.ui.screen import FromTitle, Push, Replace, Screen
from game.ui.screens.game import info_panel
from game.ui.screens.game.expressions import Expressions
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.dialogs import confirm_giving_up
from game.ui.widgets.gauges import figure, gauge
from game.ui.widgets.people import face_of
from game.wording import games

_DEAF_SECONDS = 0.5  # after the end, so that the Enter of the last move does not skip the result
_SECONDS_A_PART = 0.3
_READY_SECONDS = 0.8


class TowerScreen(Screen):
    """The floor's card comes first, and is the pause too. The clock stands while it shows."""

    shows_game = True
    _ready_in: float | None  # the seconds until the card goes, once the player is ready

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert isinstance(context.session.mode, Tower)
        self.tower = context.session.mode
        self._dashboard = Dashboard(context, self._score)
        self._sit_down()

    def _sit_down(self) -> None:
        match = self.tower.table.match
        self._floor, self._cube = floor_of(match), Cube(self.context, match.board)
        self._expressions = Expressions(self.tower.table)
        self._since_end = 60.0 if match.is_over else 0.0
        self._awards = len(self.tower.earned.awards)
        self._show_card(not match.is_over)

    def _show_card(self, is_shown: bool = True) -> Reply:
        self.tower.table.paused, self._ready_in = is_shown, None
        self.home = self.focus = "ready" if is_shown else CUBE
        self._card_seconds = 0.0 if self.context.motion else math.inf
        return HANDLED

    def _get_ready(self) -> None:
        self._ready_in = _READY_SECONDS
        self.context.audio.play("turn")

    @property
    def _score(self) -> int:
        tower = self.tower
        return tower.run.score + (0 if tower.table.match.is_over else tower.earned.feats)

    def update(self, dt: float) -> None:
        table, awards, audio = self.tower.table, self.tower.earned.awards, self.context.audio
        self._card_seconds += dt
        if self._ready_in is not None:
            self._ready_in -= dt
            if self._ready_in <= 0:
                self._show_card(False)
        self._cube.follow(table.match.board, dt)
        self._expressions.update(dt * (not table.paused), threats_shown=False)
        self._dashboard.follow(self._score, table.time_left(0) or 0.0, dt)
        if len(awards) > self._awards:
            award, self._awards = awards[-1], len(awards)
            times = f" ×{award.multiplier}" if award.multiplier > 1 else ""
            self._dashboard.cheer(
                _(wording.FEATS[award.feat]), f"+{FEAT_POINTS[award.feat]}{times}"
            )
            audio.play_combo(award.multiplier)
        if table.match.is_over and self._cube.motion.at_rest and dt:
            if not self._since_end:
                self.focus, won = CUBE, table.match.winner == 0
                audio.play("win" if won else "lose")
            self._since_end += dt

    def handle(self, command: Command) -> Reply:
        is_early = self.tower.table.match.is_over and self._since_end < _DEAF_SECONDS
        return HANDLED if is_early and command in (Key.CONFIRM, Key.SPACE) else None

    def still_seconds(self) -> float:
        """While the player thinks, only their clock moves."""
        table = self.tower.table
        return (table.time_left(0) or 0.0) % 1 if table.can_drop else 0.0

    def back(self) -> Reply:
        table = self.tower.table
        if self.tower.run.is_over:
            return self._go_on()
        is_playing = not (table.match.is_over or table.paused)
        return self._show_card() if is_playing else FromTitle("arcade")

    def _go_on(self) -> Reply:
        if self.tower.run.is_over:
            face = face_of(self.context, self.tower.table.seats[0], 0)
            return Replace(FinaleScreen(self.context, self.tower.run, face))
        self.tower.play_again()
        self._sit_down()
        return HANDLED

    def _resign(self) -> None:
        self.tower.table.resign()
        self._show_card(False)

    def _drop(self, peg: int) -> None:
        self.tower.table.drop(peg)

    def _card(self) -> Node:
        table = self.tower.table
        text = _("Give up this floor? It costs a life.")
        resign = partial(confirm_giving_up, self.context, _("Resign"), text, self._resign)
        label = _("Go on") if table.match.actions or table.clock(0) else _("Ready")
        actions = [
            Action("ready", label, self._get_ready, pad=Key.MENU),
            Action("resign", _("Resign"), resign, pad=Key.PAD_X),
            self._leave(),
        ]
        # Translators: short for "versus", between two faces.
        word = _("VS")
        if self._ready_in is not None:
            word, actions = _("Ready").upper() + "!", []
        return floor_card(self.context, table, self.tower.run, word, self._card_seconds, actions)

    def view(self) -> Node:
        table, match, context = self.tower.table, self.tower.table.match, self.context
        if table.paused:
            return self._card()
        is_shown = match.is_over or self.in_view  # while the clock stands, nobody studies the cube
        picture = Picture(match.board, match.setup.starter, match.last_cell, not match.is_over)
        cube = self._cube.node(
            picture if is_shown else Picture(Board(), lit=False),
            self._drop if table.can_drop and self.in_view else None,
            steers=is_shown and not match.is_over,
        )
        mood, saying = self._expressions.mood(1), self._expressions.saying(1)
        if table.is_program_to_move:
            saying = _("Thinking…")
        climb = tower_map(self._floor, self.tower.run.cleared, mood, saying)
        left: Node = Panel(_("The Tower"), climb)
        right = self._result_panel() if match.is_over else self._run_panel()
        if context.window.canvas.reflows:  # only the first panel is sure to be in view
            left, right = right, left
        return board_page(
            cube,
            left,
            right,
            seat=match.turn if match.winner is None else match.winner,
            status=self._status(cube),
            cast=games.cast_at(table),
            aside="" if context.session.saves.is_saved else _("Cannot save"),
        )

    def _run_panel(self) -> Node:
        earned, dashboard = self.tower.earned, self._dashboard
        combo = Drawing(_paint_multiplier, earned.multiplier).high(32)
        bonus = gauge(_("Bonus"), figure(str(earned.bonus), GOLD if earned.bonus else DIM))
        gauges = stacked(
            Row(lives(self.tower.run.lives, LIVES), dashboard.clock(), gap=6),
            dashboard.score(),
            dashboard.cheering() or bonus,
            gauge(_("Multiplier"), combo),
        )
        pause = Action("pause", _("Pause"), self._show_card, "Esc", Key.MENU)
        return Panel(wording.floor_name(self._floor), gauges, buttons([pause]), gap=6)

    def _leave(self) -> Action:
        return Action("back", _("Save and leave"), self.back, "Esc", Key.BACK)

    def _result_panel(self) -> Node:
        run, earned, won = self.tower.run, self.tower.earned, self.tower.table.match.winner == 0
        headline = figure(self._headline().upper(), GOLD if won else ICE, 3).high(44)
        if won:
            parts = [
                (wording.floor_name(self._floor), earned.floor),
                (_("Combos"), earned.feats),
                (_("Bonus"), earned.bonus),
                (_("Time"), earned.time),
                *[(_("Lives"), run.life_bonus)] * run.is_cleared,
            ]
            counted = self._since_end / _SECONDS_A_PART if self.context.motion else len(parts)
            middle = info_panel.tally(parts, min(len(parts), counted))
        elif run.is_over:
            middle = gauge(_("Floors cleared"), pyramid(run.cleared, 64))
        else:
            middle = lives(run.lives, LIVES, 8)
        why = Action("why", _("Why did I lose?"), self._ask_coach, "W", Key.PAD_Y)
        is_beaten = self.tower.table.match.board.winner is not None and not won
        actions = [*[why] * is_beaten, *[self._leave()] * (not run.is_over)]
        return Panel(
            wording.floor_name(self._floor),
            Well(headline),
            self._dashboard.score().high(92).grow(0),
            middle,
            self._banner(),
            buttons(actions) if actions else None,
            gap=6,
        )

    def _ask_coach(self) -> Reply:
        return Push(ReviewScreen(self.context, self.tower.table.match, explain=True))

    def _headline(self) -> str:
        run, match = self.tower.run, self.tower.table.match
        if match.winner == 0:
            return _("At the top!") if run.is_cleared else _("Cleared!")
        if run.is_over:
            return pgettext("the last life is lost", "Game over")
        is_late = match.ending and match.ending.verb is Verb.TIMEOUT
        return _("Time is up") if is_late else _("A life lost")

    def _banner(self) -> Node:
        run = self.tower.run
        if run.is_over:
            title = _("Score: {score}").format(score=run.score)
            detail = _("To the roof") if run.is_cleared else pgettext("to the next screen", "Go on")
        elif run.floor == self._floor:
            title, detail = _("Once more"), wording.floor_name(run.floor)
        else:
            title = _("One floor up")
            detail = _("Next: {name}").format(name=run.floor.opponent.name)
        return Banner(title, detail, self._go_on, _("Enter"))

    def _outcome(self) -> str:
        match = self.tower.table.match
        if match.winner == 0:
            return _("You win!")
        if match.ending and match.is_decided:
            is_late = match.ending.verb is Verb.TIMEOUT
            return _("Your time has run out.") if is_late else _("You resigned.")
        return games.outcome(match)

    def _status(self, cube: CubeControl) -> str:
        table, floor = self.tower.table, self._floor
        if table.match.is_over:
            lost = "" if table.match.winner == 0 else _("Only a win keeps a floor's points.")
            return f"{font.amber(self._outcome())} {lost}"
        if not cube.on_peg:
            return font.amber(self._outcome())
        if len(table.match.moves) > len(table.match.setup.opening):
            return font.amber(_("Your turn.")) + " " + guidance(cube)
        return font.amber(wording.aim(floor))


def _paint_multiplier(canvas: Canvas, rect: Rect, multiplier: int) -> None:
    step = rect.w / MAX_MULTIPLIER
    for index in range(MAX_MULTIPLIER):
        box = Rect(rect.x + index * step + 1, rect.centery - 16, step - 2, 32)
        is_lit = index < multiplier
        frames.bevel(canvas, box, frames.HOT if is_lit else frames.OFF)
        ink = INK if is_lit else DIM
        paint_text(canvas, box, f"×{index + 1}", BOLD.tinted(ink), "centre")
