"""Choosing a puzzle."""

from functools import partial

from pygame import Rect

from game.coach.puzzles import MAX_WIN_IN, Puzzle, load_puzzles
from game.i18n import _
from game.ui.board.layout import MAIN
from game.ui.board.picture import Picture
from game.ui.board.view import draw_board
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.navigation import Push, Reply
from game.ui.scene import Scene
from game.ui.scenes.puzzle import PuzzleScene, grade_name
from game.ui.theme import QUIET
from game.ui.widgets import backdrop, footer, frames
from game.ui.widgets.buttons import Button, Choice
from game.ui.widgets.control import Control

_COLUMNS = 6


class PuzzlesScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._puzzles = load_puzzles()
        self._grade = 1

    @property
    def _solved(self) -> frozenset[str]:
        return self.context.arcade.saves.profile().puzzles

    def _of_grade(self, grade: int) -> list[Puzzle]:
        return [puzzle for puzzle in self._puzzles if puzzle.win_in == grade]

    def enter(self) -> None:
        unsolved = (
            p for p in self._puzzles if p.win_in >= self._grade and p.id not in self._solved
        )
        puzzle = next(unsolved, self._of_grade(self._grade)[0])
        self._grade, self.focus = puzzle.win_in, puzzle.id

    def _open(self, puzzle: Puzzle) -> Reply:
        return Push(PuzzleScene(self.context, self._puzzles, self._puzzles.index(puzzle)))

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        for grade in range(1, MAX_WIN_IN + 1):
            puzzles = self._of_grade(grade)
            count = f"{sum(puzzle.id in self._solved for puzzle in puzzles)}/{len(puzzles)}"
            rect, choose = (
                Rect(40, 156 + 71 * (grade - 1), 280, 66),
                partial(setattr, self, "_grade", grade),
            )
            controls.append(
                Button(
                    f"grade{grade}",
                    rect,
                    grade_name(grade),
                    choose,
                    count,
                    chosen=grade == self._grade,
                )
            )
        puzzles = self._of_grade(self._grade)
        height = min(71, 497 // -(-len(puzzles) // _COLUMNS))
        for index, puzzle in enumerate(puzzles):
            row, column = divmod(index, _COLUMNS)
            rect = Rect(342 + 86 * column, 156 + height * row, 81, height - 5)
            solved = puzzle.id in self._solved
            controls.append(
                Choice(puzzle.id, rect, str(index + 1), partial(self._open, puzzle), chosen=solved)
            )
        return [*controls, footer.back_button(self.context, self.back)]

    def paint(self, canvas: Canvas) -> None:
        backdrop.marquee(canvas, _("Puzzles"))
        frames.panel(canvas, Rect(24, 108, 844, 556), grade_name(self._grade))
        frames.panel(canvas, Rect(884, 108, 372, 556), _("The position"))
        frames.well(canvas, (900, 156, 340, 492))
        puzzles = self._of_grade(self._grade)
        board = next((puzzle for puzzle in puzzles if puzzle.id == self.focus), puzzles[0]).board
        draw_board(canvas, MAIN.shrunk(950, 604, 2 / 3), Picture(board, int(board.turn)))
        canvas.text(_("Amber to move"), (1070, 624), QUIET, "centre")
        solved = sum(puzzle.id in self._solved for puzzle in self._puzzles)
        footer.draw(
            canvas, _("{solved} of {all} solved").format(solved=solved, all=len(self._puzzles))
        )
