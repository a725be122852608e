"""Solving one puzzle."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from game.ai.brain import Stop
from game.coach.puzzles import Puzzle, best_defence, winning_pegs
from game.i18n import _, ngettext
from game.ui.board.picture import Picture
from game.ui.canvas import Canvas
from game.ui.commands import Key
from game.ui.context import Context
from game.ui.navigation import Act, Reply
from game.ui.scenes.exercise import Exercise
from game.ui.theme import GOLD, QUIET, Style
from game.ui.widgets import frames, info_panel
from game.ui.widgets.info_panel import RIGHT_PANEL, WIDTH, X
from game.ui.widgets.menu_bar import Item


def grade_name(win_in: int) -> str:
    return _("Win in {moves}").format(moves=win_in)


class PuzzleScene(Exercise):
    """A puzzle carries its whole course, so judging a move is a look-up and needs no thread."""

    def __init__(self, context: Context, puzzles: Sequence[Puzzle], index: int) -> None:
        super().__init__(context, puzzles[index].board)
        self._puzzles = puzzles
        self._go(index)

    def _go(self, index: int) -> None:
        self._index = index % len(self._puzzles)
        self.puzzle = self._puzzles[self._index]
        self.moves_left, self._helped, self.focus = self.puzzle.win_in, False, ""
        self._hint: int | None = None
        self.set_up(self.puzzle.board)

    def on_peg(self, peg: int) -> Reply:
        if peg not in winning_pegs(self.board, self.moves_left, Stop()):
            self.refuse(peg)
            return None
        after = self.board.drop(peg)
        self.moves_left, self._hint = self.moves_left - 1, None
        self.accept(peg, None if after.is_over else best_defence(after, Stop()))
        if after.is_over:
            self.succeed()
            if not self._helped:
                done = {self.puzzle.id}
                self.context.arcade.saves.solve_puzzle(*done)
        return None

    def _show(self) -> None:
        self._hint, self._helped = winning_pegs(self.board, self.moves_left, Stop())[0], True
        self.focus = ""

    def picture(self) -> Picture:
        return replace(super().picture(), hint=self._hint)

    def items(self) -> Sequence[Item]:
        return (
            Item(
                "skip",
                _("Next puzzle"),
                lambda: self._go(self._index + 1),
                "N",
                Key.MENU,
                not self.solved,
            ),
            Item("again", _("From the start"), lambda: self._go(self._index), "U", Key.PAD_X),
            Item("hint", _("Show me"), self._show, "H", Key.PAD_Y, self.takes_peg),
        )

    def way_on(self) -> tuple[str, str, Act]:
        title = _("Solved with help") if self._helped else _("Solved")
        return title, _("Next puzzle"), lambda: self._go(self._index + 1)

    def _verdict(self) -> str:
        if self.solved:
            return _("Solve it without help to earn its tick.") if self._helped else _("Solved!")
        if self.failed:
            text = ngettext(
                "That does not win at once.",
                "That does not force a win in {count} moves.",
                self.moves_left,
            )
            return text.format(count=self.moves_left) + " " + _("Try another peg.")
        return _("Right. Go on!") if self.moves_left < self.puzzle.win_in else ""

    def paint(self, canvas: Canvas) -> None:
        win_in = self.puzzle.win_in
        task = ngettext(
            "You are amber. Make four in a line with your next ball.",
            "You are amber. Make four in a line within {count} of your own moves, "
            "however well Blue defends.",
            win_in,
        )
        self.paint_exercise(canvas, grade_name(win_in), task.format(count=win_in), self._verdict())
        frames.panel(canvas, RIGHT_PANEL, _("Puzzle"))
        frames.well(canvas, (X, 84, WIDTH, 90))
        same = [puzzle for puzzle in self._puzzles if puzzle.win_in == win_in]
        solved = self.context.arcade.saves.profile().puzzles
        number = _("{rung} of {top}").format(rung=same.index(self.puzzle) + 1, top=len(same))
        info_panel.fact(canvas, 96, grade_name(win_in), number)
        info_panel.fact(
            canvas, 121, _("Solved"), _("yes") if self.puzzle.id in solved else _("not yet")
        )
        frames.progress_bar(
            canvas, Rect(X + 14, 146, WIDTH - 28, 18), sum(p.id in solved for p in same) / len(same)
        )
        frames.well(canvas, (X, 184, WIDTH, 232))
        canvas.text(_("Moves left"), (X + WIDTH / 2, 212), QUIET, "centre")
        canvas.text(
            str(self.moves_left), (X + WIDTH / 2, 252), Style(GOLD, 10, bold=True), "centre"
        )
        for index in range(win_in):
            x = X + WIDTH / 2 + 40 * (index - (win_in - 1) / 2)
            canvas.ball(0, (x, 368), 32, dimmed=index >= self.moves_left)
