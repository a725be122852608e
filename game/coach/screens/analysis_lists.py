"""The analysis board's two lists: the worth of each peg, and the line that is being tried."""

from functools import partial

from game.coach import wording
from game.coach.rules.analysis import Worth
from game.coach.rules.workbench import Workbench
from game.engine import peg_name
from game.engine.variations import Path as Pegs
from game.engine.variations import Variations
from game.i18n import _
from game.ui.kit import Action, Choice, Cursor, Label, ListView, Node, ProgressBar, Row
from game.ui.paint.theme import AMBER, CORAL, MINT, MIST, QUIET, SKY, TEXT, Colour, Style
from game.ui.widgets.balls import ball

_COLOURS = {"win": MINT, "draw": SKY, "loss": CORAL, "unknown": MIST}
_MOST_ALTERNATIVES = 3  # in a row of the list


def colour_of(worth: Worth, bench: Workbench) -> Colour:
    is_best_guess = worth.result == "unknown" and worth in bench.moves[:1]
    return AMBER if is_best_guess else _COLOURS[worth.result]


def worth_list(bench: Workbench, cursor: Cursor) -> Node:
    moves = bench.moves

    def row(index: int) -> Node:
        worth = moves[index]
        label = Label(wording.worth(worth), Style(colour_of(worth, bench)))
        bar = Row(ProgressBar(worth.chance)).padded(0, 4).wide(90)
        peg = Label(peg_name(worth.peg)).wide(36)
        return Row(peg, label, bar if worth.result == "unknown" else None).padded(10)

    def play(index: int) -> None:
        bench.tree.play(moves[index].peg)

    return ListView("worths", cursor, len(moves), row, play, row_height=25)


def line_list(tree: Variations, starter: int, cursor: Cursor) -> Node:
    line = tree.line
    return ListView(
        "line",
        cursor,
        len(line),
        lambda index: _line_row(tree, starter, line[: index + 1]),
        lambda index: tree.go_to(line[: index + 1]),
        row_height=28,
        empty=_("Drop balls for both sides. Step back and try another move to start a variation."),
    )


def _line_row(tree: Variations, starter: int, path: Pegs) -> Node:
    """A move, and beside it the others that were tried instead."""
    before, number = path[:-1], tree.start.ball_count + len(path)
    others = [(*before, peg) for peg in tree.moves_at(before) if peg != path[-1]]
    actions = (Action(f"to{it}", peg_name(it[-1]), partial(tree.go_to, it)) for it in others)
    choices = [Choice(action, takes_focus=False).wide(46) for action in actions]
    name = peg_name(path[-1]) + tree.marks.get(path, "") + " …" * (path in tree.comments)
    name += " ◀" * (path == tree.path)
    return Row(
        Label(f"{number}.", QUIET, "right").wide(36),
        ball(starter ^ (number - 1) % 2, 16),
        Label(name, TEXT if len(path) <= len(tree.path) else QUIET),
        *choices[:_MOST_ALTERNATIVES],
        gap=4,
    ).padded(4, 1)
