"""The game screen, for every mode. What differs between modes is in their TableActions."""

from game.engine import Board
from game.engine.score import best_line
from game.i18n import _
from game.ui.board.cube import CUBE, Cube, CubeControl
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import HANDLED, Banner, Button, Column, Label, Node, Panel, Reply, Row, Stack
from game.ui.paint import font
from game.ui.paint.theme import CORAL, QUIET, Style
from game.ui.platform.commands import Command, Key
from game.ui.screen import Push, Screen
from game.ui.screens.game import info_panel
from game.ui.screens.game.actions import TableActions
from game.ui.screens.game.celebration import Celebration
from game.ui.screens.game.expressions import Expressions
from game.ui.screens.game.name_entry import NameEntryScreen
from game.ui.screens.game.players_panel import CardState, player_card
from game.ui.screens.game.signals import Signals
from game.ui.widgets.board_page import board_page, guidance
from game.ui.widgets.menus import menu_bar
from game.ui.widgets.move_list import MoveList
from game.wording import games as wording

_DEAF_SECONDS = 0.5  # after the end, so that the Enter of the last move does not skip the result


def local_screen(context: Context) -> Screen:
    assert context.session.table
    return TableScreen(TableActions(context, context.session.table))


class TableScreen(Screen):
    shows_game = True
    home = CUBE

    def __init__(self, actions: TableActions) -> None:
        super().__init__(actions.context)
        self.actions, self.table = actions, actions.table
        self.cube = Cube(self.context, self.table.match.board)
        self._moves = MoveList()
        self._celebration = Celebration(self.context, self.table)
        self._expressions = Expressions(self.table)
        self._signals = Signals(self.context.audio, self.table)
        self._hint: int | None = None
        self._reason = ""  # for the hint

    def enter(self) -> None:
        self.focus = CUBE
        self._celebration.look_up()

    def update(self, dt: float) -> Reply:
        table, audio = self.table, self.context.audio
        self.cube.follow(table.match.board, dt)
        self.actions.threat_map.update()
        if table.hint is not None and table.hint != self._hint:
            audio.play("hint")
            self._reason, self.focus = wording.hint_reason(table.match.board, table.hint), CUBE
        self._hint = table.hint
        shown = self.actions.threat_map.is_on
        self._expressions.update(
            dt if self.in_view and not table.paused else 0.0, threats_shown=shown
        )
        self._signals.update(self.cube.motion.at_rest)
        is_banner_gone = self.focus == "next" and not (table.is_hidden or table.match.is_over)
        if self._celebration.update(dt, self.cube.motion.at_rest) or is_banner_gone:
            self.focus = CUBE
        return self.actions.update()

    def still_seconds(self) -> float:
        """The time until the next second, since only the clock moves while a person thinks."""
        table, seat = self.table, self.table.match.turn
        if not table.can_drop or table.is_seeking_hint:
            return 0.0
        left = table.time_left(seat)
        return (-table.clock(seat) if left is None else left) % 1

    def handle(self, command: Command) -> Reply:
        if command not in (Key.CONFIRM, Key.SPACE):
            return None
        if self.table.match.is_over:
            return HANDLED if self._celebration.seconds < _DEAF_SECONDS else None
        is_watching = not self.table.local_humans or self.table.paused
        return self.actions.pause() if is_watching and self.focus == CUBE else None

    def back(self) -> Reply:
        return self.actions.leave()

    @property
    def _is_hidden(self) -> bool:
        """Whether the position must not be seen, because a player's clock stands still."""
        table = self.table
        is_covered = not self.in_view and bool(table.local_humans) and not table.match.is_over
        return table.is_hidden or is_covered

    def picture(self) -> Picture:
        table, match = self.table, self.table.match
        if self._is_hidden:
            return Picture(Board(), lit=False)
        starter, lit = match.setup.starter, not match.is_over
        picture = Picture(match.board, starter, match.last_cell, lit, hint=table.hint)
        aid = self.actions.threat_map
        return picture._replace(threats=aid.is_on, marks=aid.marks())

    def view(self) -> Node:
        table, match = self.table, self.table.match
        can_drop = table.can_drop and self.in_view
        steers = bool(table.local_humans) and not match.is_over
        cube = self.cube.node(self.picture(), self._drop if can_drop else None, steers=steers)
        confetti = self._celebration.confetti()
        left: Node = Stack(self._left_panel(cube), confetti)
        right = Stack(self._result_panel(), confetti) if match.is_over else self._game_panel()
        if match.is_over and self.context.window.canvas.reflows:
            left, right = right, left  # Only the first panel is in view without scrolling.
        return board_page(
            cube,
            left,
            right,
            seat=match.turn if match.winner is None else match.winner,
            status=self.actions.news() or self._status(cube),
            cast=wording.cast_at(table),
            menu_bar=self._menu_bar(),
        )

    def _drop(self, peg: int) -> None:
        self.table.drop(peg)

    def _menu_bar(self) -> Node:
        context, alarm = self.context, self.actions.alarm()
        corner = (
            Label(alarm, Style(CORAL), "right").snug() if alarm else self.actions.threat_map.node()
        )
        advice = Label(_("Start: menu"), QUIET).snug() if context.on_pad and not alarm else None
        return Row(menu_bar(context, self.actions.menus), advice, corner, gap=24)

    def _left_panel(self, cube: CubeControl) -> Node:
        canvas = self.context.window.canvas
        cards = [self._card(seat, is_small=canvas.reflows) for seat in (0, 1)]
        if canvas.reflows and canvas.stage.h > canvas.stage.w:  # so that both clocks are in view
            return Panel("", Row(*cards).grow())
        return Panel("", *cards)

    def _card(self, seat: int, *, is_small: bool) -> Node:
        speech = self.actions.messages()[seat] or self._expressions.saying(seat)
        honours = self._celebration.honours() if seat == self.table.match.winner else None
        state = CardState(
            self._expressions.mood(seat), speech, self.actions.remarks()[seat], honours
        )
        return player_card(self.context, self.table, seat, state, is_small=is_small)

    def _move_list(self) -> Node:
        match, cast = self.table.named_match, wording.cast_at(self.table)
        return self._moves.node(match, len(match.moves), masked=self._is_hidden, cast=cast)

    def _game_panel(self) -> Node:
        go_on = Banner(_("Paused"), _("Go on"), self.actions.pause, _("Enter"))
        return Panel(
            self.actions.heading(),
            info_panel.facts(self.table),
            self._move_list(),
            go_on if self.table.is_hidden else None,
            self._buttons(),
        )

    def _result_panel(self) -> Node:
        parts, banner = self._celebration.parts, self._banner()
        scrolls = self.context.window.canvas.reflows  # Then the result stays in view with it.
        return Panel(
            self.actions.heading(),
            info_panel.result(self.table),
            banner if scrolls else None,
            info_panel.facts(self.table),
            info_panel.tally(parts, self._celebration.counted) if parts else self._move_list(),
            None if scrolls else banner,
            self._buttons(),
            gap=6,
        )

    def _buttons(self) -> Node:
        """Hint shares a row with Undo, or the score would have no room."""
        rows: list[Node] = []
        for action in self.actions.buttons():
            button = Button(action)
            rows.append(Row(rows.pop(), button.wide(108), gap=3) if action.id == "hint" else button)
        return Column(*rows, gap=3)

    def _banner(self) -> Node | None:
        """The one natural next step after a game."""
        step = self.actions.next_step()
        if self.context.saves.scores.unsigned and self.actions.asks_to_sign:
            place = self._celebration.place
            if place and place <= self.context.settings.list_length:
                label, detail = _("New high score"), _("Place {place}: sign it").format(place=place)
            else:
                label, detail = _("Well played"), _("Enter your name")
            step = label, detail, lambda: Push(NameEntryScreen(self.context))
        return Banner(*step, _("Enter")) if step else None

    def _status(self, cube: CubeControl) -> str:
        table, match = self.table, self.table.named_match
        if match.is_over:
            return wording.line_ends(line) if (line := best_line(match)) else wording.outcome(match)
        if self._is_hidden:
            return font.amber(_("Paused. The cube is hidden while the clock stands still."))
        if not cube.on_peg:
            return wording.outcome(match)
        if table.is_seeking_hint:
            return _("Looking for a hint…")
        if self.focus in ("hint", "undo") and not match.assisted:
            return _("This counts as help: a win then scores no rung points.")
        if self.focus == "again":
            return _("This starts afresh, with the same players.")
        if cube.cube.refused is not None:
            return guidance(cube)
        if table.hint is not None:
            return self._reason
        return self.actions.threat_map.advice(cube.cube.peg) or guidance(cube)
