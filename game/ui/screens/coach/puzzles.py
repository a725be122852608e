"""Choosing a puzzle."""

from functools import partial

from game.coach.puzzles import MAX_WIN_IN, Puzzle, load_puzzles
from game.i18n import _
from game.ui.board.cube import small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import Action, Button, Choice, Column, Grid, Label, Node, Panel, Reply, Row, Well
from game.ui.paint.theme import QUIET
from game.ui.screen import Push, Screen
from game.ui.screens.coach.puzzle import PuzzleScreen, grade_name
from game.ui.widgets.pages import page


class PuzzlesScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._puzzles = load_puzzles()
        self._grade = 1

    @property
    def _solved(self) -> frozenset[str]:
        return self.context.saves.profile().puzzles

    def _of_grade(self, grade: int) -> list[Puzzle]:
        return [puzzle for puzzle in self._puzzles if puzzle.win_in == grade]

    def enter(self) -> None:
        unsolved = (
            p for p in self._puzzles if p.win_in >= self._grade and p.id not in self._solved
        )
        puzzle = next(unsolved, self._of_grade(self._grade)[0])
        self._grade, self.focus = puzzle.win_in, puzzle.id

    def _open(self, puzzle: Puzzle) -> Reply:
        return Push(PuzzleScreen(self.context, self._puzzles, self._puzzles.index(puzzle)))

    def _grade_button(self, grade: int) -> Node:
        puzzles = self._of_grade(grade)
        count = f"{sum(puzzle.id in self._solved for puzzle in puzzles)}/{len(puzzles)}"
        action = Action(
            f"grade{grade}", grade_name(grade), partial(setattr, self, "_grade", grade), count
        )
        return Button(action, chosen=grade == self._grade).grow()

    def view(self) -> Node:
        puzzles, solved = self._of_grade(self._grade), self._solved
        grades = Column(*map(self._grade_button, range(1, MAX_WIN_IN + 1)), gap=5).wide(280)
        numbers = [
            Choice(
                Action(puzzle.id, str(number), partial(self._open, puzzle)),
                chosen=puzzle.id in solved,
            )
            for number, puzzle in enumerate(puzzles, 1)
        ]
        main = Panel(grade_name(self._grade), Row(grades, Grid(numbers, 6, gap=5), gap=22).grow())
        board = next((puzzle for puzzle in puzzles if puzzle.id == self.focus), puzzles[0]).board
        cube = small_cube(Picture(board, int(board.turn)))
        side = Panel(
            _("The position"), Well(cube, Label(_("Amber to move"), QUIET, "centre")).grow()
        )
        count = sum(puzzle.id in solved for puzzle in self._puzzles)
        note = _("{solved} of {all} solved").format(solved=count, all=len(self._puzzles))
        return page(self, _("Puzzles"), main.grow(9), side.grow(4).high(300), note=note)
