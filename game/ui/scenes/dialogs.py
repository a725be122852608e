"""Dialogs over a darkened screen: the base, and questions and messages."""

from collections.abc import Sequence

from pygame import Rect

from game.i18n import _
from game.ui.canvas import STAGE, Canvas
from game.ui.context import Context
from game.ui.navigation import Act, PopThen, Push, Reply
from game.ui.scene import Scene
from game.ui.widgets import frames
from game.ui.widgets.buttons import BigButton
from game.ui.widgets.control import Control


def centred(width: int, height: int) -> Rect:
    return Rect(0, 0, width, height).move_to(center=STAGE.center)


def draw_dialog(canvas: Canvas, rect: Rect, title: str) -> None:
    canvas.darken(canvas.bounds, 0.38)
    frames.panel(canvas, rect, title)


def button_row(dialog: Rect, buttons: Sequence[tuple[str, str, Act]]) -> list[Control]:
    """Buttons of id, label and action, centred at the foot of a dialog."""
    pitch = min(270, (dialog.w - 36) // len(buttons))
    left = dialog.centerx - pitch * len(buttons) // 2 + 6
    return [
        BigButton(
            name, Rect(left + index * pitch, dialog.bottom - 64, pitch - 12, 44), label, action
        )
        for index, (name, label, action) in enumerate(buttons)
    ]


class Question(Scene):
    """Some text and its answers, each with an id, a label and what it does. Esc gives the last."""

    covers_all = False

    def __init__(
        self, context: Context, title: str, text: str, answers: Sequence[tuple[str, str, Act]]
    ) -> None:
        super().__init__(context)
        self._title, self.text, self._answers = title, text, answers
        lines = len(context.window.canvas.wrap(text, 680))
        self._rect = centred(760, min(680, 160 + 24 * lines))
        self.focus = answers[0][0]

    def controls(self) -> list[Control]:
        def closing(action: Act) -> Act:
            return lambda: PopThen(action)

        return button_row(
            self._rect, [(id_, label, closing(do)) for id_, label, do in self._answers]
        )

    def back(self) -> Reply:
        return PopThen(self._answers[-1][2])

    def paint(self, canvas: Canvas) -> None:
        rect = self._rect
        draw_dialog(canvas, rect, self._title)
        canvas.paragraph(
            self.text, Rect(rect.x + 26, rect.y + 64, 708, rect.h - 134), align="centre"
        )


def tell(context: Context, title: str, text: str) -> Push:
    return Push(Question(context, title, text, [("ok", _("OK"), lambda: None)]))


def confirm(context: Context, deed: str, text: str, action: Act) -> Push:
    answers = [("yes", deed, action), ("no", _("Cancel"), lambda: None)]
    return Push(Question(context, deed, text, answers))


def confirm_giving_up(context: Context, deed: str, text: str, action: Act) -> Push:
    """For what cannot be undone: a hasty Enter plays on."""
    question = Question(
        context, deed, text, [("yes", deed, action), ("no", _("Play on"), lambda: None)]
    )
    question.focus = "no"
    return Push(question)
