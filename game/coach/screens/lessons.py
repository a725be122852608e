"""The lessons, one after another, with their list beside the board."""

from functools import partial

from game.ai.threats import safe_cells
from game.coach.progress import mark_done, progress_of
from game.coach.rules.lesson_run import LessonRun
from game.coach.rules.lessons import LESSONS
from game.coach.screens import panels, pictures
from game.engine import LINES, LineKind, Side
from game.i18n import _
from game.ui.board.cube import CUBE, Cube
from game.ui.board.picture import Guide, Mark, Picture
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Act,
    Action,
    Banner,
    Button,
    Column,
    Label,
    Node,
    Panel,
    ProgressBar,
    Reply,
)
from game.ui.paint.theme import CORAL, QUIET, STEEL, TEXT
from game.ui.platform.commands import Command, Key
from game.ui.screen import FromTitle, Screen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.pages import back_action

_CORNERS = (0, 3, 12, 15)


class LessonsScreen(Screen):
    home = CUBE

    def __init__(self, context: Context, lesson_id: str = "") -> None:
        """It begins with that lesson, or else the first that is not done."""
        super().__init__(context)
        named = [number for number, lesson in enumerate(LESSONS) if lesson.id == lesson_id]
        self.run = LessonRun([*named, *self._undone(), 0][0])
        self._cube = Cube(context, self.run.board)

    def _undone(self) -> list[int]:
        done = progress_of(self.context.saves).lessons
        return [number for number, lesson in enumerate(LESSONS) if lesson.id not in done]

    def _go(self, lesson: int, step: int = 0) -> None:
        self.run, self.focus = LessonRun(lesson, step), CUBE

    def _try(self, peg: int) -> None:
        run = self.run
        run.play(peg)
        if run.solved and run.is_last_step:
            mark_done(self.context.saves, "lesson", run.lesson.id)
        if not run.found_other_win:
            self.context.audio.play(
                "wrong" if run.failed else "win" if run.board.is_over else "signed"
            )

    def update(self, dt: float) -> None:
        self.run.tick(dt)
        self._cube.follow(self.run.board, dt)

    def handle(self, command: Command) -> Reply:
        if command is not Key.MENU:
            return None
        # A pad has no Tab to leave the cube by.
        self.focus = self.run.lesson.id if self.focus == CUBE else CUBE
        return HANDLED

    def picture(self) -> Picture:
        """Every line of three is drawn after a wrong try, and while the coach explains."""
        run, board, starter = self.run, self.run.board, int(self.run.step.board.turn)
        picture = Picture(board, starter)
        if run.lesson_number == 0:  # pegs are not drawn in play, so it shows one, or the corners
            pegs = run.step.right_pegs if run.last is None else [run.last % 16]
            upright = (line for line in LINES if line.kind is LineKind.PEG)
            shown = (it for it in upright if it.cells[0] in (pegs if len(pegs) == 1 else _CORNERS))
            picture = picture._replace(guides=tuple(Guide(line, STEEL, weight=3) for line in shown))
        elif run.step.counts and (threats := board.threats(Side.FIRST)):
            picture = pictures.with_count(picture, Side.FIRST, threats, safe_cells(board, threats))
        elif (run.failed or run.solved or run.step.shows_threes) and not board.is_over:
            picture = pictures.threes(board, starter)
        if run.wrong is not None:
            picture = picture._replace(marks=(*picture.marks, Mark(run.wrong, CORAL, "×")))
        hint = run.step.right_pegs[0] if run.shows_move and not run.solved else None
        return picture._replace(last=run.last, hint=hint)

    def view(self) -> Node:
        run, step = self.run, self.run.step
        verdict = _(step.praise) if run.solved else _(step.clue) if run.failed else ""
        if run.found_other_win:
            verdict = _("Well seen: that wins too, by a double threat. Now find the other way.")
        said = panels.Coach(
            _(run.lesson.title),
            panels.words(_(step.task), QUIET if verdict else TEXT),
            panels.words(verdict, panels.BAD if run.failed else panels.GOOD),
            glad=run.solved,
        )
        cube = self._cube.node(self.picture(), None if run.solved else self._try)
        status = _("Right!") if run.solved else guidance(cube)
        if self.focus != CUBE and not run.solved:
            status = _("Choose a lesson, or type a peg's name to go on with this one.")
        coach = Panel(_("Coach"), said)
        return board_page(cube, coach, self._list_panel(), seat=0, status=status)

    def _list_panel(self) -> Node:
        run, undone, number = self.run, self._undone(), self.run.lesson_number
        lessons = (self._lesson_button(it, it not in undone) for it in range(len(LESSONS)))
        can_skip = number < len(LESSONS) - 1 and not (run.solved and run.is_last_step)
        skip = partial(self._go, number + 1)
        show = partial(setattr, run, "shows_move", True)
        actions = (
            Action("skip", _("Skip this lesson"), skip, "N", None, can_skip),
            Action("hint", _("Hint"), show, "H", Key.PAD_Y, not run.solved),
            back_action(self),
        )
        steps = len(run.lesson.steps)
        progress = _("Step {step} of {steps}").format(step=run.step_number + 1, steps=steps)
        waiting = Column(
            Label(progress, QUIET, "centre"),
            Label(_("Start: choose a lesson") * self.context.on_pad, QUIET, "centre"),
        )
        return Panel(
            _("Lessons"),
            Column(*lessons, gap=3).grow(),
            ProgressBar((run.step_number + run.solved) / steps),
            Banner(*self._way_on(), _("Enter")) if run.solved else waiting.high(Banner.height),
            buttons(actions),
            gap=6,
        )

    def _lesson_button(self, number: int, is_done: bool) -> Node:
        lesson = LESSONS[number]
        label = f"{'✓' if is_done else number + 1}  {_(lesson.title)}"
        action = Action(lesson.id, label, partial(self._go, number))
        return Button(action, chosen=number == self.run.lesson_number).high(24).grow()

    def _way_on(self) -> tuple[str, str, Act]:
        run, number = self.run, self.run.lesson_number
        if not run.is_last_step:
            return _("Right!"), _("Next step"), partial(self._go, number, run.step_number + 1)
        if number < len(LESSONS) - 1:
            return _("Lesson done"), _("Next lesson"), partial(self._go, number + 1)
        if undone := self._undone():
            return _("Lesson done"), _("The skipped ones"), partial(self._go, undone[0])
        return _("All done"), _("Play a game"), partial(FromTitle, "play")
