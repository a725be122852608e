"""Going through a game: watching it, why it was lost, and how."""

from msgspec.structs import replace

from game.coach import explanations, wording
from game.coach.rules.playback import Frame
from game.coach.screens import panels, pictures
from game.coach.screens.analysis import AnalysisScreen
from game.coach.screens.review_coach import CoachPanel
from game.coach.screens.sharing import ShareScreen
from game.coach.studies import Study, study_of
from game.coach.trainer import open_debrief
from game.engine import Side
from game.engine.match import Match
from game.engine.variations import Variations
from game.i18n import _
from game.play import fair_play
from game.ui.board.cube import CUBE, Cube, small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Fact, Heading, Node, Panel, Reply, Row, Well
from game.ui.paint import font
from game.ui.paint.theme import AMBER, QUIET, Style
from game.ui.platform.commands import Command, Key
from game.ui.screen import Push, Screen
from game.ui.screens.new_game import NewGameScreen
from game.ui.widgets.balls import ball
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.dialogs import with_help
from game.ui.widgets.game_card import game_lines
from game.ui.widgets.move_list import MoveList
from game.ui.widgets.pages import back_action
from game.wording.cast import cast_of, told_apart
from game.wording.games import outcome

_STEPS: dict[Command, int] = {Key.LEFT: -1, Key.RIGHT: 1, Key.HOME: -64, Key.END: 64}


