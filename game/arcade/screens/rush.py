"""Rush: one puzzle after another against the clock."""

from pygame import Rect

from game.arcade import wording
from game.arcade.rules import rush
from game.arcade.rules.runs import Contest
from game.arcade.rushing import Rushing
from game.arcade.screens.dashboard import Dashboard, lives, stacked
from game.arcade.screens.details import missed_puzzles
from game.arcade.screens.signing import after_run
from game.engine import Board
from game.i18n import _, pgettext
from game.ui.board.cube import CUBE, Cube
from game.ui.board.motion import Motion
from game.ui.board.picture import Mark, Picture
from game.ui.board.threat_map import lines_to
from game.ui.context import Context
from game.ui.kit import Action, Banner, Drawing, Node, Panel, Reply, Well
from game.ui.kit.text import paint_text
from game.ui.paint import font, frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import BOLD, CORAL, DIM, ICE, INK, MINT, WHITE, mix
from game.ui.platform.commands import Key
from game.ui.screen import Screen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.gauges import figure, gauge, moves_left

_TILES_A_ROW, _TILE_ROWS = 5, 5
_MISSED = (mix(CORAL, INK, 0.55), CORAL, mix(CORAL, INK, 0.7), INK)


class RushScreen(Screen):
    home = CUBE

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.rush = Rushing(context.saves)
        self._dashboard = Dashboard(context, self.rush.points)
        self._cube, self._dealt = Cube(context, self.rush.board), self.rush.puzzle
        self._told = len(self.rush.outcomes)

    def update(self, dt: float) -> None:
        play = self.rush
        was_finished = play.is_finished
        if self.in_view and self.context.window.is_visible:
            play.tick(dt)
        if play.puzzle is not self._dealt:  # it appears at once, as its time is running
            self._dealt = play.puzzle
            self._cube.motion = Motion(self.context, play.board)
        self._cube.follow(play.board, dt)
        self._dashboard.follow(play.points, play.seconds_left, dt)
        if len(play.outcomes) > self._told:
            self._told = len(play.outcomes)
            self._tell_outcome()
        if play.is_finished and not was_finished:
            self.home = self.focus = "next"
            self.context.audio.play("draw")

    def _tell_outcome(self) -> None:
        play, audio = self.rush, self.context.audio
        if play.outcome:
            points = f"+{rush.MOVE_POINTS * play.puzzle.win_in}"
            self._dashboard.cheer(_("Solved!"), points)
            audio.play_combo((*play.outcomes[::-1], False).index(False))
        else:
            audio.play("wrong")

    def enter(self) -> None:
        self.focus = self.home

    def close(self) -> None:
        self.rush.close()

    def back(self) -> Reply:
        if self.rush.is_over:
            return after_run(self.context, Contest.RUSH, self.rush.id)
        return super().back()

    def _picture(self) -> Picture:
        play, starter = self.rush, int(self.rush.puzzle.board.turn)
        if not (self.in_view or play.is_over):
            return Picture(Board(), lit=False)
        last = play.moves[-1].cell if play.moves else None
        picture = Picture(play.board, starter, last, play.takes_peg)
        if play.outcome is False and last is not None:
            peg = play.right_pegs[0]
            fours = lines_to(picture._replace(threats=True), [play.board.landing(peg)])
            return picture._replace(hint=peg, marks=(Mark(last, CORAL, "×"),), guides=fours)
        return picture

    def view(self) -> Node:
        play, dashboard = self.rush, self._dashboard
        on_peg = play.play if play.takes_peg and self.in_view else None
        cube = self._cube.node(self._picture(), on_peg, steers=not play.is_over)
        if play.is_finished:
            status = _("Try the missed ones again, without a clock.") if play.missed else ""
        elif play.outcome is False:
            status = _("Missed. The green ball was the winning move.")
        else:
            aim = font.amber(wording.win_in(play.puzzle.win_in))
            status = f"{aim}   {guidance(cube)}" if on_peg else aim
        hearts = lives(rush.MISSES - len(play.missed), rush.MISSES, 5)
        gauges = stacked(dashboard.score(), (play.outcome and dashboard.cheering()) or hearts)
        tiles = Well(Drawing(_paint_tiles, play.outcomes, play.takes_peg).grow()).padded(6, 6)
        left: Node = Panel(_("Rush"), gauges.grow(2), tiles.grow(3), gap=6)
        right = self._result_panel() if play.is_finished else self._puzzle_panel()
        if self.context.window.canvas.reflows:  # only the first panel is sure to be in view
            left, right = right, left
        return board_page(cube, left, right, seat=0, status=status)

    def _puzzle_panel(self) -> Node:
        play = self.rush
        moves = play.puzzle.win_in
        aim = Well(figure(wording.win_in(moves).upper()).high(64))
        left = moves_left(moves - (len(play.moves) + 1) // 2, moves)
        leave = Action("back", _("Save and leave"), self.back, "Esc", Key.BACK)
        title = _("Puzzle {number}").format(number=len(play.outcomes) + (play.outcome is None))
        return Panel(title, aim, self._dashboard.clock(8), left, buttons([leave]), gap=6)

    def _result_panel(self) -> Node:
        play = self.rush
        headline = (
            pgettext("the last life is lost", "Game over") if play.seconds_left else _("Time is up")
        )
        title = _("Score: {score}").format(score=play.points)
        detail = _("Enter your name") if play.points else _("To the arcade")
        return Panel(
            _("Result"),
            Well(figure(headline.upper(), ICE, 3).high(44)),
            gauge(_("Solved"), figure(str(sum(play.outcomes)), size=6)).high(76),
            missed_puzzles(self.context, play.missed).grow(3) if play.missed else None,
            Banner(title, detail, self.back, _("Enter")),
            gap=6,
        )


def _paint_tiles(canvas: Canvas, rect: Rect, outcomes: tuple[bool, ...], is_open: bool) -> None:
    """A tile for each puzzle, from the bottom up. When they are full, the oldest row goes."""
    first = max(0, len(outcomes) // _TILES_A_ROW - _TILE_ROWS + 1) * _TILES_A_ROW
    width, height = rect.w / _TILES_A_ROW, rect.h / _TILE_ROWS
    for place in range(_TILES_A_ROW * _TILE_ROWS):
        (row, column), index = divmod(place, _TILES_A_ROW), first + place
        box = Rect(rect.x + column * width, rect.bottom - (row + 1) * height, width, height)
        finish, sign, ink = frames.OFF, str(index + 1), DIM
        if index < len(outcomes):
            finish, sign, ink = (
                (frames.GREEN, "✓", MINT) if outcomes[index] else (_MISSED, "×", WHITE)
            )
        elif index == len(outcomes) and is_open:
            finish, ink = frames.HOT, INK
        frames.bevel(canvas, box.inflate(-2, -2), finish)
        paint_text(canvas, box, sign, BOLD.tinted(ink), "centre")
