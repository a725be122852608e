"""Going through a game ball by ball: watching it, and the coach's review."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.ai.worker import Job
from game.coach.review import Mistake, MistakeKind, Review
from game.duel.status import Phase
from game.engine import Board, format_moves
from game.engine.match import Match
from game.i18n import _
from game.play.modes.duel import Duel
from game.ui import font
from game.ui.board.picture import Guide, Mark, Picture
from game.ui.canvas import Canvas
from game.ui.commands import Command, Key
from game.ui.context import Context
from game.ui.navigation import Go, Reply
from game.ui.scenes.board_scene import BoardScene
from game.ui.theme import CORAL, SEAT_COLOURS
from game.ui.widgets import info_panel, menu_bar, review_panels
from game.ui.widgets.buttons import Choice
from game.ui.widgets.chance_graph import ChanceGraph
from game.ui.widgets.control import Control
from game.ui.widgets.info_panel import WIDTH, X
from game.ui.widgets.menu_bar import Item
from game.ui.widgets.move_list import MoveList
from game.wording import coach as sentences
from game.wording import commentary
from game.wording import games as wording

_SECONDS_A_BALL = 0.9


class ReviewScene(BoardScene):
    def __init__(
        self, context: Context, match: Match, *, watch: bool = False, explain: bool = False
    ) -> None:
        """`watch` plays the game from its start; `explain` goes to the deciding mistake."""
        self.match, self.ball = match, 0 if watch else len(match.moves)
        super().__init__(context, self._board())
        self._playing, self._waited = watch, 0.0
        self._explaining = explain
        self._blamed: int | None = None  # the ball that was last shown as the deciding one
        self._moves = MoveList.within(Rect(X, 182, WIDTH, 276), match)
        self._moves.go_to = self._go_to
        self._copied = False
        self.review: Review | None = None
        self._job: Job[None] | None = None
        if not watch:
            self._analyse()

    @property
    def _in_duel(self) -> bool:
        """While one is being played, or if this is a duel's game that may still go on."""
        host, match = self.context.arcade.host, self.match
        playing = isinstance(host, Duel) and host.status.phase is not Phase.CLOSED
        return playing or (match.setup.mode == "duel" and not match.is_over)

    @property
    def _may_coach(self) -> bool:
        return not self._in_duel and not self.match.can_go_on

    @property
    def _is_working(self) -> bool:
        return self._job is not None

    @property
    def takes_peg(self) -> bool:
        return False

    def on_peg(self, peg: int) -> Reply:
        return None

    def enter(self) -> None:
        super().enter()
        self.focus = "play_on" if self._explaining else "play" if self._playing else "mistake"

    def close(self) -> None:
        if self._job:
            self._job.cancel()
            self._job, self._explaining = None, False

    def _analyse(self) -> None:
        if self._may_coach:
            self.review = Review.of(self.match)
            self._job = Job(self.review.run)

    def _board(self, back: int = 0) -> Board:
        return Board.after(self.match.moves[: self.ball - back])

    def _go_to(self, ball: int) -> None:
        self.ball = max(0, min(len(self.match.moves), ball))
        self._playing = self._explaining = self._copied = False

    @property
    def mistake(self) -> Mistake | None:
        """The one that the last ball on the board was."""
        mistakes = self.review.mistakes if self.review else ()
        return next((mistake for mistake in mistakes if mistake.ball == self.ball), None)

    def update(self, dt: float) -> Reply:
        if self._explaining and self.review and self.review.deciding_known:
            self._go_to(self.review.deciding.ball if self.review.deciding else self.ball)
            self._blamed = self.ball if self.review.deciding else None
        if self._job and self._job.done:
            self._job.result()  # raises what went wrong
            self._job = None
        self._waited += dt * self._playing
        if self._waited >= _SECONDS_A_BALL:
            self._waited, self.ball = 0.0, min(self.ball + 1, len(self.match.moves))
            self._playing = self.ball < len(self.match.moves)
        return super().update(dt)

    def look(self) -> Hashable:
        review = self.review and (self.review.progress, tuple(self.review.mistakes))
        return super().look(), self._playing, self._is_working, self._explaining, review

    def picture(self) -> Picture:
        board, mistake = self._board(), self.mistake
        last = self._board(1).landing(self.match.moves[self.ball - 1]) if self.ball else None
        picture = Picture(board, self.match.setup.starter, last)
        if mistake is None or last is None:
            return picture
        mover = self.match.seat_of(board.turn.other)
        colour = SEAT_COLOURS[mover if mistake.kind is MistakeKind.MISSED_WIN else 1 - mover]
        marks = [Mark(cell, colour) for cell in mistake.cells] + [Mark(last, CORAL, "×")]
        guides = [Guide(line, colour, weight=4) for line in mistake.lines]
        return replace(picture, hint=mistake.better, guides=guides, marks=marks)

    def handle(self, command: Command) -> Reply:
        balls = {Key.LEFT: self.ball - 1, Key.RIGHT: self.ball + 1, Key.HOME: 0, Key.END: 64}
        if isinstance(command, Key) and command in balls:
            self._go_to(balls[command])
            return None
        if command is Key.COPY:
            self._copy()
        elif command is Key.SPACE:
            self._toggle_playing()
        elif command in (Key.UP, Key.DOWN):  # through the buttons of both panels
            return super().handle(Key.NEXT if command is Key.DOWN else Key.PREVIOUS)
        else:
            return super().handle(command)
        return None

    def _toggle_playing(self) -> None:
        playing = not self._playing
        self._go_to(0 if playing and self.ball == len(self.match.moves) else self.ball)
        self._playing, self._waited = playing, _SECONDS_A_BALL / 2

    def _next_mistake(self) -> None:
        balls = [mistake.ball for mistake in self.review.mistakes] if self.review else []
        self._go_to(
            next((ball for ball in balls if ball > self.ball), min(balls, default=self.ball))
        )

    def _explain(self) -> None:
        if not self._is_working and not (self.review and self.review.deciding_known):
            self._analyse()
        self._playing, self._explaining = False, True

    def _copy(self) -> None:
        self.context.window.copy(format_moves(self.match.moves))
        self._copied = True

    def _play_on(self) -> Reply:
        """From before a mistake that is on show, so that it can be put right."""
        self.context.arcade.play_on(self.match, self.ball - bool(self.mistake))
        return Go.TABLE

    def _coach_items(self) -> Sequence[Item]:
        review, coach = self.review, self._may_coach
        lost, has_mistakes = self.match.winner is not None, bool(review and review.mistakes)
        is_due = coach and not (review and review.done)
        return (
            Item("why", _("Deciding mistake"), self._explain, "W", Key.PAD_Y, coach and lost),
            Item("mistake", _("Next mistake"), self._next_mistake, "M", Key.PAD_X, has_mistakes),
            Item("analyse", _("Stop the analysis"), self.close)
            if self._is_working
            else Item("analyse", _("Analyse"), self._analyse, "R", enabled=is_due),
        )

    def _game_items(self) -> Sequence[Item]:
        is_open = not self._in_duel and not self._board(1 if self.mistake else 0).is_over
        watch = _("Pause") if self._playing else _("Watch")
        return (
            Item("play", watch, self._toggle_playing, _("Space"), Key.MENU),
            Item("play_on", _("Play on from here"), self._play_on, "P", enabled=is_open),
            Item("copy", _("Moves copied") if self._copied else _("Copy moves"), self._copy),
            Item("back", _("Back"), self.back, "Esc", Key.BACK),
        )

    def controls(self) -> list[Control]:
        context, review = self.context, self.review
        self._moves.show(self.match, self.ball)
        self._moves.signs = review.signs if review else {}
        controls: list[Control] = [self._moves]
        for n, item in enumerate(self._coach_items(), 1):
            controls.append(item.button(context, info_panel.button_place(n).move_to(x=32)))
        for n, item in enumerate(self._game_items()):
            controls.append(item.button(context, info_panel.button_place(n)))
        steps = (("|◀", 0), ("◀", self.ball - 1), ("▶", self.ball + 1), ("▶|", 64))
        for n, (sign, ball) in enumerate(steps):
            rect, go = Rect(X + 80 * n, 462, 76, 35), partial(self._go_to, ball)
            controls.append(Choice(f"step{n}", rect, sign, go, takes_focus=False))
        if review:
            shown = (review, self.match.setup.starter, self.ball, self._go_to)
            controls.append(ChanceGraph("graph", review_panels.GRAPH, *shown, takes_focus=False))
        return controls

    def _comment(self) -> str:
        review, mistake = self.review, self.mistake
        if mistake and review:
            return commentary.on_mistake(self.match, review, mistake)
        if review and review.deciding and review.deciding.ball < self.ball == self._blamed:
            text = _("A deeper look shows that the game was lost earlier, with ball {ball}.")
            return text.format(ball=review.deciding.ball)
        if self._in_duel:
            return _("The coach keeps quiet during a duel.")
        if not self._may_coach:
            return _("The coach looks at this game once it is finished.")
        point = review.points[self.ball] if review else None
        if self._explaining or (point is None and self._is_working):
            return _("Looking through the game…")
        if point is None:
            return _("Analyse shows the winning chances, and where the game was decided.")
        if self._board().is_over:
            return wording.outcome(self.match)
        return commentary.on_position(self.match, point)

    def paint(self, canvas: Canvas) -> None:
        match, mistake = self.match, self.mistake
        self.paint_board(canvas)
        title = _(sentences.TITLES[mistake.kind]) if mistake else ""
        review_panels.draw_left(canvas, self.review, title, self._comment(), busy=self._is_working)
        review_panels.draw_right(canvas, match)
        menu_bar.draw_bar(canvas, self.lens_advice())
        place = _("Ball {ball} of {balls}.").format(ball=self.ball, balls=len(match.moves))
        if mistake is None:
            advice = _("◀ ▶ step through the game.")
        elif mistake.is_in_doubt:
            advice = _("× marks the mistake, the green ball a move to try.")
        else:
            advice = _("× marks the mistake, the green ball a better move.")
        seat = match.seat_of(self._board().turn.other)
        self.paint_status(canvas, seat, f"{font.amber(place)} {advice}")
