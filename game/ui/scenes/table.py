"""The game screen."""

from collections.abc import Hashable, Sequence

from pygame import Rect

from game.coach.threats import warnings
from game.engine.geometry import cells_of
from game.engine.score import best_line, score
from game.highscore.lists import ListName
from game.i18n import _
from game.play.table import Table
from game.ui import font
from game.ui.board.picture import Mark, Picture
from game.ui.canvas import Canvas
from game.ui.commands import Command, Key
from game.ui.context import Context
from game.ui.navigation import Go, Push, Reply
from game.ui.scenes.board_scene import BoardScene
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.name_entry import NameEntryScene
from game.ui.scenes.table_actions import TableActions
from game.ui.theme import AMBER, CORAL, MINT, QUIET, Style
from game.ui.widgets import info_panel, menu_bar, players_panel
from game.ui.widgets.buttons import Banner
from game.ui.widgets.control import Control
from game.ui.widgets.info_panel import WIDTH, X
from game.ui.widgets.move_list import MoveList
from game.wording import games as wording

_DEAF_SECONDS = 0.5  # after the end, so that the Enter of the last move does not skip the result
_COUNT_FROM, _SECONDS_A_PART, _PARTS = 0.6, 0.3, 5


class TableScene(BoardScene):
    shows_table = True

    def __init__(self, context: Context, table: Table, actions: TableActions | None = None) -> None:
        super().__init__(context, table.match.board)
        self.table = table
        self.actions = actions or TableActions(context, table)
        self._running_moves = MoveList.within(Rect(X, 260, WIDTH, 232), table.match)
        self._final_moves = MoveList.within(Rect(X, 208, WIDTH, 210), table.match)
        self._since_end = 60.0 if table.match.is_over else 0.0
        self._cheered = table.match.is_over
        self._eternal_place: int | None = None
        self._hint: int | None = None

    @property
    def takes_peg(self) -> bool:
        return self.table.can_drop

    @property
    def steers(self) -> bool:
        return bool(self.table.local_humans) and not self.table.match.is_over

    @property
    def _warns(self) -> bool:
        return self.context.settings.warnings and self.table.match.can_be_helped

    @property
    def _counted(self) -> float | None:
        """How far the score has been counted up; None if this screen has no score to show."""
        match = self.table.match
        if match.winner not in self.table.local_humans or score(match) is None:
            return None
        parts = (self._since_end - _COUNT_FROM) / _SECONDS_A_PART
        return max(0.0, min(_PARTS, parts)) if self.context.motion else _PARTS

    def on_peg(self, peg: int) -> Reply:
        self.table.drop(peg)
        return None

    def picture(self) -> Picture:
        match, marks = self.table.match, []
        if self._warns and match.assisted:
            signs = ((MINT, "★"), (AMBER, "!"), (CORAL, "×"))
            for cells, (colour, sign) in zip(warnings(match.board), signs, strict=True):
                marks += [Mark(cell, colour, sign) for cell in cells_of(cells)]
        starter, lit = match.setup.starter, not match.is_over
        return Picture(
            match.board, starter, match.last_cell, lit, hint=self.table.hint, marks=marks
        )

    def enter(self) -> None:
        super().enter()
        self._look_up_place()

    def update(self, dt: float) -> Reply:
        match, audio = self.table.match, self.context.audio
        if self._warns and not match.assisted:
            self.table.note_study()
        super().update(dt)
        if self.table.hint != self._hint and self.table.hint is not None:
            audio.play("hint")
        self._hint = self.table.hint
        if not match.is_over:
            self._since_end, self._cheered = 0.0, False
            return None
        if not self._since_end:
            self._look_up_place()
        before = self._counted
        self._since_end += dt
        if before is not None and int(before) != int(self._counted or 0):
            audio.play("count")
        if self.motion.at_rest and not self._cheered:
            self._cheered, self.focus = True, ""
            lost = self.table.local_humans and match.winner not in self.table.local_humans
            audio.play("draw" if match.winner is None else "lose" if lost else "win")
        return None

    def _look_up_place(self) -> None:
        results = self.context.arcade.results
        self._eternal_place = (
            results.preview().place(ListName.ETERNAL) if results.unsigned else None
        )

    def look(self) -> Hashable:
        table = self.table
        clocks = tuple(int(table.clock(seat)) for seat in table.match.humans)
        ending = self._counted, self._since_end >= _DEAF_SECONDS
        return (
            super().look(),
            len(table.match.actions),
            clocks,
            ending,
            self.context.arcade.is_saved,
        )

    def back(self) -> Reply:
        return self.actions.leave()

    def handle(self, command: Command) -> Reply:
        if command is Key.MENU:
            return self._open_menu(0)
        if self.table.match.is_over and self._since_end < _DEAF_SECONDS:
            if command in (Key.CONFIRM, Key.SPACE):
                return None
        elif command in (Key.CONFIRM, Key.SPACE) and not self.focus and self.actions.can_pause:
            return self.actions.pause()
        if reply := super().handle(command):
            return reply
        for menu in self.actions.menus():
            for item in menu.items:
                if item.enabled and command in item.shortcuts:
                    return item.action() or Go.STAY
        return None

    def _open_menu(self, index: int) -> Reply:
        return Push(MenuScene(self.context, self.actions.menus, index))

    def controls(self) -> list[Control]:
        match = self.table.match
        controls: list[Control] = [*menu_bar.titles(self.actions.menus(), self._open_menu)]
        if self._counted is None:
            moves = self._final_moves if match.is_over else self._running_moves
            moves.show(match, len(match.moves))
            controls.append(moves)
        if match.is_over and (banner := self._banner()):
            controls.append(banner)
        for index, item in enumerate(self.actions.buttons()):
            controls.append(item.button(self.context, info_panel.button_place(index)))
        return controls

    def _banner(self) -> Banner | None:
        """The one natural next step after a game."""
        action = self.actions.next_step()
        if self.context.arcade.results.unsigned:
            place = self._eternal_place
            if place and place <= self.context.settings.list_length:
                label, detail = _("New high score"), _("Place {place}: sign it").format(place=place)
            else:
                label, detail = _("Well played"), _("Enter your name")
            action = label, detail, lambda: Push(NameEntryScene(self.context))
        if action is None:
            return None
        label, detail, act = action
        key, shortcuts = self.context.key_name(_("Enter"), "A"), (Key.CONFIRM, Key.SPACE)
        rect = Rect(X, 426, WIDTH, 66)
        return Banner("next", rect, label, act, key, detail=detail, shortcuts=shortcuts)

    def remarks(self) -> Sequence[str]:
        """By seat: what its card says instead of the usual."""
        match = self.table.match
        paused = self.table.paused and not match.is_over
        return [_("Paused") if paused and seat == match.turn else "" for seat in (0, 1)]

    def status(self) -> str:
        table, match = self.table, self.table.match
        if match.is_over:
            line = best_line(match)
            return font.amber(wording.outcome(match)) + (
                f" {wording.line_name(line)}" if line else ""
            )
        if not table.can_drop:
            return font.amber(wording.outcome(match))
        turn = _("Your turn.") if len(table.local_humans) == 1 else wording.outcome(match)
        if table.is_seeking_hint:
            return f"{font.amber(turn)} " + _("Looking for a hint…")
        if self.focus in ("hint", "undo") and not match.assisted:
            return f"{font.amber(turn)} " + _(
                "This counts as help: a win then scores no rung points."
            )
        if table.hint is not None and self.picker.peg is None:
            return f"{font.amber(turn)} " + _(
                "The green ball is the hint. With help, a win scores no rung points."
            )
        if self.picture().marks:
            return f"{font.amber(turn)} " + _("★ wins, ! must be blocked, × hands over a win.")
        return f"{font.amber(turn)} {self.guidance()}"

    def alarm(self) -> str:
        """What is wrong, for the menu bar."""
        return "" if self.context.arcade.is_saved else _("Cannot save")

    def paint(self, canvas: Canvas) -> None:
        table, match = self.table, self.table.match
        self.paint_board(canvas)
        players_panel.draw(canvas, match, table.local_humans, self.remarks())
        if match.is_over:
            info_panel.draw_result(canvas, table, self._counted)
        else:
            info_panel.draw_running(canvas, table)
        menu_bar.draw_bar(canvas)
        if alarm := self.alarm():
            canvas.text(alarm, (1100, 5), Style(CORAL), "right")
        elif self.context.on_pad:
            canvas.text(_("Start: menu"), (280, 5), QUIET)
        last = wording.move_name(match, len(match.moves)) if match.moves else ""
        seat = match.turn if match.winner is None else match.winner
        aside = _("Last move: {move}").format(move=last) if last else ""
        self.paint_status(canvas, seat, self.status(), aside)
