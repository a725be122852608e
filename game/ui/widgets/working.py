"""Edits of the lists, which take a second or more once there are thousands of games."""

from collections.abc import Callable
from typing import TypeVar, cast

from game.ai.worker import Job
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import HANDLED, Act, Label, Node, Reply, Stack
from game.ui.paint.theme import TEXT
from game.ui.platform.commands import Command
from game.ui.screen import PopThen, Push, Screen
from game.ui.widgets.balls import bouncing_balls
from game.ui.widgets.dialogs import dialog
from game.ui.widgets.pages import Backdrop

T = TypeVar("T")

_UNNOTICED = 0.1  # seconds


def patiently(
    context: Context, work: Callable[[], T], then: Callable[[T], Reply] = lambda _result: None
) -> Reply:
    """Does the work on a thread. Unless it is done at once, a screen asks for patience."""
    job = Job(lambda _stop: work())
    job.wait(_UNNOTICED)

    def finish() -> Reply:
        return then(cast(T, job.result()))

    return finish() if job.done else Push(WorkingScreen(context, job, finish))


class WorkingScreen(Screen):
    """It hides the screens below it, so that they do not read lists which are being changed."""

    def __init__(self, context: Context, job: Job[T], finish: Act) -> None:
        super().__init__(context)
        self._job, self._finish = job, finish

    def update(self, dt: float) -> Reply:
        return PopThen(self._finish) if self._job.done else None

    def handle(self, command: Command) -> Reply:
        return HANDLED

    def close(self) -> None:
        self._job.cancel()  # the work does not stop early, so this waits for it

    def view(self) -> Node:
        balls = bouncing_balls(self.context.time if self.context.motion else None)
        text = Label(_("Going through all games…"), TEXT, "centre")
        return Stack(Backdrop(), dialog(_("One moment"), balls, text, width=560))
