"""The lessons, one after another, with their list beside the board."""

from functools import partial

from game.coach.lessons import LESSONS, Step
from game.engine import LINES, LineKind, Side, parse_peg, peg_name
from game.i18n import _
from game.ui.board.cube import CUBE
from game.ui.board.picture import Guide, Picture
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
from game.ui.paint.theme import QUIET, SEAT_COLOURS, STEEL
from game.ui.platform.commands import Command, Key
from game.ui.screen import FromTitle, Screen
from game.ui.screens.coach.exercise import Exercise
from game.ui.widgets.board_page import buttons
from game.ui.widgets.pages import back_action


class LessonsScreen(Screen):
    home = CUBE

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.exercise = Exercise(context, LESSONS[0].steps[0].board)
        self._go(next(iter(self._undone()), 0))

    def _undone(self) -> list[int]:
        done = self.context.saves.profile().lessons
        return [index for index, lesson in enumerate(LESSONS) if lesson.id not in done]

    @property
    def step(self) -> Step:
        return LESSONS[self._lesson].steps[self._step]

    @property
    def _is_last_step(self) -> bool:
        return self._step == len(LESSONS[self._lesson].steps) - 1

    def _go(self, lesson: int, step: int = 0) -> None:
        self._lesson, self._step, self.focus = lesson, step, CUBE
        self._shows_move = self._found_other_win = False
        self.exercise.set_up(self.step.board)

    def _try(self, peg: int) -> None:
        exercise, step = self.exercise, self.step
        self._found_other_win = peg_name(peg) == step.other_win
        if self._found_other_win:
            exercise.failed = False
        elif peg not in step.right_pegs:
            exercise.refuse(peg)
        else:
            exercise.accept(peg, parse_peg(step.reply) if step.reply else None)
            exercise.succeed()
            if self._is_last_step:
                self.context.saves.finish_lesson(LESSONS[self._lesson].id)

    def update(self, dt: float) -> None:
        self.exercise.update(dt)

    def handle(self, command: Command) -> Reply:
        if command is not Key.MENU:
            return None
        # A pad has no Tab to leave the cube by.
        self.focus = LESSONS[self._lesson].id if self.focus == CUBE else CUBE
        return HANDLED

    def picture(self) -> Picture:
        """Every line of three is drawn after a wrong try, and while the coach explains."""
        exercise, board, guides = self.exercise, self.exercise.board, []
        if self._lesson == 0:  # pegs are not drawn in play, so it shows one, or the corners
            pegs = self.step.right_pegs if exercise.last is None else [exercise.last % 16]
            pegs = pegs if len(pegs) == 1 else [0, 3, 12, 15]
            upright = (line for line in LINES if line.kind is LineKind.PEG)
            guides = [Guide(line, STEEL, weight=3) for line in upright if line.cells[0] in pegs]
        elif (exercise.failed or exercise.solved) and not board.is_over:
            guides = [
                Guide(line, SEAT_COLOURS[side], dashed=side is Side.SECOND, weight=3)
                for side in Side
                for line in LINES
                if (line.mask & board.balls(side)).bit_count() == 3 and line.mask & ~board.occupied
            ]
        hint = self.step.right_pegs[0] if self._shows_move and not exercise.solved else None
        return exercise.picture()._replace(guides=tuple(guides), hint=hint)

    def view(self) -> Node:
        exercise, lesson, step = self.exercise, LESSONS[self._lesson], self.step
        verdict = _(step.praise) if exercise.solved else _(step.clue) if exercise.failed else ""
        if self._found_other_win:
            verdict = _("Well seen: that wins too, by a double threat. Now find the other way.")
        coach = exercise.coach_panel(_(lesson.title), _(step.task), verdict)
        return exercise.page(self.picture(), self._try, coach, self._list_panel())

    def _list_panel(self) -> Node:
        solved, steps, undone = (
            self.exercise.solved,
            len(LESSONS[self._lesson].steps),
            self._undone(),
        )
        lessons = (
            Button(
                Action(
                    it.id, f"{n + 1 if n in undone else '✓'}  {_(it.title)}", partial(self._go, n)
                ),
                chosen=n == self._lesson,
            )
            .high(24)
            .grow()
            for n, it in enumerate(LESSONS)
        )
        can_skip = self._lesson < len(LESSONS) - 1 and not (solved and self._is_last_step)
        actions = (
            Action(
                "skip",
                _("Skip this lesson"),
                partial(self._go, self._lesson + 1),
                "N",
                Key.PAD_X,
                can_skip,
            ),
            Action(
                "hint",
                _("Show me"),
                partial(setattr, self, "_shows_move", True),
                "H",
                Key.PAD_Y,
                not solved,
            ),
            back_action(self),
        )
        progress = _("Step {step} of {steps}").format(step=self._step + 1, steps=steps)
        advice = Label(_("Start: choose a lesson") * self.context.on_pad, QUIET, "centre")
        return Panel(
            _("Lessons"),
            Column(*lessons, gap=4).grow(),
            Label(progress, QUIET, "centre"),
            ProgressBar((self._step + solved) / steps),
            Banner(*self._way_on(), _("Enter")) if solved else advice.high(Banner.height),
            buttons(actions),
        )

    def _way_on(self) -> tuple[str, str, Act]:
        if not self._is_last_step:
            return _("Right!"), _("Next step"), partial(self._go, self._lesson, self._step + 1)
        if self._lesson < len(LESSONS) - 1:
            return _("Lesson done"), _("Next lesson"), partial(self._go, self._lesson + 1)
        if undone := self._undone():
            return _("Lesson done"), _("The skipped ones"), partial(self._go, undone[0])
        return _("All done"), _("Play a game"), partial(FromTitle, "play")
