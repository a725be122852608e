"""What the help says."""

from pygame import Rect

from game import __version__
from game.ai.search import core_name
from game.engine import LINES, Board, LineKind
from game.engine.score import LINE_BONUS
from game.i18n import _
from game.resources import asset
from game.ui.board.cube import small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import Column, Frame, Grid, KeyLine, Label, Node, Paragraph, Row
from game.ui.kit.lists import PAGE_ROW
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, BOLD, QUIET, TEXT
from game.wording import games as wording


def _text(text: str = "") -> Node:
    return Paragraph(text, leading=PAGE_ROW)


def _heading(text: str) -> Node:
    return Label(text.upper(), BOLD.tinted(AMBER))


def _entry(term: str, meaning: str) -> Node:
    """A term and its meaning. What stands in [brackets] in the term is drawn as a key."""
    row = Row(Column(KeyLine(term, QUIET).high(PAGE_ROW)).wide(360), _text(meaning))
    return Column(row)  # If the row wraps, the spare room goes below it and not into it.


def controls(context: Context) -> list[Node]:
    lens = _("Line lens: the lines through a cell that are still open.")
    ghost = _("A ghost ball shows where yours will land. Any of the four grids works.")
    at_a_desk = [
        _heading(_("Mouse")),
        _entry(_("Point at a peg"), ghost),
        _entry(_("Click"), _("Drop a ball.")),
        _entry(_("Hold the right button"), lens),
        _entry(_("Drag the 3D view"), _("Turn the cube.")),
        _text(),
        _heading(_("Keyboard")),
        _entry(_("[◀][▲][▼][▶] then [Enter]"), _("Choose a peg and drop a ball. Space drops too.")),
        _entry("[b][3]", _("Drop a ball by typing the name of its peg.")),
        _entry(_("Hold [Shift]"), lens),
        _entry("[V][T]", _("Grids, 3D or both; threat map, which counts as help.")),
        _entry(_("[Ctrl] and arrows"), _("Turn the cube.")),
        _entry("[N][P]", _("New game; play again.")),
        _entry("[U][H]", _("Undo; hint. Both count as help.")),
        _entry(_("[Ctrl+Z][Ctrl+Y]"), _("Undo; redo.")),
        _entry("[R][W][O]", _("Review; why did I lose; options.")),
        _entry(_("[F10] or [Alt] and a letter"), _("The menus.")),
        _entry(_("[Ctrl][+][-]"), _("Larger or smaller text.")),
        _entry(_("[PgUp][PgDn]"), _("With large text: scroll.")),
        _entry("[F1][F11][Esc]", _("Help; full screen; back.")),
    ]
    pad = [
        _heading(_("Pad")),
        _entry(_("Stick or cross, [A][B]"), _("Steer; drop or confirm; back.")),
        _entry("[X][Y]", _("Undo; hint. Both count as help.")),
        _entry(_("Hold a shoulder button"), lens),
        _entry(_("Press the left stick"), _("Go from the cube to the buttons, and on.")),
        _entry(_("Right stick"), _("Turn the cube; press it for grids, 3D or both.")),
        _entry(_("Right stick, up or down"), _("With large text: scroll.")),
        _entry("[Start][Select]", _("The menus; help.")),
    ]
    return [*pad, _text(), *at_a_desk] if context.on_pad else [*at_a_desk, _text(), *pad]


def rules(_context: Context) -> list[Node]:
    return [
        _text(wording.rules()),
        _text(),
        _heading(_("The 76 lines")),
        _LineKinds(),
        _heading(_("The score")),
        _entry(_("Opponent"), _("10000 for each rung; nothing against a human or with help.")),
        _entry(_("Balls left"), _("200 for each ball that you did not need.")),
        _entry(_("Line"), _("The bonus shown under its picture.")),
        _entry(_("Moved second"), "500"),
        _entry(_("Tempo"), _("20000 / (10 + your seconds per move)")),
        _text(),
        _text(
            _(
                "Undo, hints and the threat map count as help; the line lens does not. "
                "Play again goes on with a series, and the loser begins."
            )
        ),
    ]


def about(context: Context) -> list[Node]:
    core = _("The compiled search core is loaded ({kind}).").format(kind=core_name())
    story = _(
        "Four in a row, in three dimensions. It revives a university game of 1995 "
        "and the high-score lists of the home-computer years."
    )
    licence = _("Free software under the MIT licence. Font, pictures and sounds are its own.")
    return [
        _heading(f"Fourfall {__version__}"),
        _text(f"{story}\n\n{licence}\n"),
        _heading(_("The search")),
        _text(f"{core}\n"),
        _heading(_("Your scores and games are in")),
        _text(str(context.saves.folder.path)),
    ]


def licences(_context: Context) -> list[Node]:
    lines = asset("licences.txt").read_text(encoding="utf-8").expandtabs().splitlines()
    return list(map(_text, lines))


class _LineKinds(Node):
    """A picture of each: in one row, or in a tall window in two."""

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return PAGE_ROW * (24 if canvas.is_tall else 11)

    def place(self, frame: Frame, rect: Rect) -> None:
        Grid(list(map(_line_kind, LineKind)), 4 if frame.canvas.is_tall else 7).place(frame, rect)


def _line_kind(kind: LineKind) -> Node:
    lines = [line for line in LINES if line.kind is kind]
    line = lines[5 if len(lines) > 8 else 0]
    # Four balls alone make an even count, at which the side that moved last is the second.
    cube = small_cube(Picture(Board(0, line.mask), starter=1, lit=False))
    bonus = f", +{LINE_BONUS[kind]}" if LINE_BONUS[kind] else ""
    name = Paragraph(_(wording.LINE_NAMES[kind]), TEXT, "centre", 20).high(40)
    count = Label(f"{len(lines)}×{bonus}", QUIET, "centre")
    return Column(cube, count, name, gap=0).padded(0, 4, 8)
