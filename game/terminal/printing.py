"""A game as text."""

import textwrap

from game.engine import Side, cell_name, peg_name
from game.engine.geometry import cell_at, cells_of
from game.engine.match import Match
from game.engine.score import best_line
from game.i18n import _, columns, padded
from game.wording import games as wording

SYMBOLS = "XO"  # by seat

_GRID_WIDTH = 15


def legend(match: Match) -> str:
    return ", ".join(f"{SYMBOLS[n]} = {seat.name}" for n, seat in enumerate(match.setup.seats))


def board(match: Match) -> str:
    """The layers side by side. A ball can land on `_`; the last and winning ones are in [ ]."""
    lines = match.board.winning_lines
    marked = {match.last_cell, *(cell for line in lines for cell in line.cells)}
    playable = 0 if match.is_over else match.board.playable

    def sign(cell: int) -> str:
        sides = [side for side in Side if match.board.balls(side) >> cell & 1]
        char = SYMBOLS[match.seat_of(sides[0])] if sides else "._"[playable >> cell & 1]
        return f"[{char}]" if cell in marked else f" {char} "

    titles = (_("Layer {number}").format(number=layer + 1) for layer in range(4))
    rows = [[padded(title, _GRID_WIDTH - 1, "^") for title in titles]]
    for row in reversed(range(4)):
        rows.append(
            [
                f"{row + 1}" + "".join(sign(cell_at(c, row, layer)) for c in range(4))
                for layer in range(4)
            ]
        )
    rows.append(["  a  b  c  d"] * 4)
    drawn = ("  ".join(padded(part, _GRID_WIDTH) for part in row).rstrip() for row in rows)
    return "\n".join([*drawn, legend(match)])


def spoken_board(match: Match) -> str:
    """The position in words, for a screen reader."""
    lines = []
    for index, seat in enumerate(match.setup.seats):
        cells = map(cell_name, cells_of(match.board.balls(match.side_of(index))))
        lines.append(f"{seat.name}: {', '.join(cells) or _('none')}")
    return "\n".join(lines)


def move_list(match: Match) -> str:
    """Numbered by ball, as the coach counts."""
    balls = [f"{ball:2}. {peg_name(peg)}" for ball, peg in enumerate(match.moves, 1)]
    return "\n".join("  ".join(balls[n : n + 8]) for n in range(0, len(balls), 8))


def result(match: Match) -> str:
    line = best_line(match)
    return wording.outcome(match) + (f" {wording.line_name(line)}." if line else "")


def score(match: Match) -> str:
    parts = wording.score_parts(match)
    parts.append((_("Total"), sum(points for _label, points in parts)))
    width = max(24, *(columns(label) for label, _points in parts))
    return "\n".join(f"{padded(label, width)}{points:>7}" for label, points in parts)


def hint(match: Match, peg: int) -> str:
    return _("Hint: {peg}").format(peg=peg_name(peg)) + "\n" + wording.hint_reason(match.board, peg)


def rules() -> str:
    text = wording.rules()
    return textwrap.fill(text, 78 if columns(text) == len(text) else 39)
