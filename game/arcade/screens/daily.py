"""The daily puzzle."""

from functools import partial

from pygame import Rect

from game.arcade import wording
from game.arcade.daily import Daily
from game.arcade.rules.daily import day_of
from game.coach.screens import panels, pictures
from game.engine import format_moves
from game.i18n import _
from game.ui.board.cube import CUBE, Cube
from game.ui.context import Context
from game.ui.kit import Action, Banner, Button, Drawing, Fact, Node, Panel, Reply, Row, Stack, Well
from game.ui.kit.text import paint_text
from game.ui.paint import font, frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, BOLD, DIM, GOLD, ICE, INK, MIST, QUIET, WHITE, Style
from game.ui.platform.commands import Key
from game.ui.screen import Replace, Screen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.confetti import Confetti
from game.ui.widgets.gauges import figure, gauge, moves_left
from game.ui.widgets.pages import back_action


class DailyScreen(Screen):
    home = CUBE

    def __init__(self, context: Context, day: int | None = None) -> None:
        super().__init__(context)
        self.daily = Daily(context.saves, day)
        self._cube, self._sounds = Cube(context, self.daily.attempt.board), panels.Sounds(context)
        self._starter = int(self.daily.puzzle.board.turn)
        self._since_solved = 60.0 if self.daily.day.solved_at else 0.0
        self._is_copied = False

    def update(self, dt: float) -> None:
        self.daily.tick(dt)
        attempt = self.daily.attempt
        self._sounds.follow(attempt)
        self._cube.follow(pictures.of_attempt(attempt, self._starter).board, dt)
        self._since_solved += dt * bool(self.daily.day.solved_at)
        home = "next" if attempt.solved or attempt.verdict else CUBE
        if home != self.home:
            self.home = self.focus = home

    def close(self) -> None:
        self.daily.attempt.close()

    @property
    def _line(self) -> str:
        daily = self.daily
        return wording.share_line(daily.day, daily.puzzle.win_in, daily.streaks.current)

    def _copy(self) -> None:
        self.context.window.copy(self._line)
        self._is_copied = True

    def _turn(self, by: int) -> Reply:
        return Replace(DailyScreen(self.context, self.daily.day.day + by))

    def _days(self) -> Node:
        earlier, later = partial(self._turn, -1), partial(self._turn, 1)
        is_past = self.daily.day.day < day_of(self.context.saves.now())
        before = Action("before", "◀", earlier, _("PgUp"), Key.PAGE_UP, name=_("The day before"))
        after = Action("after", "▶", later, _("PgDn"), Key.PAGE_DOWN, name=_("The day after"))
        return Row(Button(before), Button(after._replace(enabled=is_past)), gap=3).high(40)

    def view(self) -> Node:
        attempt, context = self.daily.attempt, self.context
        on_peg = attempt.play if attempt.takes_peg else None
        picture = pictures.of_attempt(attempt, self._starter)
        cube = self._cube.node(picture, on_peg, steers=self.home == CUBE)
        status = guidance(cube) if on_peg else ""
        if self._is_copied:
            status = _("The line is on the clipboard.")
        elif self.daily.day.is_late:
            status = font.amber(_("A past day adds nothing to the streak.")) + " " + status
        elif attempt.solved:
            status = _("Come back tomorrow for the next one.")
        aim = wording.win_in(self.daily.puzzle.win_in)
        said = panels.attempt_parts(attempt, self._starter)
        if attempt.solved:
            line = format_moves([move.peg for move in attempt.moves])
            said[1:] = [panels.words(wording.point(attempt.moves)), panels.words(line, QUIET)]
        coach = Panel(_("Coach"), panels.Coach(aim, *said, glad=attempt.solved))
        side = Stack(
            self._side_panel(), Confetti(self._since_solved, 0) if context.motion else None
        )
        return board_page(cube, coach, side, seat=0, status=status)

    def _side_panel(self) -> Node:
        daily, attempt = self.daily, self.daily.attempt
        banner, first = None, Action("hint", _("Hint"), attempt.ask_hint, "H", Key.PAD_Y)
        if attempt.verdict:
            banner = panels.try_again(attempt)
        elif attempt.solved and daily.day.is_late:
            banner = Banner(_("Solved"), _("The day before"), partial(self._turn, -1), _("Enter"))
        elif attempt.solved:
            banner = Banner(_("Solved"), _("Copy to share"), self._copy, _("Enter"))
        elif daily.day.solved_at:
            first = Action("copy", _("Copy to share"), self._copy, "S", Key.PAD_Y)
        again = Action("again", _("From the start"), daily.again, "U", Key.PAD_X)
        if daily.day.solved_at:
            note: Node = Well(panels.words(self._line, panels.GOOD))
        else:
            note = Well(Fact(_("Wrong tries"), str(daily.day.misses), BOLD))
        actions = [*[again] * bool(attempt.moves), first] * (not banner) + [back_action(self)]
        title = wording.date_name(daily.day.day)
        record = self._days(), week(daily), streaks(daily).high(80).grow(bool(banner))
        left = moves_left(attempt.moves_left, daily.puzzle.win_in) if not banner else None
        return Panel(title, *record, left, note, banner, buttons(actions), gap=6)


def streaks(daily: Daily) -> Node:
    current, best = daily.streaks
    return Row(
        gauge(_("Streak"), figure(str(current), GOLD if current else DIM, 6)),
        gauge(_("Longest"), figure(str(best), ICE if best else DIM, 6)),
        gap=6,
    ).grow()


def week(daily: Daily) -> Node:
    """Seven days around the one on show. A star marks one solved in time, a tick a later one."""
    letters, last = wording.weekday_letters(), min(daily.today, daily.day.day + 3)

    def sign(day: int) -> str:
        if solved := daily.solved_days.get(day):
            return "✓" if solved.is_late else "★"
        return "?" * (day == daily.day.day)

    days = (
        (letters[(it - 1) % 7], sign(it), it == daily.day.day) for it in range(last - 6, last + 1)
    )
    return Drawing(_paint_week, tuple(days)).high(64)


def _paint_week(canvas: Canvas, rect: Rect, days: tuple[tuple[str, str, bool], ...]) -> None:
    step = rect.w / len(days)
    for index, (name, sign, is_shown) in enumerate(days):
        label = Rect(rect.x + index * step, rect.y, step - 2, 24)
        paint_text(canvas, label, name, Style(AMBER if is_shown else MIST), "centre")
        box = label.move_to(y=label.bottom, height=rect.h - label.h)
        frames.bevel(canvas, box, frames.HOT if sign == "★" else frames.OFF)
        paint_text(canvas, box, sign, BOLD.tinted(INK if sign == "★" else WHITE), "centre")
