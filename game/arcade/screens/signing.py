"""The end of a run: its name entry, and what High scores shows of it."""

from game.arcade import wording
from game.arcade.rules.runs import TITLES, Contest, Rush
from game.arcade.rules.rush import missed
from game.arcade.saved import find_rush, list_rows
from game.arcade.screens.tower_map import pyramid
from game.coach.rules.puzzles import Puzzle
from game.coach.screens.puzzle import PuzzleScreen
from game.highscore.lists import Entry
from game.i18n import _
from game.ui.board.cube import small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Choice,
    Column,
    Fact,
    Label,
    Node,
    Reply,
    Row,
    Well,
)
from game.ui.paint.theme import BOLD, QUIET
from game.ui.platform.commands import Command
from game.ui.screen import FromTitle, Push, Replace, Screen
from game.ui.screens.game.name_entry import signing_page
from game.ui.screens.records.scores import ScoresScreen
from game.ui.widgets.gauges import figure
from game.ui.widgets.spelling import Speller
from game.wording import games


def after_run(context: Context, contest: Contest, run_id: str) -> Reply:
    """A run without points is on no list."""
    is_listed = any(it.id == run_id for it in context.saves.scores.ranking(contest))
    return Replace(SigningScreen(context, contest, run_id)) if is_listed else FromTitle("arcade")


class SigningScreen(Screen):
    """The run is on its list already, so leaving this screen loses only the name."""

    tune = "name_entry"

    def __init__(self, context: Context, contest: Contest, run_id: str) -> None:
        super().__init__(context)
        self._contest = contest
        ranking = context.saves.scores.ranking(contest)
        self._place, self._entry = next(it for it in enumerate(ranking, 1) if it[1].id == run_id)
        self._rows = list_rows(context.saves, contest, context.settings.list_length)
        name = context.saves.players.find(self._entry.name) or ""  # a guest has none yet
        self._speller = Speller(self, name, self._sign)

    def handle(self, command: Command) -> Reply:
        return self._speller.handle(command)

    def back(self) -> Reply:
        return Replace(_ListAfterRun(self.context, shown=self._contest, new_id=self._entry.id))

    def _sign(self) -> Reply:
        self.context.audio.play("signed")
        self.context.session.sign_entry(self._entry.id, self._speller.typed.text)
        return self.back()

    def view(self) -> Node:
        name = self._speller.typed.text or self._entry.name
        rows = [row._replace(name=name) if row.place == self._place else row for row in self._rows]
        title = _(TITLES[self._contest])
        return signing_page(self, self._speller, self._entry, self._place, title, rows)


class _ListAfterRun(ScoresScreen):
    def back(self) -> Reply:
        return FromTitle("arcade")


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
    """Each opens with the coach, without a clock."""

    def card(number: int, puzzle: Puzzle) -> Node:
        def look() -> Reply:
            return Push(PuzzleScreen(context, first=puzzle))

        cube = small_cube(Picture(puzzle.board, int(puzzle.board.turn), lit=False))
        button = Choice(Action(f"missed{number}", wording.win_in(puzzle.win_in), look))
        return Column(Well(cube).padded(4, 4).grow(), button, gap=4)

    return Row(*(card(number, puzzle) for number, puzzle in enumerate(puzzles)), gap=6).grow()
