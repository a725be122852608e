"""What High scores shows of a run: the floors that it cleared, or the puzzles that it missed."""

from game.arcade import wording
from game.arcade.rules.runs import Rush
from game.arcade.rules.rush import missed
from game.arcade.saved import find_rush
from game.arcade.screens.tower_map import pyramid
from game.coach.rules.puzzles import Puzzle
from game.coach.screens.puzzle import PuzzleScreen
from game.highscore.lists import Entry
from game.i18n import _
from game.ui.board.cube import small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import Action, Choice, Column, Fact, Label, Node, Reply, Row, Well
from game.ui.paint.theme import BOLD, QUIET
from game.ui.screen import Push
from game.ui.widgets.gauges import figure
from game.wording import games


def climb_details(context: Context, entry: Entry) -> Node:
    faces = pyramid(entry.rung, 60 if context.is_tall else 76)
    return _details(context, entry, _("Floors cleared"), entry.rung, faces)


def rush_details(context: Context, entry: Entry) -> Node:
    rush = find_rush(context.saves, entry.id) or Rush("", "")
    puzzles = missed(rush)
    solved = len(rush.answers) - len(puzzles)
    art = missed_puzzles(context, puzzles) if puzzles else figure(str(solved), size=9)
    return _details(context, entry, _("Solved"), solved, art)


def _details(context: Context, entry: Entry, label: str, count: int, art: Node) -> Node:
    facts = Well(Fact(label, str(count), BOLD), Label(games.date(entry.at), QUIET, "right"))
    return (Row if context.is_tall else Column)(facts, art.grow()).grow()


def missed_puzzles(context: Context, puzzles: list[Puzzle]) -> Node:
    """Shows a card for each puzzle, which opens it with the coach and without a clock."""

    def card(number: int, puzzle: Puzzle) -> Node:
        def look() -> Reply:
            return Push(PuzzleScreen(context, first=puzzle))

        cube = small_cube(Picture(puzzle.board, int(puzzle.board.turn), lit=False))
        button = Choice(Action(f"missed{number}", wording.win_in(puzzle.win_in), look))
        return Column(Well(cube).padded(4, 4).grow(), button, gap=4)

    return Row(*(card(number, puzzle) for number, puzzle in enumerate(puzzles)), gap=6).grow()
