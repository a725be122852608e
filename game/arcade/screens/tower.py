"""Playing a floor of the Tower, and what it brought."""

from functools import partial

from pygame import Rect

from game.arcade import wording
from game.arcade.mode import Tower
from game.arcade.rules.points import FEAT_POINTS, MAX_MULTIPLIER
from game.arcade.rules.tower import LIVES, floor_of
from game.arcade.screens.dashboard import Dashboard, lives, stacked
from game.arcade.screens.popup import Popup
from game.arcade.screens.signing import after_run
from game.arcade.screens.tower_map import pyramid, tower_map
from game.arcade.store import Contest
from game.coach.screens.review import ReviewScreen
from game.engine import Board
from game.engine.actions import Verb
from game.i18n import _, pgettext
from game.ui.board.cube import CUBE, Cube, CubeControl
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Banner, Drawing, Node, Panel, Reply, Row, Stack, Well
from game.ui.kit.text import paint_text
from game.ui.paint import font, frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, BOLD, GOLD, ICE, INK, MINT, RUST, STEEL
from game.ui.platform.commands import Command, Key
from game.ui.screen import FromTitle, Push, Screen
from game.ui.screens.game import info_panel
from game.ui.screens.game.celebration import Confetti
from game.ui.screens.game.expressions import Expressions
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.dialogs import confirm_giving_up
from game.ui.widgets.gauges import figure, gauge
from game.wording import games

_DEAF_SECONDS = 0.5  # after the end, so that the Enter of the last move does not skip the result
_SECONDS_A_PART = 0.3


