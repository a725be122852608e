"""Training: the next puzzle for the player's rating, own mistakes, or a topic."""

from functools import partial

from game.coach import wording
from game.coach.progress import progress_of
from game.coach.rules.practice import Topic, next_puzzle, puzzles_on
from game.coach.rules.puzzles import MAX_WIN_IN, THEMES
from game.coach.screens.puzzle import PuzzleScreen
from game.coach.trainer import OWN_MISTAKES, due_mistakes
from game.i18n import _
from game.ui.board.cube import small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Banner,
    Button,
    Column,
    Fact,
    Grid,
    Heading,
    Node,
    Panel,
    Reply,
    Row,
    Well,
)
from game.ui.paint.theme import GOLD, Style
from game.ui.platform.commands import Key
from game.ui.screen import Push, Screen
from game.ui.widgets.pages import page

_LENGTHS = range(1, MAX_WIN_IN + 1)


class PuzzlesScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.focus = "next"
        self.enter()

    def enter(self) -> None:
        progress = progress_of(self.context.saves)
        self._next = next_puzzle(progress.training, progress.seen, self.context.session.rng)
        self._due = len(due_mistakes(self.context.saves))
        self._solved = {
            topic: sum(puzzle.id in progress.puzzles for puzzle in puzzles_on(topic))
            for topic in (None, *THEMES, *_LENGTHS)
        }

    def view(self) -> Node:
        columns = 2 if self.context.is_tall else 3
        themes = [self._button(it, _(wording.THEME_NAMES[it])) for it in THEMES]
        lengths = [self._button(it, _("Win in {moves}").format(moves=it)) for it in _LENGTHS]
        topics = Panel(
            _("Choose a topic"),
            Heading(_("By theme")),
            Grid(themes, columns).grow(-(-len(themes) // columns)),
            Heading(_("By length")),
            Grid(lengths, 4).grow(2),
        )
        pointed = next((it for it in self._solved if f"topic-{it}" == self.focus), None)
        note = _("{solved} of {all} solved")
        note = note.format(solved=self._solved[pointed], all=len(puzzles_on(pointed)))
        return page(self, _("Puzzles"), self._own_panel().grow(4), topics.grow(9), note=note)

    def _own_panel(self) -> Node:
        board, rating = self._next.board, progress_of(self.context.saves).training.rating
        cube = Well(small_cube(Picture(board, int(board.turn)))).padded(4, 4).grow()
        facts = Well(
            Fact(_("Puzzle rating"), str(rating), Style(GOLD, bold=True)),
            Fact(_("Solved"), str(self._solved[None])),
        )
        begin = Banner(_("For your rating"), _("Next puzzle"), self._begin, _("Enter"))
        label = _("My mistakes: {count} due").format(count=self._due)
        mistakes = Action(
            "mistakes", label, partial(self._open, OWN_MISTAKES), "M", Key.PAD_X, bool(self._due)
        )
        if self.context.is_tall:
            return Panel(
                _("Training"),
                Row(cube.wide(200), Column(facts.grow(), begin, Button(mistakes))).grow(),
            )
        return Panel(_("Training"), facts, cube, begin, Button(mistakes), gap=6)

    def _button(self, topic: Topic, label: str) -> Node:
        solved = f"✓{self._solved[topic]}" if self._solved[topic] else ""
        return Button(Action(f"topic-{topic}", label, partial(self._open, topic), solved))

    def _begin(self) -> Reply:
        return Push(PuzzleScreen(self.context, None, self._next))

    def _open(self, topic: Topic) -> Reply:
        return Push(PuzzleScreen(self.context, topic))
