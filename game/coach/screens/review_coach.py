"""The review's left panel: what the coach says of the ball on show, and offers to do."""

from collections.abc import Callable
from functools import partial

from game.coach import explanations, wording
from game.coach.rules.debrief import Debrief
from game.coach.rules.lessons import LESSONS
from game.coach.rules.mistakes import Mistake
from game.coach.rules.practice import remedy_for
from game.coach.screens import panels
from game.coach.screens.chance_graph import ChanceGraph, legend
from game.coach.screens.lessons import LessonsScreen
from game.coach.screens.puzzle import PuzzleScreen
from game.engine.match import Match
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Action, Label, Node, Panel, ProgressBar, Reply, Row
from game.ui.paint.theme import BOLD, CORAL, MINT, QUIET, TEXT
from game.ui.platform.commands import Key
from game.ui.screen import Push
from game.ui.widgets.board_page import buttons
from game.ui.widgets.dialogs import Question, cancel_action
from game.wording.games import outcome


class CoachPanel:
    def __init__(
        self, context: Context, match: Match, debrief: Debrief, as_help: Callable[[Action], Action]
    ) -> None:
        """`as_help` makes an action ask first if the game is still open."""
        self._context, self._match, self._debrief = context, match, debrief
        self._starter, self._as_help = match.setup.starter, as_help
        self.cast = wording.cast_in(match, debrief.you)
        self._narrator = panels.Narrator(self.cast, self._starter)

    def node(self) -> Node:
        debrief, review, mistake = self._debrief, self._debrief.shown_review, self._debrief.mistake
        if debrief.attempt:
            return self._attempt_panel()
        if debrief.playback and mistake:
            return self._playback_panel(mistake)
        parts = self._mistake_parts(mistake) if mistake else self._position_parts()
        actions = self._mistake_actions(mistake) if mistake else self._game_actions()
        if review is None or debrief.is_brief:
            coach = panels.Coach(self._role(mistake) if mistake else _("Review"), *parts)
            return Panel(_("Coach"), coach, buttons(actions), gap=6)
        graph = ChanceGraph(review, self._starter, debrief.ball, debrief.go_to)
        top = (
            graph.high(60 if mistake else 130),
            self.progress() or (None if mistake else legend()),
        )
        title = self._role(mistake) if mistake else _("Winning chances")
        foot = buttons([*actions, *self.further_actions()])
        return Panel(title, *top, panels.speech(*parts), foot, gap=6)

    def progress(self) -> Node | None:
        debrief = self._debrief
        if not debrief.is_working:
            return None
        text = _("Looking deeper…") if debrief.review.deciding_known else _("Looking…")
        return Row(Label(text, QUIET).grow(2), ProgressBar(debrief.review.progress).grow()).high(20)

    def _role(self, mistake: Mistake) -> str:
        review = self._debrief.review
        if mistake == review.deciding:
            return _("The largest step") if review.slid_away else _("The turning point")
        return _("The slip") if mistake == review.slip else _("A mistake")

    def _mistake_parts(self, mistake: Mistake) -> list[Node | None]:
        debrief, cast = self._debrief, self.cast
        review, seat = debrief.review, self._match.seat_of(mistake.side)
        advice = explanations.advice(mistake, cast)
        if debrief.hides_better_move:
            advice = explanations.teaser(mistake)
        return [
            panels.with_ball(seat, explanations.heading(review, mistake, cast), panels.BAD),
            panels.words(explanations.explanation(mistake, cast)),
            panels.words(advice, panels.GOOD),
        ]

    def _position_parts(self) -> list[Node | None]:
        debrief, review = self._debrief, self._debrief.shown_review
        if review is None:
            text = _("Analyse shows the winning chances, and where the game was decided.")
            return [panels.words(text)]
        evaluation, frame = review.evaluations[debrief.ball], debrief.frame
        if moved := debrief.moved_turning_point:
            text = _("A deeper look shows that ball {ball} gave away more.")
            return [panels.words(text.format(ball=moved.ball))]
        if debrief.has_no_turning_point:
            return [panels.words(_("The coach found no move that lost this game."))]
        if debrief.ending and not debrief.awaited:
            caption = self._narrator.caption
            return [caption(it, TEXT if it is frame else QUIET) for it in debrief.ending]
        if debrief.awaited or (evaluation is None and debrief.is_working):
            text = _("Looking through the game…")
        elif debrief.board.is_over:
            text = outcome(self._match)
        else:
            text = explanations.on_position(evaluation, self.cast) if evaluation else ""
        counter = self._narrator.counter(frame)
        return [self._narrator.caption(frame), counter or panels.words(text, QUIET)]

    def _next_action(self) -> Action:
        debrief = self._debrief
        label = _("The turning point") if debrief.turning_point_is_next else _("Next mistake")
        others = [mistake for mistake in debrief.own_mistakes if mistake.ball != debrief.ball]
        is_enabled = bool(others) or debrief.turning_point_is_next
        if debrief.is_working and not is_enabled:
            label = _("More mistakes: {percent}%").format(
                percent=round(100 * debrief.review.progress)
            )
        return Action("mistake", label, debrief.next_mistake, "M", Key.PAD_X, is_enabled)

    def _game_actions(self) -> list[Action]:
        debrief, is_lost = self._debrief, self._match.winner is not None
        label = (
            _("Why did I lose?") if debrief.you == [debrief.review.loser] else _("Deciding mistake")
        )
        why = self._as_help(Action("main", label, debrief.why, "W", Key.PAD_Y))
        actions = [why] * is_lost + [self._next_action()] * bool(self._debrief.shown_review)
        if debrief.is_working:
            actions.insert(0, Action("analyse", _("Stop the analysis"), debrief.close))
        elif not debrief.review.done:
            actions.insert(0, self._as_help(Action("analyse", _("Analyse"), debrief.analyse, "R")))
        return actions

    def _mistake_actions(self, mistake: Mistake) -> list[Action]:
        show = Action("main", _("Show me"), self._debrief.show, "S", Key.PAD_Y)
        retry = Action("retry", _("Find a better move"), self._debrief.retry, "F")
        return [show, retry._replace(enabled=mistake.can_be_retried)]

    def further_actions(self) -> list[Action]:
        """Where the player may go from the mistake on show."""
        if (mistake := self._debrief.mistake) is None:
            return []
        practise = Action("practise", _("Practise this"), partial(self._practise, mistake), "L")
        return [self._next_action(), practise]

    def _playback_panel(self, mistake: Mistake) -> Node:
        debrief, playback = self._debrief, self._debrief.playback
        assert playback
        is_better = debrief.shows_better_line
        title = _("The better move") if is_better else explanations.title(mistake)
        summary = explanations.advice(mistake, self.cast)
        is_start = playback.frame.move is None
        said = panels.speech(
            Label(title.upper(), BOLD.tinted(MINT if is_better else CORAL)).high(18),
            panels.words(f"{summary} {explanations.merit_of_better(mistake)}" * is_start),
            *self._narrator.playback(playback, earlier=3),
        )
        play = (
            _("Pause") if playback.playing else _("Once more") if playback.is_at_end else _("Go on")
        )
        skip = debrief.skip_to_better_line
        actions = (
            Action("main", play, debrief.toggle_watching, _("Space"), Key.PAD_Y),
            Action("better", _("The better move"), skip, "B", enabled=not is_better),
            self._next_action(),
        )
        progress = ProgressBar(playback.index / (len(playback.frames) - 1))
        return Panel(_("Show me"), said, progress, buttons(actions), gap=6)

    def _attempt_panel(self) -> Node:
        debrief, attempt = self._debrief, self._debrief.attempt
        assert attempt
        show = Action("show", _("Show me"), debrief.show, "S", Key.PAD_Y)
        if attempt.solved:
            actions = [show._replace(id="main"), self._next_action()]
        else:
            again = Action("main", _("Try again"), attempt.take_back, "U")
            actions = [again] * (not attempt.takes_peg) + [show]
        said = panels.attempt_parts(attempt, self._starter, self.cast)
        coach = panels.Coach(_("Find a better move"), *said, glad=attempt.solved)
        return Panel(_("Coach"), coach, buttons(actions), gap=6)

    def _practise(self, mistake: Mistake) -> Reply:
        context, remedy = self._context, remedy_for(mistake)
        lesson = next(lesson for lesson in LESSONS if lesson.id == remedy.lesson)
        text = _("The lesson “{lesson}” explains this, and the puzzles on “{theme}” train it.")
        text = text.format(lesson=_(lesson.title), theme=_(wording.THEME_NAMES[remedy.theme]))
        answers = (
            Action("lesson", _("The lesson"), lambda: Push(LessonsScreen(context, lesson.id))),
            Action("puzzles", _("Puzzles"), lambda: Push(PuzzleScreen(context, remedy.theme))),
        )
        return Push(Question(context, _("Practise this"), text, *answers, cancel_action()))
