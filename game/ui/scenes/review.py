"""Going through a game ball by ball: watching it, and the coach's review."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.ai.worker import Job
from game.coach import sentences
from game.coach.review import Mistake, MistakeKind, Review
from game.engine import Board, format_moves
from game.engine.match import Match
from game.i18n import _
from game.play import wording
from game.play.duel import Duel, Phase
from game.storage.settings import Mode
from game.ui import font
from game.ui.board.picture import Guide, Mark, Picture
from game.ui.canvas import Canvas
from game.ui.commands import Command, Key
from game.ui.context import Context
from game.ui.navigation import Go, Reply
from game.ui.scenes.board_scene import BoardScene
from game.ui.theme import AMBER, BOLD, CORAL, QUIET, SEAT_COLOURS, TEXT, Style
from game.ui.widgets import chance_graph, frames, info_panel, menu_bar
from game.ui.widgets.buttons import Choice
from game.ui.widgets.control import Control
from game.ui.widgets.info_panel import RIGHT_PANEL, WIDTH, X
from game.ui.widgets.menu_bar import Item
from game.ui.widgets.move_list import MoveList
from game.ui.widgets.players_panel import LEFT_PANEL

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
        self._moves = MoveList.within(Rect(X, 182, WIDTH, 276), match)
        self._moves.go_to = self._go_to
        self._copied = False
        self.review: Review | None = None
        self._job: Job[None] | None = None
        if not watch:
            self._analyse()

    @property
    def _may_coach(self) -> bool:
        """Not during a duel, and not on a duel's game that may still go on."""
        host = self.context.arcade.host
        in_duel = isinstance(host, Duel) and host.phase is not Phase.CLOSED
        return not in_duel and (self.match.is_over or not self.match.setup.duel)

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
            winner = self.match.winner
            loser = None if winner is None else self.match.side_of(1 - winner)
            self.review = Review(self.match.moves, loser)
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
        if self._job and self._job.done:
            self._job.result()  # raises what went wrong
            self._job = None
        self._waited += dt * self._playing
        if self._waited >= _SECONDS_A_BALL:
            self._waited, self.ball = 0.0, min(self.ball + 1, len(self.match.moves))
            self._playing = self.ball < len(self.match.moves)
        return super().update(dt)

    def look(self) -> Hashable:
        review = self.review and (self.review.progress, len(self.review.mistakes))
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
        arcade, match = self.context.arcade, self.match
        board = self._board(1 if self.mistake else 0)
        seats, starter = match.setup.seats, match.setup.starter
        if not match.humans or match.setup.duel or not match.setup.at:  # not a game of our own
            seats, starter = arcade.seats_for(Mode.HUMAN_PROGRAM), int(board.turn)
        arcade.new_game(seats, starter, match.moves[: board.ball_count])
        return Go.TABLE

    def controls(self) -> list[Control]:
        context, review, coach = self.context, self.review, self._may_coach
        self._moves.show(self.match, self.ball)
        self._moves.signs = (
            {m.ball: "??" if m == review.deciding else "?" for m in review.mistakes}
            if review
            else {}
        )
        if self._is_working:
            analysis = Item("analyse", _("Stop the analysis"), self.close)
        else:
            analysis = Item(
                "analyse",
                _("Analyse"),
                self._analyse,
                "R",
                enabled=coach and not (review and review.done),
            )
        lost = self.match.winner is not None
        left = (
            Item("why", _("Deciding mistake"), self._explain, "W", Key.PAD_Y, coach and lost),
            Item(
                "mistake",
                _("Next mistake"),
                self._next_mistake,
                "M",
                Key.PAD_X,
                bool(review and review.mistakes),
            ),
            analysis,
        )
        can_go_on = coach and not self._board(1 if self.mistake else 0).is_over
        right = (
            Item(
                "play",
                _("Pause") if self._playing else _("Watch"),
                self._toggle_playing,
                _("Space"),
                Key.MENU,
            ),
            Item("play_on", _("Play on from here"), self._play_on, "P", enabled=can_go_on),
            Item("copy", _("Moves copied") if self._copied else _("Copy moves"), self._copy),
            Item("back", _("Back"), self.back, "Esc", Key.BACK),
        )
        steps = (("|◀", 0), ("◀", self.ball - 1), ("▶", self.ball + 1), ("▶|", 64))
        controls: list[Control] = [
            self._moves,
            *(
                item.button(context, info_panel.button_place(n).move_to(x=32))
                for n, item in enumerate(left, 1)
            ),
            *(item.button(context, info_panel.button_place(n)) for n, item in enumerate(right)),
            *(
                Choice(
                    f"step{n}",
                    Rect(X + 80 * n, 462, 76, 35),
                    sign,
                    partial(self._go_to, ball),
                    takes_focus=False,
                )
                for n, (sign, ball) in enumerate(steps)
            ),
        ]
        if review:
            rect, starter = Rect(32, 84, 316, 150), self.match.setup.starter
            controls.append(
                chance_graph.ChanceGraph(
                    "graph", rect, review, starter, self.ball, self._go_to, takes_focus=False
                )
            )
        return controls

    def _comment(self) -> tuple[str, str]:
        """A title, and what the coach has to say about this position."""
        review, mistake = self.review, self.mistake
        if mistake and review:
            name = self.match.setup.seats[self.match.seat_of(self._board(1).turn)].name
            opening = _("Ball {ball}, by {name}.")
            if mistake == review.deciding and mistake.proven:
                opening = _("Ball {ball} by {name} decided the game.")
            elif mistake == review.deciding:
                opening = _("Ball {ball} by {name} probably decided the game.")
            return _(
                sentences.TITLES[mistake.kind]
            ), f"{opening.format(ball=mistake.ball, name=name)} {sentences.explain(mistake)}"
        if not self._may_coach:
            return "", _("The coach keeps quiet during a duel.")
        point = review.points[self.ball] if review else None
        if self._explaining or (point is None and self._is_working):
            return "", _("Looking through the game…")
        if point is None:
            return "", _("Analyse shows the winning chances, and where the game was decided.")
        if self._board().is_over:
            return "", wording.outcome(self.match)
        leader = self.match.setup.seats[self.match.setup.starter ^ (point.chance < 0.5)].name
        if not point.proven:
            text = _("Estimate: the chances are {lead} to {rest} for {name}.")
        else:
            text = (
                _("Proven: best play ends in a draw.")
                if point.chance == 0.5
                else _("Proven: {name} wins with best play.")
            )
        lead = round(100 * max(point.chance, 1 - point.chance))
        return "", text.format(name=leader, lead=lead, rest=100 - lead)

    def paint(self, canvas: Canvas) -> None:
        match = self.match
        self.paint_board(canvas)
        frames.panel(canvas, LEFT_PANEL, _("Winning chances"))
        frames.well(canvas, (32, 84, 316, 150))
        if self.review and self._is_working:
            frames.progress_bar(canvas, Rect(32, 242, 316, 20), self.review.progress)
        else:
            chance_graph.draw_legend(canvas, (36, 245))
        frames.well(canvas, (32, 270, 316, 266))
        title, text = self._comment()
        canvas.text(title.upper(), (44, 282), BOLD.tinted(CORAL), width=292)
        canvas.paragraph(text, Rect(44, 308 if title else 284, 294, 224), leading=22)
        frames.panel(canvas, RIGHT_PANEL, _("Review"))
        frames.well(canvas, (X, 84, WIDTH, 90))
        lines = (
            (wording.pairing(match), TEXT),
            (wording.outcome(match), Style(AMBER)),
            (wording.date(match.setup.at), QUIET),
        )
        for index, (line, style) in enumerate(lines):
            canvas.text(line, (X + WIDTH / 2, 96 + 25 * index), style, "centre", WIDTH - 16)
        menu_bar.draw_bar(canvas, self.lens_advice())
        place = font.amber(
            _("Ball {ball} of {balls}.").format(ball=self.ball, balls=len(match.moves))
        )
        advice = (
            _("× marks the mistake, the green ball a better move.")
            if self.mistake
            else _("◀ ▶ step through the game.")
        )
        self.paint_status(canvas, match.seat_of(self._board().turn.other), f"{place} {advice}")
