"""Parts that the coach's screens share."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.coach import wording
from game.coach.rules.attempts import Attempt
from game.coach.rules.playback import Frame, Playback
from game.i18n import _
from game.ui import kit
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Button,
    Centred,
    Choice,
    Column,
    Label,
    Node,
    Paragraph,
    Row,
    Space,
    Well,
)
from game.ui.kit.boxes import GAP
from game.ui.paint.canvas import Canvas
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import AMBER, BOLD, CORAL, GOLD, MINT, QUIET, TEXT, Style
from game.ui.platform.commands import Key
from game.ui.widgets.balls import ball
from game.ui.widgets.portraits import COACH, Portrait
from game.wording.cast import Cast

LEADING = 22
_ROOM_TO_SPEAK = 200
GOOD, BAD = Style(MINT), Style(CORAL)


def words(text: str, style: Style = TEXT) -> Node | None:
    return Paragraph(text, style, leading=LEADING) if text else None


def speech(*parts: Node | None) -> Node:
    return Well(*parts, Space(), gap=10).padded(12, 10, 0).grow()


class Coach(Node):
    """The coach's face and a title above what he says. The face shrinks for a long text."""

    weight = 1

    def __init__(self, title: str, *said: Node | None, glad: bool = False) -> None:
        self._title, self._speech = title.upper(), speech(*said)
        self._portrait = Portrait(COACH, 1, Mood.GLAD if glad else Mood.CALM)

    def _small_heading(self) -> Node:
        title = Paragraph(self._title, BOLD.tinted(GOLD), leading=26)
        return Well(Row(self._portrait.node(104), Centred(title), gap=12)).padded(12, 12)

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return Column(self._small_heading(), self._speech).needed_height(canvas, width)

    def place(self, frame: kit.Frame, rect: Rect) -> None:
        canvas = frame.canvas
        title = Paragraph(self._title, BOLD.tinted(GOLD), "centre", leading=26)
        heading: Node = Well(self._portrait.node(200), title, gap=10).padded(12, 14, 8)
        words_need = max(_ROOM_TO_SPEAK, self._speech.needed_height(canvas, rect.w))
        if heading.needed_height(canvas, rect.w) + GAP + words_need > rect.h:
            heading = self._small_heading()
        Column(heading, self._speech).place(frame, rect)


def with_ball(seat: int, text: str, style: Style = TEXT) -> Node:
    return Row(Column(ball(seat, 20)).wide(20), Paragraph(text, style, leading=LEADING))


class Narrator(NamedTuple):
    """Tells of moves, each beside a ball of its colour."""

    cast: Cast
    starter: int
    numbers: bool = True  # whether the balls are counted, as they are in a game

    def caption(self, frame: Frame, style: Style = TEXT) -> Node | None:
        if frame.move is None:
            return None
        number = f"{frame.board.ball_count}. " * self.numbers
        text = number + wording.caption(frame.move, self.cast)
        return with_ball(self.starter ^ frame.move.side, text, style)

    def counter(self, frame: Frame) -> Node | None:
        """The count-down of a zugzwang."""
        if frame.safe_cells is None:
            return None
        count = frame.safe_cells.bit_count()
        text = wording.safe_moves(count, frame.line[-1].side, self.cast)
        style = GOOD if count else BAD
        figure = Label(str(count), style._replace(size=5, bold=True), "centre").wide(64)
        return Row(figure, words(text, style))

    def playback(self, playback: Playback, earlier: int = 0) -> list[Node | None]:
        """The count-down and the caption; below them, so many `earlier` ones of the same line."""
        frame = playback.frame
        before = [it for it in playback.frames[: playback.index] if it.line is frame.line]
        older = (self.caption(it, QUIET) for it in before[::-1][:earlier])
        return [self.counter(frame), self.caption(frame), *older]


def attempt_parts(attempt: Attempt, starter: int, cast: Cast | None = None) -> list[Node | None]:
    """The task, or what has come of the latest try. Without a `cast` the coach plays against it."""
    cast = cast or Cast((_("Coach"), _("Coach")), attempt.task.board.turn)
    if attempt.is_judging:
        return [words(_("Let me see…"), QUIET)]
    if attempt.verdict and attempt.refutation:
        text = wording.on_try(attempt.verdict, attempt.moves_left)
        if not attempt.is_refuted:  # a caption could name the better move
            return [words(text, Style(AMBER))]
        narrator = Narrator(cast, starter, numbers=False)
        return [words("× " + text, BAD), *narrator.playback(attempt.refutation)]
    if attempt.solved:
        solution = wording.solution(attempt.task, attempt.moves, cast)
        return [words(_("Solved!"), GOOD), words(solution)]
    if attempt.reason:
        task = words(wording.task(attempt.task), QUIET)
        return [task, words(wording.reason(attempt.reason), GOOD)]
    if not attempt.moves:
        return [words(wording.task(attempt.task))]
    latest = attempt.moves[-2:] if attempt.takes_peg else attempt.moves[-1:]
    # The caption of a reply may name the winning cell, so only its peg is told.
    told = [
        with_ball(starter ^ m.side, wording.caption(m, cast, bare=m is not latest[0]))
        for m in latest
    ]
    return [words(_("Right. Go on!"), GOOD), *told]


def try_again(attempt: Attempt) -> Node:
    """Offers another try, without the green banner that would make a wrong one look right."""
    title = "× " + _("Wrong") if attempt.is_refuted else _("Not quite")
    label = Label(title.upper(), BOLD.tinted(CORAL if attempt.is_refuted else AMBER), "centre")
    again = Action("next", _("Try again"), attempt.take_back, _("Enter"), Key.CONFIRM)
    return Well(label, Button(again._replace(also=(Key.SPACE,))), gap=4).padded(6, 6)


def step_arrows(step: Callable[[int], None], middle: Action | None = None) -> Node:
    steps = (("|◀", -64), ("◀", -1), ("▶", 1), ("▶|", 64))
    names = _("To the start"), _("One ball back"), _("One ball on"), _("To the end")
    keys = "", "U", "I", ""  # the same in the review and on the analysis board
    actions = (
        Action(f"step{n}", it[0], partial(step, it[1]), keys[n], name=names[n])
        for n, it in enumerate(steps)
    )
    arrows = [Choice(action, takes_focus=False) for action in actions]
    between = Choice(middle).wide(112) if middle else None
    return Row(*arrows[:2], between, *arrows[2:], gap=3).high(40)


def legend_of(frame: Frame) -> str:
    """Explains a frame's signs, for the status line."""
    if frame.safe_cells is not None:
        return _("Numbers count the safe cells down. ▲ lies under a winning cell.")
    has_threat = frame.move and frame.move.cells
    return _("! marks a winning cell.") if has_threat else ""


class Sounds:
    """Plays one when an attempt is solved or a try refuted."""

    def __init__(self, context: Context) -> None:
        self._context, self._heard = context, ""

    def follow(self, attempt: Attempt | None) -> None:
        sound = ""
        if attempt and attempt.solved:
            sound = "win" if attempt.board.is_over else "signed"
        elif attempt and attempt.is_refuted:
            sound = "wrong"
        if sound and sound != self._heard:
            self._context.audio.play(sound)
        self._heard = sound
