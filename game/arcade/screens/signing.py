"""The end of a run: the name entry, and the list that it leads to."""

from game.arcade import wording
from game.arcade.rules.runs import TITLES, Contest, Rush
from game.arcade.rules.rush import missed
from game.arcade.saved import find_rush, list_rows
from game.arcade.screens.tower_map import pyramid
from game.coach.rules.puzzles import Puzzle
from game.coach.screens.puzzle import PuzzleScreen
from game.engine.names import clean_name
from game.highscore.lists import Entry
from game.i18n import _
from game.ui.board.cube import small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import (
    Action,
    BigButton,
    Choice,
    Column,
    Cursor,
    Fact,
    Heading,
    ListView,
    Node,
    Panel,
    Reply,
    Row,
    Well,
)
from game.ui.paint.theme import BOLD
from game.ui.platform.commands import Command
from game.ui.screen import FromTitle, Push, Replace, Screen
from game.ui.screens.game.name_entry import signing_page
from game.ui.widgets.gauges import figure, gauge
from game.ui.widgets.pages import page
from game.ui.widgets.score_rows import score_row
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
        self._speller = Speller(self, self._entry.name, self._sign)

    def handle(self, command: Command) -> Reply:
        return self._speller.handle(command)

    def back(self) -> Reply:
        return Replace(RunListScreen(self.context, self._contest, self._entry.id))

    def _sign(self) -> Reply:
        self.context.audio.play("signed")
        if clean_name(name := self._speller.typed.text):
            self.context.saves.scores.rename_entry(self._entry.id, name)
        return self.back()

    def view(self) -> Node:
        name = self._speller.typed.text or self._entry.name
        rows = [row._replace(name=name) if row.place == self._place else row for row in self._rows]
        title = _(TITLES[self._contest])
        return signing_page(self, self._speller, self._entry, self._place, title, rows)


class RunListScreen(Screen):
    """A whole list. Beside it stands the selected run, with the puzzles that a rush missed."""

    def __init__(self, context: Context, contest: Contest, new_id: str = "") -> None:
        super().__init__(context)
        saves, self._contest, self._new_id = context.saves, contest, new_id
        ids = [entry.id for entry in saves.scores.ranking(contest)]
        self._cursor = Cursor(ids.index(new_id) if new_id in ids else 0)
        self._rows = list_rows(
            saves, contest, max(context.settings.list_length, self._cursor.selected + 1)
        )
        shown = (find_rush(saves, run_id) for run_id in ids[: len(self._rows)])
        self._rushes = {it.id: (it, missed(it)) for it in shown if it}
        self.focus = "done" if new_id else "rows"

    def back(self) -> Reply:
        return FromTitle("arcade")

    def view(self) -> Node:
        rows, entry = self._rows, self._rows[self._cursor.selected].entry
        listed = ListView(
            "rows",
            self._cursor,
            len(rows),
            lambda index: score_row(rows[index], len(rows), self._new_id),
            lambda _index: None,
            row_height=26,
            stretch=True,
            follows_pointer=False,
        )
        done = BigButton(Action("done", _("To the arcade"), self.back)) if self._new_id else None
        return page(
            self,
            _(TITLES[self._contest]),
            Panel(_("The best runs"), listed).grow(3),
            Panel(entry.name if entry else _("(EMPTY)"), *self._details(entry), done).grow(2),
            note=games.date(entry.at) if entry else _("This place is free."),
        )

    def _details(self, entry: Entry | None) -> list[Node]:
        size = 76
        if self._contest is Contest.TOWER:
            cleared = entry.rung if entry else 0
            count = Fact(_("Floors cleared"), str(cleared), BOLD)
            return [Well(count), Well(pyramid(cleared, size).grow()).grow()]
        rush, puzzles = self._rushes.get(entry.id if entry else "", (Rush("", ""), []))
        solved = len(rush.answers) - len(puzzles)
        if not puzzles:
            return [gauge(_("Solved"), figure(str(solved), size=9))]
        count = Fact(_("Solved"), str(solved), BOLD)
        return [Well(count), Heading(_("Missed")), missed_puzzles(self.context, puzzles)]


def missed_puzzles(context: Context, puzzles: list[Puzzle]) -> Node:
    """Each opens with the coach, without a clock."""

    def card(number: int, puzzle: Puzzle) -> Node:
        def look() -> Reply:
            return Push(PuzzleScreen(context, first=puzzle))

        cube = small_cube(Picture(puzzle.board, int(puzzle.board.turn), lit=False))
        button = Choice(Action(f"missed{number}", wording.win_in(puzzle.win_in), look))
        return Column(Well(cube).padded(4, 4).grow(), button, gap=4)

    return Row(*(card(number, puzzle) for number, puzzle in enumerate(puzzles)), gap=6).grow()
