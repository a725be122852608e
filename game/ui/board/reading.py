"""The cube for a screen reader: a grid of pegs that say what they hold."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine import peg_name
from game.i18n import _
from game.ui.board import threat_map
from game.ui.board.picture import Picture, View
from game.ui.kit import Reply
from game.ui.platform.reader import Part, Role


def last_ball(picture: Picture, names: list[str]) -> str:
    if (cell := picture.last) is None:
        return ""
    return _("Ball {number}: {name}, {peg}, layer {layer}.").format(
        number=picture.board.ball_count,
        name=names[picture.seat_at(cell)],
        peg=peg_name(cell % 16),
        layer=cell // 16 + 1,
    )


def peg_in_words(picture: Picture, peg: int, names: list[str]) -> str:
    """Its balls from the bottom up, and then whatever is marked on it."""
    if not (picture.lit or picture.board.occupied):  # the game is paused, or under a dialog
        return f"{peg_name(peg)}: " + _("hidden")
    cells = range(peg, 64, 16)
    words = [names[picture.seat_at(cell)] for cell in cells if picture.board.occupied >> cell & 1]
    words = [*words, _("full")] if len(words) == 4 else words or [_("empty")]
    signs = [(mark.cell, mark.sign) for mark in picture.marks if mark.sign]
    signs += [(tag.cell, tag.text) for tag in picture.tags]
    for cell, seats in threat_map.seats_by_cell(picture).items():
        signs += [(cell, _("threat of {name}").format(name=names[seat])) for seat in seats]
    signs += [(cell, _("winning line")) for cell in picture.shining]
    signs += [(picture.hinted, _("Hint"))] if picture.hinted is not None else []
    on_layer = _("{sign} on layer {layer}")
    words += [on_layer.format(sign=it, layer=at // 16 + 1) for at, it in signs if at in cells]
    return f"{peg_name(peg)}: {', '.join(words)}"


def grid_of_pegs(
    picture: Picture,
    view: View,
    rect: Rect,
    names: list[str],
    *,
    current: int | None,
    go_to: Callable[[int], None],
    picks: dict[int, Callable[[], Reply]],
) -> Part:
    """The far row comes first, as on the screen. `picks` has what pressing a peg does."""
    grid = Part(Role.GRID, _("The cube"), rect)
    for row in reversed(range(4)):
        grid.children.append(line := Part(Role.ROW, "", rect, str(row)))
        for peg in range(4 * row, 4 * row + 4):
            box = Rect(0, 0, 32, 32).move_to(center=view.point_of(48 + peg, rect))
            cell = Part(Role.CELL, peg_in_words(picture, peg, names), box, str(peg))
            cell.takes_focus, cell.focused = True, peg == current
            cell.select, cell.press = partial(go_to, peg), picks.get(peg)
            line.children.append(cell)
    return grid
