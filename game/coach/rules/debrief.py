"""Going through a game with the coach. A screen shows this, and holds no rules of its own."""

from collections.abc import Callable, Sequence

from game.ai.worker import Job
from game.coach.rules.attempts import Attempt, Task
from game.coach.rules.mistakes import Mistake
from game.coach.rules.playback import Frame, Playback, frames_of
from game.coach.rules.review import Review
from game.engine import Board, Side
from game.engine.variations import Variations

_SECONDS_A_BALL = 0.9


class Debrief:
    """What a review shows: the game, or a `playback` or `attempt` that starts at a mistake."""

    def __init__(
        self, review: Review, you: Sequence[Side], on_done: Callable[[Review], None]
    ) -> None:
        """`you` are the player's sides. `on_done` is called when the review ends or is stopped."""
        self.review, self.you, self._on_done = review, list(you), on_done
        # Of two people at one screen, or of two strangers, it goes through the loser's mistakes.
        self._own = you if len(you) == 1 else list(Side) if review.loser is None else [review.loser]
        self.ball = len(review.moves)
        self._frames = frames_of(Board(), review.moves, from_start=True)
        self.is_brief = False  # It answers "Why did I lose?", without the rest of the game.
        self.watching = False
        self.playback: Playback | None = None
        self.attempt: Attempt | None = None
        self.subject: Mistake | None = None  # of the playback or the attempt
        self.awaited: str | None = None  # "slip" or "deciding": go there as soon as it is known
        self._revealed: set[int] = set()  # balls whose better move has been shown or found
        self._blamed: int | None = None  # the ball that was last shown as the turning point
        self._job: Job[None] | None = None
        self._waited = 0.0

    @property
    def board(self) -> Board:
        return self.review.boards[self.ball]

    @property
    def is_working(self) -> bool:
        return self._job is not None

    @property
    def shown_review(self) -> Review | None:
        """The review, once it has been started. In an open game that takes the player's consent."""
        return self.review if self.review.slip_known or self.is_working else None

    @property
    def mistake(self) -> Mistake | None:
        """The mistake that is on show."""
        is_stale = self.moved_turning_point is not None
        on_the_board = (m for m in self.review.mistakes if m.ball == self.ball and not is_stale)
        return self.subject or next(on_the_board, None)

    @property
    def hides_better_move(self) -> bool:
        """Whether the player may still look for it. A slip's description gives it away anyhow."""
        mistake = self.mistake
        if not mistake or mistake.is_slip or mistake.ball in self._revealed:
            return False
        return mistake.can_be_retried and mistake.side in self._own

    @property
    def moved_turning_point(self) -> Mistake | None:
        """The new turning point, if a deeper look has moved it away from the ball on show."""
        deciding = self.review.deciding
        return deciding if deciding and deciding.ball != self.ball == self._blamed else None

    @property
    def own_mistakes(self) -> list[Mistake]:
        """The player's mistakes, in the order shown: the slip, the turning point, the rest."""
        review = self.review
        mistakes = (review.slip, review.deciding, *review.mistakes)
        return list({m.ball: m for m in mistakes if m and m.side in self._own}.values())

    @property
    def turning_point_is_next(self) -> bool:
        review = self.review
        at_slip = review.slip is not None and review.slip.ball == self.ball
        return at_slip and not (review.deciding and review.deciding.ball == self.ball)

    @property
    def frame(self) -> Frame:
        """The game's own ball on show."""
        return self._frames[self.ball]

    @property
    def ending(self) -> list[Frame]:
        """At the end of a won game, the balls that won it, the latest first."""
        return self._frames[:-4:-1] if self.board.winner is not None else []

    @property
    def has_no_turning_point(self) -> bool:
        """Whether the end of a lost game shows, and no ball is to blame for it."""
        review = self.review
        is_known = review.deciding_known and review.loser is not None
        return is_known and review.deciding is None and self.ball == len(review.moves)

    def is_as_played(self, board: Board) -> bool:
        return board in self.review.boards

    def add_to(self, tree: Variations) -> None:
        """Adds the game and the lines of the mistake on show, where the cursor goes."""
        moves, mistake = self.review.moves, self.mistake
        tree.go_to(moves)
        path = moves[: self.ball]
        if mistake:
            path = path[:-1]
            for line in (mistake.wrong_line, mistake.better_line):
                tree.go_to((*path, *line))
            tree.go_to(moves)  # From the cursor, the list goes on with the game.
        if self.playback:
            frame = self.playback.frame
            played = frame.line[: frame.board.ball_count - len(path)]
            path = (*path, *(move.peg for move in played))
        tree.go_to(path)

    def analyse(self) -> None:
        if not self._job and not self.review.done:
            stopped = self.review  # perhaps half way, so it begins again
            self.review = Review(stopped.moves, stopped.loser, given=stopped.given)
            self._job = Job(self.review.run)

    def why(self) -> None:
        self.is_brief = True
        self._seek_the_cause()

    def _seek_the_cause(self) -> None:
        """Goes to the slip if there was one, and from there to the turning point."""
        awaited = "deciding" if self.turning_point_is_next else "slip"
        self.go_to(self.ball)
        self.awaited = awaited
        if not self.review.deciding_known:
            self.analyse()
        self._arrive()

    def next_mistake(self) -> None:
        balls = [mistake.ball for mistake in self.own_mistakes]
        if self.turning_point_is_next and self.review.loser in self._own:
            self._seek_the_cause()
        elif balls:
            self.go_to(
                balls[(balls.index(self.ball) + 1) % len(balls) if self.ball in balls else 0]
            )

    def go_to(self, ball: int) -> None:
        self.leave_subject()
        self.ball = max(0, min(len(self.review.moves), ball))
        self.watching, self.awaited, self._blamed = False, None, None

    def step(self, balls: int) -> None:
        """Steps through the playback, or else the game. A long step stops at a line's end."""
        if not (playback := self.playback):
            self.go_to(self.ball + balls)
            self.is_brief = False
            return
        target = playback.index + balls
        end = len(playback.frames[0].line) - 1
        playback.go_to(end if playback.index < end < target else target)

    def skip_to_better_line(self) -> None:
        if self.playback:
            self.playback.go_to(len(self.playback.frames[0].line))
            self.playback.playing = True

    def toggle_watching(self) -> None:
        if self.playback:
            self.playback.toggle()
            return
        watching = not self.watching
        self.go_to(0 if watching and self.ball == len(self.review.moves) else self.ball)
        self.watching, self._waited, self.is_brief = watching, _SECONDS_A_BALL / 2, False

    def show(self) -> None:
        """Plays the punishment, and then the better move and where it leads."""
        if mistake := self.mistake:
            self.go_to(self.ball)
            frames = frames_of(mistake.board, mistake.wrong_line)
            frames += frames_of(mistake.board, mistake.better_line, from_start=True)
            self.subject, self.playback = mistake, Playback(frames)

    def retry(self) -> None:
        if (mistake := self.mistake) and mistake.can_be_retried:
            self.go_to(self.ball)
            self.subject, self.attempt = mistake, Attempt(Task.of_mistake(mistake))

    @property
    def shows_better_line(self) -> bool:
        playback = self.playback
        return playback is not None and playback.frame.line is playback.frames[-1].line

    def leave_subject(self) -> None:
        if self.attempt:
            self.attempt.close()
        self.playback = self.attempt = self.subject = None

    def tick(self, dt: float) -> None:
        if self._job and self._job.done:
            job, self._job = self._job, None
            job.result()  # raises what went wrong
            self._on_done(self.review)
        self._arrive()
        for running in (self.playback, self.attempt):
            if running:
                running.tick(dt)
        if self.shows_better_line or (self.attempt and self.attempt.solved):
            self._revealed.add(self.ball)
        self._waited += dt * self.watching
        if self._waited >= _SECONDS_A_BALL:
            self._waited, self.ball = 0.0, min(self.ball + 1, len(self.review.moves))
            self.watching = self.ball < len(self.review.moves)

    def close(self) -> None:
        self.leave_subject()
        if self._job:
            self._job.cancel()
            self._job = self.awaited = None
            self._on_done(self.review)

    def _arrive(self) -> None:
        review = self.review
        if self.awaited == "slip" and review.slip_known and review.slip:
            self.go_to(review.slip.ball)
        elif self.awaited and review.deciding_known:
            self.go_to(review.deciding.ball if review.deciding else self.ball)
            self._blamed = self.ball if review.deciding else None
