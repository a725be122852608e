"""The lessons, one after another, with their list beside the board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.coach.lessons import LESSONS, Step
from game.engine import LINES, LineKind, Side, peg_name
from game.i18n import _
from game.storage.settings import Mode
from game.ui.board.picture import Guide, Picture
from game.ui.canvas import Canvas
from game.ui.commands import Command, Key
from game.ui.context import Context
from game.ui.navigation import Act, Replace, Reply
from game.ui.scenes.exercise import Exercise
from game.ui.scenes.new_game import NewGameScene
from game.ui.theme import QUIET, SEAT_COLOURS, STEEL
from game.ui.widgets import frames
from game.ui.widgets.buttons import Button
from game.ui.widgets.control import Control
from game.ui.widgets.info_panel import RIGHT_PANEL, WIDTH, X
from game.ui.widgets.menu_bar import Item


def _undone(context: Context) -> list[int]:
    done = context.arcade.saves.profile().lessons
    return [index for index, lesson in enumerate(LESSONS) if lesson.id not in done]


class LessonsScene(Exercise):
    def __init__(self, context: Context) -> None:
        self._lesson = next(iter(_undone(context)), 0)
        self._step, self._shows_move, self._found_other_win = 0, False, False
        super().__init__(context, self.step.board)

    @property
    def step(self) -> Step:
        return LESSONS[self._lesson].steps[self._step]

    @property
    def _is_last_step(self) -> bool:
        return self._step == len(LESSONS[self._lesson].steps) - 1

    def _go(self, lesson: int, step: int = 0) -> None:
        self._lesson, self._step, self._shows_move = lesson % len(LESSONS), step, False
        self.focus, self._found_other_win = "", False
        self.set_up(self.step.board)

    def on_peg(self, peg: int) -> Reply:
        self._found_other_win = peg_name(peg) == self.step.other_win
        if peg not in self.step.right_pegs:
            self.failed = False
            if not self._found_other_win:
                self.refuse(peg)
            return None
        self.accept(peg, self.step.reply_to(peg))
        self.succeed()
        if self._is_last_step:
            done = {LESSONS[self._lesson].id}
            self.context.arcade.saves.finish_lesson(*done)
        return None

    def picture(self) -> Picture:
        """Every line of three is drawn after a wrong try, and while the coach explains."""
        picture, board = super().picture(), self.board
        if self._lesson and (self.failed or self.solved) and not board.is_over:
            guides = [
                Guide(line, SEAT_COLOURS[side], dashed=side is Side.SECOND, weight=3)
                for side in Side
                for line in LINES
                if (line.mask & board.balls(side)).bit_count() == 3 and line.mask & ~board.occupied
            ]
            picture = replace(picture, guides=guides)
        elif self._lesson == 0:
            picture = replace(picture, guides=self._peg_guides())
        shown = self._shows_move and not self.solved
        return replace(picture, hint=self.step.right_pegs[0]) if shown else picture

    def _peg_guides(self) -> list[Guide]:
        """Pegs are not drawn in play, so the first lesson shows them: one, or the corners."""
        pegs = [self.last % 16] if self.last is not None else self.step.right_pegs
        pegs = pegs if len(pegs) == 1 else [0, 3, 12, 15]
        return [
            Guide(line, STEEL, weight=3)
            for line in LINES
            if line.kind is LineKind.PEG and line.cells[0] in pegs
        ]

    def handle(self, command: Command) -> Reply:
        if command is Key.MENU:  # a pad has no Tab to leave the board by
            self.focus = "" if self.focus else LESSONS[self._lesson].id
            return None
        return super().handle(command)

    def items(self) -> Sequence[Item]:
        show = partial(setattr, self, "_shows_move", True)
        can_skip = self._lesson < len(LESSONS) - 1 and not (self.solved and self._is_last_step)
        return (
            Item(
                "skip",
                _("Skip this lesson"),
                lambda: self._go(self._lesson + 1),
                "N",
                Key.PAD_X,
                can_skip,
            ),
            Item("hint", _("Show me"), show, "H", Key.PAD_Y, not self.solved),
        )

    def way_on(self) -> tuple[str, str, Act]:
        if not self._is_last_step:
            return _("Right!"), _("Next step"), lambda: self._go(self._lesson, self._step + 1)
        if self._lesson < len(LESSONS) - 1:
            return _("Lesson done"), _("Next lesson"), lambda: self._go(self._lesson + 1)
        if undone := _undone(self.context):
            return _("Lesson done"), _("The skipped ones"), lambda: self._go(undone[0])
        return (
            _("All done"),
            _("Play a game"),
            lambda: Replace(NewGameScene(self.context, Mode.HUMAN_PROGRAM)),
        )

    def controls(self) -> list[Control]:
        done = self.context.arcade.saves.profile().lessons
        lessons = [
            Button(
                lesson.id,
                Rect(X, 86 + 50 * index, WIDTH, 46),
                f"{'✓' if lesson.id in done else index + 1}  {_(lesson.title)}",
                partial(self._go, index),
                chosen=index == self._lesson,
            )
            for index, lesson in enumerate(LESSONS)
        ]
        return [*super().controls(), *lessons]

    def paint(self, canvas: Canvas) -> None:
        lesson, step = LESSONS[self._lesson], self.step
        verdict = _(step.praise) if self.solved else _(step.clue) if self.failed else ""
        if self._found_other_win:
            verdict = _("Well seen: that wins too, by a double threat. Now find the other way.")
        self.paint_exercise(canvas, _(lesson.title), _(step.task), verdict)
        frames.panel(canvas, RIGHT_PANEL, _("Lessons"))
        if self.context.on_pad:
            canvas.text(_("Start: choose a lesson"), (1100, 5), QUIET, "right")
        text = _("Step {step} of {steps}").format(step=self._step + 1, steps=len(lesson.steps))
        canvas.text(text, (X + WIDTH / 2, 402), QUIET, "centre")
        frames.progress_bar(
            canvas, Rect(X, 428, WIDTH, 20), (self._step + self.solved) / len(lesson.steps)
        )
