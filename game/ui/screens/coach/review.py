"""Going through a game ball by ball: watching it, and the coach's review."""

from functools import partial

from game.ai.worker import Job
from game.coach.review import Mistake, MistakeKind, Review
from game.engine import Board, format_moves
from game.engine.match import Match
from game.i18n import _
from game.play import fair_play
from game.ui.board.cube import Cube
from game.ui.board.picture import Guide, Mark, Picture
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    Centred,
    Choice,
    Label,
    Node,
    Panel,
    Paragraph,
    ProgressBar,
    Reply,
    Row,
    Well,
)
from game.ui.paint import font
from game.ui.paint.theme import BOLD, CORAL, SEAT_COLOURS
from game.ui.platform.commands import Command, Key
from game.ui.screen import Go, Screen
from game.ui.screens.coach.chance_graph import ChanceGraph, legend
from game.ui.widgets.board_page import board_page, buttons
from game.ui.widgets.dialogs import with_help
from game.ui.widgets.game_card import game_lines
from game.ui.widgets.move_list import MoveList
from game.ui.widgets.pages import back_action
from game.ui.widgets.portraits import COACH, Portrait
from game.wording import coach as sentences
from game.wording import commentary
from game.wording import games as wording

_SECONDS_A_BALL = 0.9


class ReviewScreen(Screen):
    def __init__(
        self, context: Context, match: Match, *, watch: bool = False, explain: bool = False
    ) -> None:
        """`watch` plays the game from its start; `explain` goes to the deciding mistake."""
        super().__init__(context)
        self.match, self.ball = match, 0 if watch else len(match.moves)
        self.review: Review | None = None
        self._cube, self._moves = Cube(context, self._board()), MoveList(self._go_to)
        self._playing, self._waited = watch, 0.0
        self._explaining, self._copied = explain, False
        self._blamed: int | None = None  # the ball that was last shown as the deciding one
        self._job: Job[None] | None = None
        if not watch and not self._help().games:
            self._analyse()
        self.focus = "play_on" if explain else "play" if watch else "mistake"

    def _help(self) -> fair_play.Help:
        return fair_play.help_on(self.context.saves, self.match, self.context.session.table)

    def close(self) -> None:
        if self._job:
            self._job.cancel()
            self._job, self._explaining = None, False

    def _analyse(self) -> None:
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
        self._cube.follow(self._board(), dt)
        return None

    def handle(self, command: Command) -> Reply:
        balls: dict[Command, int] = {
            Key.LEFT: self.ball - 1,
            Key.RIGHT: self.ball + 1,
            Key.HOME: 0,
            Key.END: 64,
        }
        if command in balls:
            self._go_to(balls[command])
        elif command is Key.SPACE:
            self._toggle_playing()
        else:
            return None
        return HANDLED

    def translate(self, command: Command) -> Command:
        """Left and right step through the game, so up and down go through all buttons."""
        return Key.NEXT if command is Key.DOWN else Key.PREVIOUS if command is Key.UP else command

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
        if not self._job and not (self.review and self.review.deciding_known):
            self._analyse()
        self._playing, self._explaining = False, True

    def _copy(self) -> None:
        self.context.window.copy(format_moves(self.match.moves))
        self._copied = True

    def _play_on(self) -> Reply:
        """From before a mistake that is on show, so that it can be put right."""
        self.context.session.play_on(self.match, self.ball - bool(self.mistake))
        return Go.GAME

    def _as_help(self, action: Action) -> Action:
        """The game, or its position, may be one that is still open."""
        return action._replace(
            run=lambda: with_help(self.context, action.label, self._help(), action.run)
        )

    def picture(self) -> Picture:
        board, mistake = self._board(), self.mistake
        last = self._board(1).landing(self.match.moves[self.ball - 1]) if self.ball else None
        picture = Picture(board, self.match.setup.starter, last)
        if mistake is None or last is None:
            return picture
        mover = self.match.seat_of(board.turn.other)
        colour = SEAT_COLOURS[mover if mistake.kind is MistakeKind.MISSED_WIN else 1 - mover]
        marks = (*(Mark(cell, colour) for cell in mistake.cells), Mark(last, CORAL, "×"))
        guides = tuple(Guide(line, colour, weight=4) for line in mistake.lines)
        return picture._replace(hint=mistake.better, guides=guides, marks=marks)

    def view(self) -> Node:
        match, mistake, picture = self.match, self.mistake, self.picture()
        place = _("Ball {ball} of {balls}.").format(ball=self.ball, balls=len(match.moves))
        if mistake is None:
            advice = _("◀ ▶ step through the game.")
        elif mistake.is_in_doubt:
            advice = _("× marks the mistake, the green ball a move to try.")
        else:
            advice = _("× marks the mistake, the green ball a better move.")
        return board_page(
            self._cube.node(picture),
            self._coach_panel(),
            self._game_panel(),
            seat=match.seat_of(picture.board.turn.other),
            status=f"{font.amber(place)} {advice}",
        )

    def _coach_panel(self) -> Node:
        review, mistake, is_lost = self.review, self.mistake, self.match.winner is not None
        analyse = Action(
            "analyse", _("Analyse"), self._analyse, "R", enabled=not (review and review.done)
        )
        actions = buttons(
            (
                self._as_help(
                    Action("why", _("Deciding mistake"), self._explain, "W", Key.PAD_Y, is_lost)
                ),
                Action(
                    "mistake",
                    _("Next mistake"),
                    self._next_mistake,
                    "M",
                    Key.PAD_X,
                    bool(review and review.mistakes),
                ),
                Action("analyse", _("Stop the analysis"), self.close)
                if self._job
                else self._as_help(analyse),
            )
        )
        title = (
            Label(_(sentences.TITLES[mistake.kind]).upper(), BOLD.tinted(CORAL))
            if mistake
            else None
        )
        comment = (
            Well(title, Paragraph(self._comment(), leading=22).grow())
            .padded(12, 8, 4)
            .high(260)
            .grow()
        )
        if review is None:
            return Panel(
                _("Coach"),
                Well(Centred(Portrait(COACH, 1).node(136)).grow()).high(176),
                comment,
                actions,
            )
        graph = (
            ChanceGraph(review, self.match.setup.starter, self.ball, self._go_to).high(150).grow()
        )
        foot = ProgressBar(review.progress) if self._job else legend()
        return Panel(_("Winning chances"), graph, foot, comment, actions)

    def _game_panel(self) -> Node:
        is_open = not self._board(1 if self.mistake else 0).is_over
        steps = (("|◀", 0), ("◀", self.ball - 1), ("▶", self.ball + 1), ("▶|", 64))
        arrows = (
            Choice(Action(f"step{n}", sign, partial(self._go_to, ball)), takes_focus=False)
            for n, (sign, ball) in enumerate(steps)
        )
        actions = (
            Action(
                "play",
                _("Pause") if self._playing else _("Watch"),
                self._toggle_playing,
                _("Space"),
                Key.MENU,
            ),
            self._as_help(
                Action("play_on", _("Play on from here"), self._play_on, "P", enabled=is_open)
            ),
            Action(
                "copy",
                _("Moves copied") if self._copied else _("Copy moves"),
                self._copy,
                also=(Key.COPY,),
            ),
            back_action(self),
        )
        moves = self._moves.node(self.match, self.ball, self.review.signs if self.review else {})
        head = Well(*game_lines(self.match)).padded(8, 8)
        return Panel(
            _("Review"), head, moves, Row(*arrows, gap=4).high(35), buttons(actions), gap=5
        )

    def _comment(self) -> str:
        review, mistake = self.review, self.mistake
        if mistake and review:
            return commentary.on_mistake(self.match, review, mistake)
        if review and review.deciding and review.deciding.ball < self.ball == self._blamed:
            text = _("A deeper look shows that the game was lost earlier, with ball {ball}.")
            return text.format(ball=review.deciding.ball)
        point = review.points[self.ball] if review else None
        if point is None and not self._job:
            return _("Analyse shows the winning chances, and where the game was decided.")
        if point is None or self._explaining:
            return _("Looking through the game…")
        if self._board().is_over:
            return wording.outcome(self.match)
        return commentary.on_position(self.match, point)
