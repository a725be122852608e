"""Bringing the window from one frame to the next by painting only where they differ."""

from collections.abc import Hashable, Sequence

from pygame import Rect

from game.ui.kit.frame import Frame, Stroke
from game.ui.paint.canvas import Canvas

_MANY = 60  # changed strokes, from which one pass over everything is quicker


class Painter:
    def __init__(self) -> None:
        self._shown: set[Stroke] = set()
        self._setting: Hashable = None

    def forget(self) -> None:
        """The window has lost its pixels."""
        self._setting = None

    def paint(self, frame: Frame, setting: Hashable) -> bool:
        """Returns whether anything changed. Another `setting` redraws everything."""
        canvas, strokes = frame.canvas, set(frame.strokes)
        changed = strokes ^ self._shown
        is_new = setting != self._setting
        self._shown, self._setting = strokes, setting
        if is_new or len(changed) > _MANY:
            paint_all(frame)
        elif changed:
            areas = [Rect(stroke.area) for stroke in frame.strokes]
            for region in _regions(changed, frame.strokes):
                for index in region.collidelistall(areas):
                    _paint(canvas, frame.strokes[index], region)
            canvas.surface.set_clip(None)
        return is_new or bool(changed)


def paint_all(frame: Frame) -> None:
    for stroke in frame.strokes:
        _paint(frame.canvas, stroke, frame.canvas.stage)
    frame.canvas.surface.set_clip(None)


def _paint(canvas: Canvas, stroke: Stroke, region: Rect) -> None:
    area = region.clip(stroke.area)
    corner, opposite = canvas.point(area.topleft), canvas.point(area.bottomright)
    canvas.surface.set_clip((*corner, opposite[0] - corner[0], opposite[1] - corner[1]))
    stroke.paint(canvas, Rect(stroke.rect), *stroke.args)


def _regions(changed: set[Stroke], strokes: Sequence[Stroke]) -> list[Rect]:
    """Rectangles that cover the changes, overlap nowhere, and cut no `whole` stroke."""
    uncut = [Rect(stroke.area) for stroke in strokes if stroke.whole]
    regions: list[Rect] = []
    for area in {stroke.area for stroke in changed}:
        region, before = Rect(area), None
        while region != before:
            before = region
            region = region.unionall(region.collideobjectsall([*uncut, *regions]))
        regions = [other for other in regions if not region.contains(other)] + [region]
    return regions
