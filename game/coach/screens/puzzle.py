"""Solving one puzzle after another."""

from functools import partial

from game.coach import wording
from game.coach.progress import progress_of
from game.coach.rules.attempts import Task
from game.coach.rules.practice import Topic
from game.coach.rules.puzzles import Puzzle
from game.coach.screens import panels, pictures
from game.coach.screens.analysis import AnalysisScreen, scratch
from game.coach.trainer import Trainer
from game.engine.variations import Variations
from game.i18n import _
from game.ui.board.cube import CUBE, Cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Banner, Fact, Label, Node, Panel, Reply, Well
from game.ui.paint.theme import QUIET, TEXT
from game.ui.platform.commands import Command, Key
from game.ui.screen import Push, Screen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.gauges import moves_left
from game.ui.widgets.pages import back_action


class PuzzleScreen(Screen):
    """The player has the amber balls."""

    home = CUBE

    def __init__(self, context: Context, topic: Topic = None, first: Puzzle | None = None) -> None:
        super().__init__(context)
        self._shows_threats = False
        self._task: Task | None = None
        self.trainer = Trainer(context.saves, context.session.rng, topic, first)
        self._cube, self._sounds = Cube(context, self.trainer.attempt.board), panels.Sounds(context)

    @property
    def _starter(self) -> int:
        return int(self.trainer.attempt.task.board.turn)

    def picture(self) -> Picture:
        picture = pictures.of_attempt(self.trainer.attempt, self._starter)
        return picture._replace(threats=self._shows_threats and self.trainer.attempt.takes_peg)

    def update(self, dt: float) -> None:
        self.trainer.tick(dt)
        attempt = self.trainer.attempt
        if attempt.task is not self._task:
            self.focus = self.home
            self._task, pegs = attempt.task, attempt.task.board.legal_pegs
            if self._cube.peg not in (None, *pegs):  # the cursor should not start on a full peg
                self._cube.peg = pegs[0]
        self._sounds.follow(attempt)
        self._cube.follow(self.picture().board, dt)
        home = "next" if attempt.solved or attempt.verdict else CUBE
        if home != self.home:
            self.home = self.focus = home

    def handle(self, command: Command) -> Reply:
        if command is not Key.MENU or self.trainer.attempt.solved:
            return None
        # Elsewhere Start opens a menu, so here it only leads to the button, and skips nothing.
        self.focus = "skip" if self.focus == self.home else self.home
        return HANDLED

    def close(self) -> None:
        self.trainer.attempt.close()

    def view(self) -> Node:
        attempt = self.trainer.attempt
        on_peg = attempt.play if attempt.takes_peg else None
        cube = self._cube.node(self.picture(), on_peg, steers=self.home == CUBE)
        if self.focus == "skip" and self.context.on_pad:
            status = _("A skips this puzzle. Start goes back to it.")
        elif on_peg:
            status = guidance(cube)
        elif attempt.verdict and not attempt.is_refuted:
            status = _("This try costs nothing.")
        elif attempt.refutation:
            status = panels.legend_of(attempt.refutation.frame) or _("× marks your try.")
        else:
            status = _("Solved!") if attempt.solved else _("The coach replies…")
        said = panels.attempt_parts(attempt, self._starter)
        coach = Panel(
            _("Coach"), panels.Coach(wording.goal(attempt.task), *said, glad=attempt.solved)
        )
        return board_page(cube, coach, self._side_panel(), seat=0, status=status)

    def _side_panel(self) -> Node:
        trainer, attempt = self.trainer, self.trainer.attempt
        skip = Action("skip", _("Next puzzle"), trainer.next, "N", Key.MENU, trainer.has_next)
        ask = _("Hint (costs rating)") if trainer.is_rating_at_stake else _("Hint")
        hint = Action("hint", ask, attempt.ask_hint, "H", Key.PAD_Y)
        toggle = partial(setattr, self, "_shows_threats", not self._shows_threats)
        label = _("Hide threat map") if self._shows_threats else _("Show threat map")
        threats = Action("threats", label, toggle, "T", Key.HELP)
        again = Action("again", _("From the start"), trainer.again, "U", Key.PAD_X)
        study = Action("board", _("Analysis board"), self._study, "E", Key.PAD_Y)
        offered = (study,) if attempt.solved else (hint, threats, skip)
        actions = *[again] * bool(attempt.moves), *offered, back_action(self)
        left = moves_left(attempt.moves_left, attempt.task.win_in or 1)
        return Panel(_("Puzzle"), self._facts(), left, self._banner(), buttons(actions), gap=6)

    def _banner(self) -> Node | None:
        trainer, attempt = self.trainer, self.trainer.attempt
        if attempt.verdict:
            return panels.try_again(attempt)
        if not attempt.solved:
            return None
        title = _("Solved with help") if attempt.helped else _("Solved")
        if trainer.has_next:
            return Banner(title, _("Next puzzle"), trainer.next, _("Enter"))
        return Banner(title, _("That is all for today"), self.back, _("Enter"))

    def _facts(self) -> Node:
        trainer, puzzle = self.trainer, self.trainer.puzzle
        if puzzle is None:
            return Well(Fact(_("Mistakes due"), str(trainer.due)))
        rating = str(progress_of(self.context.saves).training.rating)
        if trainer.gain:
            rating += f" ({trainer.gain:+})"
        style = panels.GOOD if trainer.gain > 0 else panels.BAD if trainer.gain else TEXT
        # The theme would give the solution away.
        theme = trainer.topic if isinstance(trainer.topic, str) else puzzle.theme
        is_told = trainer.attempt.solved or theme == trainer.topic
        return Well(
            Fact(_("Puzzle rating"), rating, style),
            Fact(_("This puzzle"), str(puzzle.rating) if trainer.is_rated else _("not rated")),
            Label(_(wording.THEME_NAMES[theme]) if is_told else "", QUIET, "centre"),
        )

    def _study(self) -> Reply:
        attempt = self.trainer.attempt
        tree = Variations(attempt.task.board, [[move.peg for move in attempt.moves]])
        tree.go_to(())
        return Push(AnalysisScreen(self.context, scratch(tree, self._starter)))
