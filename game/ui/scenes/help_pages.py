"""What the help says."""

from game import __version__
from game.ai.search import core_name
from game.engine import LINES, Board, Line, LineKind
from game.engine.score import LINE_BONUS
from game.i18n import _, language
from game.resources import asset
from game.storage.folder import DataFolder
from game.ui.board.layout import MAIN
from game.ui.board.picture import Picture
from game.ui.board.view import draw_board
from game.ui.canvas import Canvas, Point
from game.ui.theme import QUIET, TEXT
from game.ui.widgets.page import Block, Entry, Figure, Heading
from game.wording import games as wording


def controls(*, pad_first: bool) -> list[Block]:
    at_a_desk: list[Block] = [
        Heading(_("Mouse")),
        Entry(
            _("Point at a peg"),
            _("A ghost ball shows where yours will land. Any of the four grids works."),
        ),
        Entry(_("Click"), _("Drop a ball.")),
        Entry(
            _("Hold the right button"),
            _("Line lens: the lines through a cell that are still open."),
        ),
        "",
        Heading(_("Keyboard")),
        Entry(_("[◀][▲][▼][▶] then [Enter]"), _("Choose a peg and drop a ball. Space drops too.")),
        Entry("[b][3]", _("Drop a ball by typing the name of its peg.")),
        Entry(_("Hold [Shift]"), _("Line lens: the lines through a cell that are still open.")),
        Entry("[N][P]", _("New game; play again.")),
        Entry("[U][H]", _("Undo; hint. Both count as help.")),
        Entry("[R][W][O]", _("Review; why did I lose; options.")),
        Entry(_("[F10] or [Alt] and a letter"), _("The menus.")),
        Entry("[F1][F11][Esc]", _("Help; full screen; back.")),
    ]
    pad: list[Block] = [
        Heading(_("Pad")),
        Entry(_("Stick or cross, [A][B]"), _("Steer; drop or confirm; back.")),
        Entry("[X][Y]", _("Undo; hint. Both count as help.")),
        Entry(
            _("Hold a shoulder button"),
            _("Line lens: the lines through a cell that are still open."),
        ),
        Entry("[Start][Select]", _("The menus; help.")),
    ]
    return [*pad, "", *at_a_desk] if pad_first else [*at_a_desk, "", *pad]


def rules() -> list[Block]:
    return [
        wording.rules(),
        "",
        Heading(_("The 76 lines")),
        Figure(11, _draw_line_kinds),
        Heading(_("The score")),
        Entry(_("Opponent"), _("10000 for each rung; nothing against a human or with help.")),
        Entry(_("Balls left"), _("200 for each ball that you did not need.")),
        Entry(_("Line"), _("The bonus shown under its picture.")),
        Entry(_("Moved second"), "500"),
        Entry(_("Tempo"), _("20000 / (10 + your seconds per move)")),
        "",
        _(
            "Undo, hints and warnings count as help; the line lens does not. "
            "Play again goes on with a series, and the loser begins."
        ),
    ]


def about(folder: DataFolder) -> list[Block]:
    core = core_name()
    return [
        Heading(f"Fourfall {__version__}"),
        _(
            "Four in a row, in three dimensions. It revives a university game of 1995 "
            "and the high-score lists of the home-computer years."
        ),
        "",
        _("Free software under the MIT licence. Font, pictures and sounds are its own."),
        "",
        Heading(_("Search engine")),
        _("The compiled search core is loaded ({kind}).").format(kind=core)
        if core
        else _("The compiled search core is not loaded. Rung 10 is weaker and scores as rung 9."),
        "",
        Heading(_("Your scores and games are in")),
        str(folder.path),
    ]


def licences() -> list[Block]:
    return list(asset("licences.txt").read_text(encoding="utf-8").expandtabs().splitlines())


def _draw_line_kinds(canvas: Canvas, at: Point) -> None:
    box = (at[0] - 10, at[1] - 10, 1170, 290)
    canvas.layer(("line kinds", language()), box, lambda layer: _paint_line_kinds(layer, at))


def _paint_line_kinds(canvas: Canvas, at: Point) -> None:
    # The later names are longer.
    for left, kind in zip((-10, 138, 286, 440, 604, 782, 972), LineKind, strict=True):
        lines = [line for line in LINES if line.kind is kind]
        x, y = at[0] + left, at[1]
        _draw_line(
            canvas, lines[min(5, len(lines) - 1) if len(lines) > 8 else 0], (x + 20, y + 214)
        )
        canvas.text(_(wording.LINE_NAMES[kind]), (x + 78, y + 230), TEXT, "centre", 176)
        bonus = f", +{LINE_BONUS[kind]}" if LINE_BONUS[kind] else ""
        canvas.text(f"{len(lines)}×{bonus}", (x + 78, y + 254), QUIET, "centre")


def _draw_line(canvas: Canvas, line: Line, corner: Point) -> None:
    # Four balls alone make an even count, at which the side that moved last is the second.
    picture = Picture(Board(0, line.mask), starter=1, lit=False)
    draw_board(canvas, MAIN.shrunk(*corner, 1 / 3), picture)