class ReviewScreen(Screen):
    def __init__(
        self,
        context: Context,
        match: Match,
        typed: Variations | None = None,
        *,
        watch: bool = False,
        explain: bool = False,
    ) -> None:
        """`watch` plays the game from its start; `explain` answers "Why did I lose?".

        A game from outside brings its tags, comments and variations in `typed`.
        """
        super().__init__(context)
        self.match, self._typed, self._starter = match, typed, match.setup.starter
        is_free = not self._help().games
        self.debrief = debrief = open_debrief(context.saves, match, unlocked=is_free)
        if watch:
            debrief.toggle_watching()
        elif is_free:
            (debrief.why if explain else debrief.analyse)()
        self._cube, self._sounds = Cube(context, debrief.board), panels.Sounds(context)
        self._moves, self._line_moves = MoveList(debrief.go_to), MoveList()
        self._coach = CoachPanel(context, match, debrief, self._as_help)
        self._by_seat = cast_of(match, [match.seat_of(side) for side in debrief.you])
        self.focus = "play" if watch else "main"

    def _help(self) -> fair_play.Help:
        return fair_play.help_on(self.context.saves, self.match, self.context.session.table)

    def _as_help(self, action: Action) -> Action:
        """Makes an action ask first if the game, or one of its positions, is still open."""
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
            self.context.window.copy(str(self._annotated().tree))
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
        if self.debrief.shown_review is None:  # the game may still be open
            return Picture(picture.board, starter, picture.last)
        return picture if picture.marks else picture._replace(threats=True)

    def view(self) -> Node:
        debrief, picture = self.debrief, self.picture()
        attempt = debrief.attempt
        cube = self._cube.node(picture, attempt.play if attempt and attempt.takes_peg else None)
        seat = self._starter ^ (picture.board.turn if cube.on_peg else picture.board.turn.other)
        status = guidance(cube) if cube.on_peg else self._status(picture)
        left, right = self._coach.node(), self._game_panel()
        return board_page(cube, left, right, seat=seat, status=status, cast=self._by_seat)

    def _status(self, picture: Picture) -> str:
        debrief, number = self.debrief, picture.board.ball_count
        if debrief.subject:
            is_real = debrief.is_as_played(picture.board)
            place = (
                _("Ball {ball}, as in the game.")
                if is_real
                else _("Ball {ball} of the coach's line.")
            )
            place = place.format(ball=number)
            playback = debrief.playback or (debrief.attempt and debrief.attempt.refutation)
            return f"{font.amber(place)} {panels.legend_of(playback.frame) if playback else ''}"
        place = _("Ball {ball} of {balls}.").format(ball=number, balls=len(self.match.moves))
        if mistake := debrief.mistake:
            marks = _("× marks the mistake, ! a winning cell.")
            if not mistake.is_slip:
                marks = _("× marks the mistake.")
                marks += (" " + _("The lines show what was at stake.")) * bool(picture.guides)
        else:
            marks = panels.legend_of(debrief.frame) if self.debrief.shown_review else ""
        return font.amber(place) + " " + (marks or _("◀ ▶ step through the game."))

    def _game_panel(self) -> Node:
        debrief, review = self.debrief, self.debrief.shown_review
        back = back_action(self)._replace(label=_("Back to the review"))
        study = self._as_help(Action("board", _("Analysis board"), self._study, "E"))
        if debrief.playback:
            return self._line_panel(debrief.playback.frame, buttons([study, back]))
        is_open = not debrief.review.boards[self._start].is_over
        play_on = Action("play_on", _("Play on from here"), self._play_on, "G", None, is_open)
        play_on = self._as_help(play_on)
        if debrief.is_brief:
            key = "R" if debrief.mistake else ""  # Without one, R can be the coach's Analyse.
            whole = Action("whole", _("The whole game"), self._show_whole_game, key, Key.MENU)
            actions = *self._coach.further_actions(), play_on, whole, back_action(self)
            offered = buttons([back] if debrief.attempt else actions)
            return Panel(
                _("How the game ended"), self._ending(), self._coach.progress(), offered, gap=6
            )
        label = _("Pause") if debrief.watching else _("Watch")
        watch = Action("play", label, debrief.toggle_watching, "", Key.MENU)
        actions = study, play_on, Action("share", _("Share"), self._share), back_action(self)
        controls = panels.step_arrows(debrief.step, watch), buttons(actions)
        signs = review.signs if review else {}
        listed = self._moves.node(self.match, debrief.ball, signs, cast=self._by_seat)
        foot = [buttons([back])] if debrief.attempt else controls
        return Panel(_("Review"), self._summary(), listed, *foot, gap=4)

    def _show_whole_game(self) -> None:
        self.debrief.is_brief, self.focus = False, "main"

    def _ending(self) -> Node:
        """Shows the final board on a small cube, since the large one shows the mistake."""
        match, debrief = self.match, self.debrief
        text = outcome(match)
        if match.board.winner is not None:
            text = explanations.how_it_ended(debrief.frame.line, self._coach.cast)
        cube = small_cube(Picture(match.board, self._starter, lit=False)).high(120).grow()
        proven = explanations.proven_loss(debrief.review) if debrief.review.deciding_known else ""
        return (
            Well(cube, panels.words(text), panels.words(proven, QUIET), gap=4)
            .padded(12, 8, 8)
            .grow()
        )

    def _summary(self) -> Node:
        """The game's facts, until there is more to tell: the accuracies, and the opening."""
        review, cast = self.debrief.review, self._coach.cast
        if not review.done:
            return Well(*game_lines(self.match)).padded(8, 8)
        accuracies = (
            Row(ball(self._starter ^ side, 16), Fact(cast.label(side), f"{review.accuracy(side)}%"))
            for side in Side
        )
        book = panels.words(explanations.on_book(review), QUIET)
        return Well(Heading(_("Accuracy")), *accuracies, book, gap=4).padded(8, 8)

    def _line_panel(self, frame: Frame, foot: Node) -> Node:
        """Shows the coach's line in place of the game's moves, so that the two are not mixed up."""
        line, game = frame.line, self.match.moves
        moves = (*game[: line[0].before.ball_count], *(move.peg for move in line))
        shown = replace(self.match, moves=moves, board=line[-1].after)
        title = _("The game") if self.debrief.is_as_played(shown.board) else _("The coach's line")
        note = Well(panels.words(explanations.what_if(line, game), Style(AMBER))).high(88)
        listed = self._line_moves.node(shown, frame.board.ball_count)
        return Panel(title, note, listed, panels.step_arrows(self.debrief.step), foot, gap=4)

    @property
    def _start(self) -> int:
        """Play goes on from before a mistake that is on show, so that it can be put right."""
        return self.debrief.ball - bool(self.debrief.mistake)

    def _play_on(self) -> Reply:
        against = next((seat.opponent for seat in self.match.setup.seats if seat.opponent), "")
        position = self.match, self._start
        return Push(NewGameScreen(self.context, against=against, position=position))

    def _annotated(self) -> Study:
        """The game's study, with what the coach has found added to the player's own notes."""
        named = self.match.with_seats(told_apart(self.match.setup.seats))
        study, review = study_of(self.context.saves, named, self._typed), self.debrief.review
        self.debrief.add_to(study.tree)
        cast = wording.lasting_cast(self.match)
        for mistake in review.mistakes:
            if review.done or mistake.is_slip:  # A deeper look may take any other back.
                path = review.moves[: mistake.ball]
                said = explanations.explanation(mistake, cast), explanations.advice(mistake, cast)
                study.tree.marks.setdefault(path, review.signs[mistake.ball])
                study.tree.comments.setdefault(path, " ".join(said))
        return study

    def _study(self) -> Reply:
        return Push(AnalysisScreen(self.context, self._annotated()))

    def _share(self) -> Reply:
        return Push(ShareScreen(self.context, self._annotated().tree))