class TowerScreen(Screen):
    shows_game = True
    home = CUBE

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
        self._awards, self.focus = len(self.tower.earned.awards), CUBE
        aim = wording.win_in(self._floor.win_in) if self._floor.win_in else ""
        start = Popup(wording.floor_name(self._floor), aim, MINT, self.context.time)
        self._popup = None if match.actions else start

    @property
    def _score(self) -> int:
        tower = self.tower
        return tower.run.score + (0 if tower.table.match.is_over else tower.earned.feats)

    def update(self, dt: float) -> None:
        table, awards, audio = self.tower.table, self.tower.earned.awards, self.context.audio
        self._cube.follow(table.match.board, dt)
        self._expressions.update(dt * (not table.paused), threats_shown=False)
        self._dashboard.follow(self._score, table.time_left(0) or 0.0, dt)
        if len(awards) > self._awards:
            award, self._awards = awards[-1], len(awards)
            points = f"+{FEAT_POINTS[award.feat]}" + f" ×{award.multiplier}" * (
                award.multiplier > 1
            )
            title = _(wording.FEATS[award.feat])
            self._popup = Popup(title, points, AMBER, self.context.time, award.cell)
            audio.play_combo(award.multiplier)
        if table.match.is_over and self._cube.motion.at_rest and dt:
            if not self._since_end:
                self.focus, won = CUBE, table.match.winner == 0
                audio.play("record" if self.tower.run.is_cleared else "win" if won else "lose")
            self._since_end += dt

    def handle(self, command: Command) -> Reply:
        is_early = self.tower.table.match.is_over and self._since_end < _DEAF_SECONDS
        return HANDLED if is_early and command in (Key.CONFIRM, Key.SPACE) else None

    def back(self) -> Reply:
        return self._go_on() if self.tower.run.is_over else FromTitle("arcade")

    def _go_on(self) -> Reply:
        if self.tower.run.is_over:
            return after_run(self.context, Contest.TOWER, self.tower.run.id)
        self.tower.play_again()
        self._sit_down()
        return HANDLED

    def _pause(self) -> Reply:
        self.tower.table.paused, self.focus = not self.tower.table.paused, CUBE
        return HANDLED

    def _drop(self, peg: int) -> None:
        self.tower.table.drop(peg)

    def view(self) -> Node:
        table, match, context = self.tower.table, self.tower.table.match, self.context
        # While the clock stands, nobody may study the cube.
        is_shown = match.is_over or (self.in_view and not table.paused)
        picture = Picture(match.board, match.setup.starter, match.last_cell, not match.is_over)
        cube = self._cube.node(
            picture if is_shown else Picture(Board(), lit=False),
            self._drop if table.can_drop and self.in_view else None,
            steers=is_shown and not match.is_over,
        )
        mood, saying = self._expressions.mood(1), self._expressions.saying(1)
        if table.is_program_to_move:
            saying = _("Thinking…")
        cheers = self.tower.run.is_cleared and context.motion
        climb = tower_map(self._floor, self.tower.run.cleared, mood, saying)
        page = board_page(
            cube,
            Stack(Panel(_("The Tower"), climb), Confetti(self._since_end, 0) if cheers else None),
            self._result_panel() if match.is_over else self._run_panel(),
            seat=match.turn if match.winner is None else match.winner,
            status=self._status(cube),
            aside="" if context.session.is_saved else _("Cannot save"),
        )
        popup = self._popup.node(self._cube) if self._popup and is_shown else None
        return Stack(page, popup)

    def _run_panel(self) -> Node:
        table, earned, dashboard = self.tower.table, self.tower.earned, self._dashboard
        combo = Drawing(_paint_multiplier, earned.multiplier).high(32)
        bonus = gauge(_("Bonus"), figure(str(earned.bonus), GOLD if earned.bonus else STEEL))
        gauges = stacked(
            dashboard.score(),
            bonus,
            gauge(_("Multiplier"), combo),
            Row(lives(self.tower.run.lives, LIVES), dashboard.clock(), gap=6),
        )
        text = _("Give up this floor? It costs a life.")
        resign = partial(confirm_giving_up, self.context, _("Resign"), text, table.resign)
        actions = (
            Action("pause", _("Go on") if table.paused else _("Pause"), self._pause, "P", Key.MENU),
            Action("resign", _("Resign"), resign, "R", Key.PAD_X),
            self._leave(),
        )
        return Panel(wording.floor_name(self._floor), gauges, buttons(actions), gap=6)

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
            detail = _("Enter your name") if run.score else _("To the arcade")
        elif run.floor == self._floor:
            title, detail = _("Once more"), wording.floor_name(run.floor)
        else:
            title = _("One floor up")
            detail = _("Next: {name}").format(name=run.floor.opponent.name)
        return Banner(title, detail, self._go_on, _("Enter"))

    def _status(self, cube: CubeControl) -> str:
        table, floor = self.tower.table, self._floor
        if table.match.is_over:
            lost = "" if table.match.winner == 0 else _("Only a win keeps a floor's points.")
            return f"{font.amber(games.outcome(table.match))} {lost}"
        if table.paused:
            return font.amber(_("Paused. The cube is hidden while the clock stands still."))
        if not cube.on_peg:
            return font.amber(games.outcome(table.match))
        if len(table.match.moves) > len(table.match.setup.opening):
            return font.amber(_("Your turn.")) + " " + guidance(cube)
        if floor.win_in:
            aim = _("You can force a win in {moves} here, but any win counts.")
        else:
            aim = _("Beat {name} before time runs out. Threes, blocks and speed score more.")
        return font.amber(aim.format(moves=floor.win_in, name=floor.opponent.name))


def _paint_multiplier(canvas: Canvas, rect: Rect, multiplier: int) -> None:
    step = rect.w / MAX_MULTIPLIER
    for index in range(MAX_MULTIPLIER):
        box = Rect(rect.x + index * step + 1, rect.centery - 16, step - 2, 32)
        is_lit = index < multiplier
        frames.bevel(canvas, box, frames.HOT if is_lit else frames.OFF)
        ink = INK if index + 1 == multiplier else RUST if is_lit else STEEL
        paint_text(canvas, box, f"×{index + 1}", BOLD.tinted(ink), "centre")
