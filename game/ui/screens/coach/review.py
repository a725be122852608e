"""Going through a game: watching it, why it was lost, and how."""

from functools import partial

from msgspec.structs import replace

from game.coach.lessons import LESSONS
from game.coach.mistakes import Mistake
from game.coach.playback import Frame
from game.coach.practice import remedy_for
from game.coach.review import Review
from game.engine import format_moves
from game.engine.match import Match
from game.i18n import _
from game.play import fair_play
from game.play.training import open_debrief
from game.ui.board.cube import CUBE, Cube, small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Label, Node, Panel, ProgressBar, Reply, Row, Well
from game.ui.paint import font
from game.ui.paint.theme import AMBER, BOLD, CORAL, MINT, QUIET, TEXT, Style
from game.ui.platform.commands import Command, Key
from game.ui.screen import Push, Screen
from game.ui.screens.coach import panels, pictures
from game.ui.screens.coach.analysis import AnalysisScreen
from game.ui.screens.coach.chance_graph import ChanceGraph, legend
from game.ui.screens.coach.lessons import LessonsScreen
from game.ui.screens.coach.puzzle import PuzzleScreen
from game.ui.screens.new_game import NewGameScreen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.dialogs import Question, cancel_action, with_help
from game.ui.widgets.game_card import game_lines
from game.ui.widgets.move_list import MoveList
from game.ui.widgets.pages import back_action
from game.wording import coach as wording
from game.wording.games import outcome

_STEPS: dict[Command, int] = {Key.LEFT: -1, Key.RIGHT: 1, Key.HOME: -64, Key.END: 64}


