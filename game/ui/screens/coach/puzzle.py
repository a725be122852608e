"""Solving one puzzle."""

from collections.abc import Sequence
from functools import partial

from game.ai.brain import Stop
from game.coach.puzzles import Puzzle, best_defence, winning_pegs
from game.i18n import _, ngettext
from game.ui.board.cube import CUBE
from game.ui.context import Context
from game.ui.kit import Action, Banner, Fact, Label, Node, Panel, ProgressBar, Row, Space, Well
from game.ui.paint.theme import GOLD, QUIET, Style
from game.ui.platform.commands import Key
from game.ui.screen import Screen
from game.ui.screens.coach.exercise import Exercise
from game.ui.widgets.balls import ball
from game.ui.widgets.board_page import buttons
from game.ui.widgets.pages import back_action


def grade_name(win_in: int) -> str:
    return _("Win in {moves}").format(moves=win_in)


class PuzzleScreen(Screen):
    """A puzzle carries its whole course, so judging a move is a look-up and needs no thread."""

    home = CUBE

    def __init__(self, context: Context, puzzles: Sequence[Puzzle], index: int) -> None:
        super().__init__(context)
        self.exercise, self._puzzles = Exercise(context, puzzles[index].board), puzzles
        self._go(index)

    def _go(self, index: int) -> None:
        self._index = index % len(self._puzzles)
        self.puzzle = self._puzzles[self._index]
        self.moves_left, self._helped, self.focus = self.puzzle.win_in, False, CUBE
        self._hint: int | None = None
        self.exercise.set_up(self.puzzle.board)

    def _try(self, peg: int) -> None:
        exercise = self.exercise
        if peg not in winning_pegs(exercise.board, self.moves_left, Stop()):
            exercise.refuse(peg)
            return
        after = exercise.board.drop(peg)
        self.moves_left, self._hint = self.moves_left - 1, None
        exercise.accept(peg, None if after.is_over else best_defence(after, Stop()))
        if after.is_over:
            exercise.succeed()
            if not self._helped:
                self.context.saves.solve_puzzle(self.puzzle.id)

    def _show(self) -> None:
        self._hint = winning_pegs(self.exercise.board, self.moves_left, Stop())[0]
        self._helped, self.focus = True, CUBE

    def update(self, dt: float) -> None:
        self.exercise.update(dt)

    def _verdict(self) -> str:
        if self.exercise.solved:
            return _("Solve it without help to earn its tick.") if self._helped else _("Solved!")
        if self.exercise.failed:
            text = ngettext(
                "That does not win at once.",
                "That does not force a win in {count} moves.",
                self.moves_left,
            )
            return text.format(count=self.moves_left) + " " + _("Try another peg.")
        return _("Right. Go on!") if self.moves_left < self.puzzle.win_in else ""

    def view(self) -> Node:
        exercise, win_in = self.exercise, self.puzzle.win_in
        task = ngettext(
            "You are amber. Make four in a line with your next ball.",
            "You are amber. Make four in a line within {count} of your own moves, "
            "however well Blue defends.",
            win_in,
        )
        coach = exercise.coach_panel(grade_name(win_in), task.format(count=win_in), self._verdict())
        return exercise.page(
            exercise.picture()._replace(hint=self._hint), self._try, coach, self._side()
        )

    def _side(self) -> Node:
        exercise, win_in, solved = (
            self.exercise,
            self.puzzle.win_in,
            self.context.saves.profile().puzzles,
        )
        same = [puzzle.id for puzzle in self._puzzles if puzzle.win_in == win_in]
        number = _("{rung} of {top}").format(rung=same.index(self.puzzle.id) + 1, top=len(same))
        facts = Well(
            Fact(grade_name(win_in), number),
            Fact(_("Solved"), _("yes") if self.puzzle.id in solved else _("not yet")),
            ProgressBar(len(solved.intersection(same)) / len(same)),
        )
        balls = (ball(0, 32, dimmed=n >= self.moves_left) for n in range(win_in))
        count = Well(
            Space(),
            Label(_("Moves left"), QUIET, "centre"),
            Label(str(self.moves_left), Style(GOLD, 10, bold=True), "centre").high(116),
            Row(Node(), *balls, Node()),
            Space(),
        )
        onward = partial(self._go, self._index + 1)
        actions = (
            Action("skip", _("Next puzzle"), onward, "N", Key.MENU, not exercise.solved),
            Action("again", _("From the start"), partial(self._go, self._index), "U", Key.PAD_X),
            Action("hint", _("Show me"), self._show, "H", Key.PAD_Y, exercise.takes_peg),
            back_action(self),
        )
        title = _("Solved with help") if self._helped else _("Solved")
        banner = Banner(title, _("Next puzzle"), onward, _("Enter")) if exercise.solved else None
        return Panel(_("Puzzle"), facts, count.grow(), banner, buttons(actions))
