"""The analysis board's left panel: the engine's values, the opening explorer, or only notes."""

from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache, partial

from game.coach import wording
from game.coach.reports import own_games
from game.coach.rules.openings import Branch, branches_at, opening_on
from game.coach.rules.workbench import Workbench
from game.coach.screens import panels
from game.coach.screens.analysis_lists import worth_list
from game.coach.screens.text_prompt import TextPrompt
from game.engine import Side, format_moves, peg_name
from game.engine.variations import MARKS, Variations
from game.i18n import N_, _
from game.ui.context import Context
from game.ui.kit import Action, Choice, Cursor, Grid, Label, ListView, Node, Reply, Row, Well
from game.ui.paint.theme import AMBER, HEADING, QUIET, TEXT, Style
from game.ui.platform.commands import Key
from game.ui.screen import Push
from game.ui.widgets.board_page import buttons

_MARK_NAMES = {
    "!": N_("Good move"),
    "?": N_("A mistake"),
    "!!": N_("Brilliant move"),
    "??": N_("Blunder"),
    "!?": N_("Interesting move"),
    "?!": N_("Dubious move"),
}


class Tab(Enum):
    ENGINE = N_("Engine")
    OPENINGS = N_("Book")
    NOTES = N_("Notes")


class Tabs:
    """The engine runs only while its tab shows."""

    def __init__(self, context: Context, shown: Tab, on_turn: Callable[[], None]) -> None:
        self._context, self.shown, self._on_turn = context, shown, on_turn
        self.side = Side.FIRST  # of the player, in the games that the explorer counts
        self._cursors = {tab: Cursor() for tab in Tab}
        games = cache(partial(own_games, context.saves))  # read when the book is first opened
        self.branches = lru_cache(8)(lambda board, side: branches_at(board, games(), side))

    def show(self, tab: Tab) -> None:
        self.shown = tab
        self._on_turn()

    def turn_action(self) -> Action:
        following = [*Tab, *Tab][list(Tab).index(self.shown) + 1]
        return Action("tab", _("Engine, book or notes"), partial(self.show, following), "Q")

    def parts(self, bench: Workbench) -> list[Node | None]:
        actions = (
            (tab, Action(tab.name.lower(), _(tab.value), partial(self.show, tab))) for tab in Tab
        )
        row = Row(*(Choice(it, chosen=tab is self.shown) for tab, it in actions), gap=3).high(36)
        if self.shown is Tab.ENGINE:
            return [row, *self._engine(bench)]
        return [row, *(self._book if self.shown is Tab.OPENINGS else self._notes)(bench.tree)]

    def _engine(self, bench: Workbench) -> list[Node | None]:
        line = bench.moves[0].line if bench.moves else ()
        title = _("Best line, so far") if bench.is_searching else _("Best line")
        best = Well(Label(title, QUIET), Label(format_moves(line[:8]) + " …" * (len(line) > 8)))
        rows = worth_list(bench, self._cursors[Tab.ENGINE])
        return [rows, best, buttons([best_line_action(bench)])]

    def _book(self, tree: Variations) -> list[Node | None]:
        branches = self.branches(tree.board, self.side)
        rows = ListView(
            "branches",
            self._cursors[Tab.OPENINGS],
            len(branches),
            lambda index: _branch_row(branches[index]),
            lambda index: tree.play(branches[index].pegs[0]),
            row_height=28,
            empty=_("Neither the book nor your games go on from here."),
        )
        headings = _("Move"), _("Book"), _("Results")
        head = _columns(*(Label(it.upper(), HEADING) for it in headings))
        named = None
        if opening := _opening_on(tree.board):
            named = Well(Label(_(opening.name), Style(AMBER)), panels.words(_(opening.idea)))
        label = _("Yours as second") if self.side else _("Yours as first")
        swap = Action("side", label, partial(setattr, self, "side", self.side.other), pad=Key.HELP)
        return [head, rows, named, buttons([swap])]

    def _notes(self, tree: Variations) -> list[Node | None]:
        path, comment = tree.path, tree.comments.get(tree.path)
        said = panels.words(
            comment or _("The engine is hidden. Think for yourself, and note it."),
            TEXT if comment else QUIET,
        )

        def choice(mark: str) -> Node:
            is_set = tree.marks.get(path) == mark
            toggle = partial(tree.set_mark, path, "" if is_set else mark)
            return Choice(
                Action(f"mark{mark}", mark, toggle, enabled=bool(path), name=_(_MARK_NAMES[mark])),
                chosen=is_set,
            )

        marks = Grid(list(map(choice, MARKS)), 3).high(80)
        return [panels.speech(said), marks, buttons([self.comment_action(tree)])]

    def comment_action(self, tree: Variations) -> Action:
        def ask() -> Reply:
            text, keep = tree.comments.get(tree.path, ""), partial(tree.set_comment, tree.path)
            return Push(TextPrompt(self._context, _("Comment"), text, keep))

        return Action("comment", _("Write a comment"), ask, "K")


_opening_on = lru_cache(maxsize=8)(opening_on)  # the panel asks on every frame


def mark_action(tree: Variations) -> Action:
    """Gives the last move the next mark. A pad has no other way to the marks."""
    marks = "", *MARKS, ""
    mark = partial(tree.set_mark, tree.path, marks[marks.index(tree.marks.get(tree.path, "")) + 1])
    return Action("mark", _("Mark the move"), mark, enabled=bool(tree.path))


def best_line_action(bench: Workbench) -> Action:
    label = _("Pause") if bench.is_playing else _("Play the best line")
    is_enabled = bench.is_playing or bool(bench.moves)
    return Action("best", label, bench.toggle_best_line, "S", None, is_enabled)


def _branch_row(branch: Branch) -> Node:
    style = Style(AMBER) if branch.is_played_by_book else TEXT
    return _columns(
        Label(peg_name(branch.pegs[0]) + f" ×{len(branch.pegs)}" * (len(branch.pegs) > 1), style),
        Label("" if branch.chance is None else f"{branch.chance:.0%}", style),
        Label(wording.results(branch.scores) if branch.scores else ""),
    )


def _columns(move: Node, book: Node, own: Node) -> Node:
    return Row(move.wide(72), book.wide(70), own, gap=4).padded(8)