class ReviewScreen(Screen):
    def __init__(
        self, context: Context, match: Match, *, watch: bool = False, explain: bool = False
    ) -> None:
        """`watch` plays the game from its start; `explain` answers "Why did I lose?"."""
        super().__init__(context)
        self.match, self._starter = match, match.setup.starter
        is_free = not self._help().games
        self.debrief = debrief = open_debrief(context.saves, match, unlocked=is_free)
        if watch:
            debrief.toggle_watching()
        elif is_free:
            (debrief.why if explain else debrief.analyse)()
        self._cube, self._moves = Cube(context, debrief.board), MoveList(debrief.go_to)
        # Each height of the list keeps a scroll position of its own.
        self._line_moves, self._short_moves = MoveList(), MoveList(debrief.go_to)
        self._sounds = panels.Sounds(context)
        self.focus = "play" if watch else "main"

    @property
    def review(self) -> Review | None:
        """Once the coach has been let in."""
        review = self.debrief.review
        return review if review.slip_known or self.debrief.is_working else None

    def _help(self) -> fair_play.Help:
        return fair_play.help_on(self.context.saves, self.match, self.context.session.table)

    def _as_help(self, action: Action) -> Action:
        """The game, or one of its positions, may still be open."""
        return action._replace(
            run=lambda: with_help(self.context, action.label, self._help(), action.run)
        )

    def update(self, dt: float) -> None:
        self.debrief.tick(dt)
        self._sounds.follow(self.debrief.attempt)
        self._cube.follow(self.picture().board, dt)
        home = CUBE if self._takes_peg else "main" if self.debrief.attempt else ""
        if home != self.home:
            self.home, self.focus = home, home or "main"

    def close(self) -> None:
        self.debrief.close()

    def back(self) -> Reply:
        if self.debrief.subject is None:
            return super().back()
        self.debrief.leave_subject()
        return HANDLED

    @property
    def _takes_peg(self) -> bool:
        return self.debrief.attempt is not None and self.debrief.attempt.takes_peg

    def handle(self, command: Command) -> Reply:
        if self.debrief.attempt:
            return None
        if command in _STEPS:
            self.debrief.step(_STEPS[command])
        elif command is Key.SPACE:
            self.debrief.toggle_watching()
        elif command is Key.COPY:
            self.context.window.copy(format_moves(self.match.moves))
        else:
            return None
        return HANDLED

    def translate(self, command: Command) -> Command:
        """Left and right step through the game, so up and down go through all buttons."""
        if self._takes_peg or command not in (Key.UP, Key.DOWN):
            return command
        return Key.NEXT if command is Key.DOWN else Key.PREVIOUS

    def picture(self) -> Picture:
        debrief, starter = self.debrief, self._starter
        if debrief.attempt:
            return pictures.of_attempt(debrief.attempt, starter)
        if debrief.playback:
            picture = pictures.of_frame(debrief.playback.frame, starter)
            is_start = debrief.playback.frame.move is None and debrief.subject
            return picture._replace(hint=debrief.playback.frame.line[0].peg if is_start else None)
        if mistake := debrief.mistake:
            return pictures.of_mistake(mistake, starter, with_better=not debrief.hides_better_move)
        picture = pictures.of_frame(debrief.frame, starter)
        if self.review is None:  # the game may still be open
            return Picture(picture.board, starter, picture.last)
        return picture if picture.marks else picture._replace(threats=True)

    def view(self) -> Node:
        debrief, picture = self.debrief, self.picture()
        attempt = debrief.attempt
        cube = self._cube.node(picture, attempt.play if attempt and attempt.takes_peg else None)
        seat = self._starter ^ (picture.board.turn if cube.on_peg else picture.board.turn.other)
        status = guidance(cube) if cube.on_peg else self._status(picture)
        return board_page(cube, self._coach_panel(), self._game_panel(), seat=seat, status=status)

    def _status(self, picture: Picture) -> str:
        debrief, ball = self.debrief, picture.board.ball_count
        if debrief.subject:
            is_real = debrief.is_as_played(picture.board)
            place = (
                _("Ball {ball}, as in the game.")
                if is_real
                else _("Ball {ball} of the coach's line.")
            )
            place = place.format(ball=ball)
            playback = debrief.playback or (debrief.attempt and debrief.attempt.refutation)
            return f"{font.amber(place)} {panels.legend_of(playback.frame) if playback else ''}"
        place = _("Ball {ball} of {balls}.").format(ball=ball, balls=len(self.match.moves))
        if mistake := debrief.mistake:
            marks = _("× marks the mistake, ! a winning cell.")
            if not mistake.is_slip:
                marks = _("× marks the mistake. The dashed lines are what it allowed.")
        else:
            marks = panels.legend_of(debrief.frame) if self.review else ""
        return f"{font.amber(place)} {marks or _('◀ ▶ step through the game.')}"

    def _coach_panel(self) -> Node:
        debrief, review, mistake = self.debrief, self.review, self.debrief.mistake
        if debrief.attempt:
            return self._attempt_panel()
        if debrief.playback and mistake:
            return self._playback_panel(mistake)
        parts = self._mistake_parts(mistake) if mistake else self._position_parts()
        actions = buttons(self._mistake_actions(mistake) if mistake else self._game_actions())
        if review is None:
            return Panel(_("Coach"), panels.Coach(_("Review"), *parts), actions)
        graph = ChanceGraph(review, self._starter, debrief.ball, debrief.go_to)
        progress = ProgressBar(review.progress) if debrief.is_working else None
        top = [graph.high(72)] if mistake else [graph.high(170), progress or legend()]
        return Panel(self._role(mistake), *top, panels.speech(*parts), actions, gap=6)

    def _role(self, mistake: Mistake | None) -> str:
        review = self.debrief.review
        if mistake is None:
            return _("Winning chances")
        if mistake == review.deciding:
            return _("The turning point")
        return _("The slip") if mistake == review.slip else _("A mistake")

    def _mistake_parts(self, mistake: Mistake) -> list[Node | None]:
        debrief, match = self.debrief, self.match
        names, is_own = wording.colours(self._starter), debrief.is_own(mistake.side)
        who = _("Your ball {ball}. You are {name}.") if is_own else _("Ball {ball}, by {name}.")
        who = who.format(ball=mistake.ball, name=names[mistake.side])
        advice = wording.advice(mistake, debrief.is_own(mistake.side))
        return [
            Label(wording.title(mistake).upper(), BOLD.tinted(CORAL)).high(18),
            panels.with_ball(match.seat_of(mistake.side), who, QUIET),
            panels.words(wording.cause(mistake, names)),
            panels.words(
                wording.teaser(mistake) if debrief.hides_better_move else advice, panels.GOOD
            ),
        ]

    def _position_parts(self) -> list[Node | None]:
        debrief, review = self.debrief, self.review
        if review is None:
            text = _("Analyse shows the winning chances, and where the game was decided.")
            return [panels.words(text)]
        evaluation, frame = review.evaluations[debrief.ball], debrief.frame
        if earlier := debrief.earlier_turning_point:
            text = _("A deeper look shows that the game was lost earlier, with ball {ball}.")
            return [panels.words(text.format(ball=earlier.ball))]
        if debrief.has_no_turning_point:
            return [panels.words(_("The coach found no move that lost this game."))]
        if debrief.ending and not debrief.awaited:
            return [
                panels.caption(it, self._starter, TEXT if it is frame else QUIET)
                for it in debrief.ending
            ]
        if debrief.awaited or (evaluation is None and debrief.is_working):
            text = _("Looking through the game…")
        elif debrief.board.is_over:
            text = outcome(self.match)
        else:
            text = (
                wording.on_position(evaluation, wording.colours(self._starter))
                if evaluation
                else ""
            )
        counter = panels.counter(frame, self._starter)
        return [panels.caption(frame, self._starter), counter or panels.words(text, QUIET)]

    def _next_action(self, id_: str = "mistake") -> Action:
        debrief = self.debrief
        label = _("The turning point") if debrief.turning_point_is_next else _("Next mistake")
        others = [mistake for mistake in debrief.own_mistakes if mistake.ball != debrief.ball]
        is_enabled = bool(others) or debrief.turning_point_is_next
        return Action(id_, label, debrief.next_mistake, "M", Key.PAD_X, is_enabled)

    def _game_actions(self) -> list[Action]:
        debrief, is_lost = self.debrief, self.match.winner is not None
        label = (
            _("Why did I lose?") if debrief.is_own(debrief.review.loser) else _("Deciding mistake")
        )
        why = self._as_help(Action("main", label, debrief.why, "W", Key.PAD_Y))
        actions = [why] * is_lost + [self._next_action()] * bool(self.review)
        if debrief.is_working:
            actions.insert(0, Action("analyse", _("Stop the analysis"), debrief.close))
        elif not debrief.review.done:
            actions.insert(0, self._as_help(Action("analyse", _("Analyse"), debrief.analyse, "R")))
        return actions

    def _mistake_actions(self, mistake: Mistake) -> list[Action]:
        debrief = self.debrief
        return [
            Action("main", _("Show me"), debrief.show, "S", Key.PAD_Y),
            Action(
                "retry", _("Find a better move"), debrief.retry, "F", None, mistake.can_be_retried
            ),
            self._next_action(),
            Action("practise", _("Practise this"), partial(self._practise, mistake), "L"),
        ]

    def _playback_panel(self, mistake: Mistake) -> Node:
        debrief, playback = self.debrief, self.debrief.playback
        assert playback
        is_better = debrief.shows_better_line
        title = _("The better move") if is_better else wording.title(mistake)
        is_own = debrief.is_own(mistake.side)
        summary = wording.advice(mistake, is_own)
        is_start = playback.frame.move is None
        said = panels.speech(
            Label(title.upper(), BOLD.tinted(MINT if is_better else CORAL)).high(18),
            panels.words(f"{summary} {wording.merit_of_better(mistake)}" * is_start),
            *panels.playback_parts(playback, self._starter, earlier=3),
        )
        play = (
            _("Pause") if playback.playing else _("Once more") if playback.is_at_end else _("Go on")
        )
        actions = (
            Action("main", play, debrief.toggle_watching, _("Space"), Key.PAD_Y),
            Action(
                "better",
                _("The better move"),
                debrief.skip_to_better_line,
                "B",
                None,
                not is_better,
            ),
            self._next_action(),
        )
        progress = ProgressBar(playback.index / (len(playback.frames) - 1))
        return Panel(_("Show me"), said, progress, buttons(actions), gap=6)

    def _attempt_panel(self) -> Node:
        debrief, attempt = self.debrief, self.debrief.attempt
        assert attempt
        show = Action("show", _("Show me"), debrief.show, "S", Key.PAD_Y)
        if attempt.solved:
            actions = [show._replace(id="main"), self._next_action()]
        else:
            again = Action("main", _("Try again"), attempt.take_back, "U")
            actions = [again] * (not attempt.takes_peg) + [show]
        said = panels.attempt_parts(attempt, self._starter)
        coach = panels.Coach(_("Find a better move"), *said, glad=attempt.solved)
        return Panel(_("Coach"), coach, buttons(actions), gap=6)

    def _game_panel(self) -> Node:
        debrief, review = self.debrief, self.review
        back = back_action(self)._replace(label=_("Back to the game"))
        study = self._as_help(Action("board", _("Analysis board"), self._study, "E"))
        if debrief.playback:
            frame = debrief.playback.frame
            is_real = debrief.is_as_played(frame.line[-1].after)
            title = _("The game") if is_real else _("The coach's line")
            arrows = panels.step_arrows(debrief.step)
            return Panel(title, *self._line_parts(frame), arrows, buttons([study, back]), gap=4)
        if debrief.mistake and self.match.board.winner is not None:
            title, top, moves = _("How the game ended"), self._ending(), self._short_moves
        else:
            title, top, moves = _("Review"), Well(*game_lines(self.match)).padded(8, 8), self._moves
        foot = [buttons([back])] if debrief.attempt else self._game_controls(study)
        listed = moves.node(self.match, debrief.ball, review.signs if review else {})
        return Panel(title, top, listed, panels.missing_core(), *foot, gap=4)

    def _game_controls(self, study: Action) -> list[Node]:
        debrief = self.debrief
        label = _("Pause") if debrief.watching else _("Watch")
        watch = Action("play", label, debrief.toggle_watching, "", Key.MENU)
        is_open = not debrief.review.boards[self._start].is_over
        play_on = Action("play_on", _("Play on from here"), self._play_on, "P", None, is_open)
        actions = study, self._as_help(play_on), back_action(self)
        return [panels.step_arrows(debrief.step, watch), buttons(actions)]

    def _ending(self) -> Node:
        """On a cube of its own, as the large one shows only the lines of the proof."""
        cube = small_cube(Picture(self.match.board, self._starter, lit=False)).wide(130)
        text = wording.how_it_ended(self.debrief.frame.line, wording.colours(self._starter))
        return Well(Row(cube, panels.words(text)).grow()).padded(6, 8).high(216)

    def _line_parts(self, frame: Frame) -> tuple[Node, Node]:
        """In place of the game's result and moves, so that the two are not mixed up."""
        line, game = frame.line, self.match.moves
        moves = (*game[: line[0].before.ball_count], *(move.peg for move in line))
        shown = replace(self.match, moves=moves, board=line[-1].after)
        note = Well(panels.words(wording.what_if(line, game), Style(AMBER))).high(88)
        return note, self._line_moves.node(shown, frame.board.ball_count)

    @property
    def _start(self) -> int:
        """Play goes on from before a mistake that is on show, so that it can be put right."""
        return self.debrief.ball - bool(self.debrief.mistake)

    def _play_on(self) -> Reply:
        against = next((seat.opponent for seat in self.match.setup.seats if seat.opponent), "")
        position = self.match, self._start
        return Push(NewGameScreen(self.context, against=against, position=position))

    def _study(self) -> Reply:
        return Push(AnalysisScreen(self.context, self.debrief.variations(), self._starter))

    def _practise(self, mistake: Mistake) -> Reply:
        context, remedy = self.context, remedy_for(mistake)
        lesson = next(lesson for lesson in LESSONS if lesson.id == remedy.lesson)
        text = _("The lesson “{lesson}” explains this, and the puzzles on “{theme}” train it.")
        text = text.format(lesson=_(lesson.title), theme=_(wording.THEME_NAMES[remedy.theme]))
        answers = (
            Action("lesson", _("The lesson"), lambda: Push(LessonsScreen(context, lesson.id))),
            Action("puzzles", _("Puzzles"), lambda: Push(PuzzleScreen(context, remedy.theme))),
        )
        return Push(Question(context, _("Practise this"), text, *answers, cancel_action()))
