"""The views that a player can choose, and the one that shows both others."""

from typing import NamedTuple

from pygame import Rect

from game.i18n import pgettext
from game.ui.board.grids.floors import draw_tight_labels
from game.ui.board.grids.view import Grids
from game.ui.board.picture import Picture, View
from game.ui.context import Context
from game.ui.paint.canvas import Canvas, Point

GRIDS, PEGS, BOTH = "grids", "pegs", "both"  # as the settings name them

_LABELS_FROM = 400  # the width from which a view has room for labels
_FEW_MARKS = 6  # more would cover small pegs, and are left to the grids


def labels() -> dict[str, str]:
    return {
        GRIDS: pgettext("view of the cube", "Grids"),
        PEGS: pgettext("view of the cube", "3D"),
        BOTH: pgettext("view of the cube", "Both"),
    }


def chosen(context: Context) -> str:
    return context.settings.view if context.settings.view in (PEGS, BOTH) else GRIDS


def show_next(context: Context) -> None:
    context.change(view={GRIDS: PEGS, PEGS: BOTH, BOTH: GRIDS}[chosen(context)])


def view_of(context: Context, *, is_moving: bool) -> View:
    if chosen(context) == GRIDS:
        return Grids()
    from game.ui.board.pegs.view import Pegs  # the title screen does not need it

    pegs = Pegs(*context.angles, is_moving)
    return pegs if chosen(context) == PEGS else Both(pegs)


class Both(NamedTuple):
    """The grids beside the pegs, or in a tall window below them."""

    pegs: View

    def panes(self, rect: Rect) -> tuple[tuple[Grids, Rect], tuple[View, Rect]]:
        if rect.h > 1.8 * rect.w:
            pegs = rect.move_to(height=rect.h * 2 // 5)
            grids = rect.move_to(height=rect.h - pegs.h, top=pegs.bottom)
        else:
            grids = rect.move_to(width=rect.w * 0.39)
            pegs = rect.move_to(width=rect.w - grids.w, left=grids.right)
        return (Grids(labelled=grids.w >= _LABELS_FROM), grids), (self.pegs, pegs)

    def _pane_at(self, at: Point, rect: Rect) -> tuple[View, Rect]:
        grids, pegs = self.panes(rect)
        return pegs if pegs[1].collidepoint(at) else grids

    def draw(self, canvas: Canvas, rect: Rect, picture: Picture) -> None:
        (grids, grids_pane), (pegs, pegs_pane) = self.panes(rect)
        if not grids.labelled:
            draw_tight_labels(canvas, grids.layout(grids_pane))
        grids.draw(canvas, grids_pane, picture)
        is_crowded = pegs_pane.w < _LABELS_FROM and len(picture.marks) > _FEW_MARKS
        pegs.draw(canvas, pegs_pane, picture._replace(marks=()) if is_crowded else picture)

    def cell_at(self, at: Point, rect: Rect, picture: Picture) -> int | None:
        view, pane = self._pane_at(at, rect)
        return view.cell_at(at, pane, picture)

    def point_of(self, cell: int, rect: Rect) -> Point:
        grids, pane = self.panes(rect)[0]
        return grids.point_of(cell, pane)

    def turns_at(self, at: Point, rect: Rect) -> bool:
        view, pane = self._pane_at(at, rect)
        return view.turns_at(at, pane)

    def on_board(self, right: int, down: int) -> tuple[int, int]:
        return self.pegs.on_board(right, down)
