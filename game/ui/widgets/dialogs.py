"""Dialogs over a darkened screen: their frame, and questions and messages."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.i18n import _
from game.play.fair_play import Help
from game.ui.context import Context
from game.ui.kit import (
    Act,
    Action,
    BigButton,
    Centred,
    Column,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    Stack,
)
from game.ui.paint.canvas import Canvas
from game.ui.screen import Cover, PopThen, Push, Screen
from game.ui.widgets.pages import Backdrop
from game.wording.games import help_question

_BUTTON = 270


def dialog(
    title: str, *body: Node | None, buttons: Sequence[Action] = (), width: int = 760
) -> Node:
    foot = Centred(Row(*map(BigButton, buttons), gap=12).wide(_BUTTON * len(buttons)))
    panel = Panel(title, *body, foot if buttons else None, gap=10).padded(22, 56, 20)
    return Stack(Backdrop(_shade), Column(Centred(panel.wide(width)).grow()).padded(8, 8))


def _shade(canvas: Canvas, rect: Rect) -> None:
    canvas.darken(rect, 0.38)


def cancel_action() -> Action:
    return Action("no", _("Cancel"), lambda: None)


class Question(Screen):
    """Some text and its answers. Esc gives the last."""

    cover = Cover.DIMS

    def __init__(self, context: Context, title: str, text: str, *answers: Action) -> None:
        super().__init__(context)
        self._title, self.text, self._answers = title, text, answers
        self.focus = answers[0].id

    def view(self) -> Node:
        closing = [answer._replace(run=partial(PopThen, answer.run)) for answer in self._answers]
        text = Column(Paragraph(self.text, align="centre")).padded(4, 4, 10)
        return dialog(self._title, text, buttons=closing, width=max(760, 290 * len(closing)))

    def back(self) -> Reply:
        return PopThen(self._answers[-1].run)


class SavesNotice(Question):
    """News about the saved files. One that says only "cannot save" goes when saving works again."""

    def __init__(self, context: Context, notices: Sequence[str]) -> None:
        done = Action("ok", _("OK"), lambda: None)
        super().__init__(context, _("Saved files"), "\n".join(notices), done)
        self._awaits_saving = len(notices) == 1 and not context.saves.is_saved

    def update(self, dt: float) -> Reply:
        return self.back() if self._awaits_saving and self.context.saves.is_saved else None


def tell(context: Context, title: str, text: str) -> Push:
    return Push(Question(context, title, text, Action("ok", _("OK"), lambda: None)))


def confirm(context: Context, deed: str, text: str, action: Act) -> Push:
    return Push(Question(context, deed, text, Action("yes", deed, action), cancel_action()))


def confirm_giving_up(context: Context, deed: str, text: str, action: Act) -> Push:
    """Ask before something that cannot be undone. A hasty Enter cancels."""
    question = confirm(context, deed, text, action)
    question.screen.focus = "no"
    return question


def with_help(context: Context, deed: str, help_: Help, action: Act) -> Reply:
    """Does something that counts as help, after asking if it is the first in a game."""

    def accept() -> Reply:
        help_.accept()
        return action()

    def always() -> Reply:
        help_.stop_asking()
        return accept()

    if help_.refusal or not help_.needs_asking:
        return accept()
    answers = Action("yes", deed, accept), Action("always", _("Do not ask again"), always)
    return Push(Question(context, deed, help_question(help_), *answers, cancel_action()))
