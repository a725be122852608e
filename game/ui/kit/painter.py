"""Bringing the window from one frame to the next by painting only where they differ."""

from collections.abc import Hashable, Iterable

from pygame import Rect

from game.ui.kit.frame import Frame, Stroke
from game.ui.paint.canvas import Canvas

_MANY = 60  # changed areas, from which one pass over everything is quicker
_SPARE = 4000  # square units that may be painted needlessly to make one region of two


class Painter:
    def __init__(self) -> None:
        self._shown: list[Stroke] = []
        self._setting: Hashable = None

    def paint(self, frame: Frame, setting: Hashable) -> bool:
        """Returns whether anything changed. Another `setting` redraws everything."""
        is_new, shown = setting != self._setting, self._shown
        self._shown, self._setting = frame.strokes, setting
        if not is_new and frame.strokes == shown:
            return False
        changed = {it.area for it in set(frame.strokes).symmetric_difference(shown)}
        # With nothing in `changed`, the same strokes have come in another order.
        if is_new or not 0 < len(changed) <= _MANY:
            paint_all(frame)
        else:
            _paint_regions(frame, _regions(changed))
        return True


def paint_all(frame: Frame) -> None:
    for stroke in frame.strokes:
        _paint(frame.canvas, stroke, frame.canvas.stage)
    frame.canvas.surface.set_clip(None)


def _regions(changed: Iterable[tuple[int, ...]]) -> list[Rect]:
    """A few rectangles that cover the changes, and little else. Largest first; some overlap."""
    regions: list[Rect] = []
    for area in sorted(map(Rect, sorted(changed)), key=_size, reverse=True):
        for region in area.inflate(2, 2).collideobjectsall(regions):
            if _size(region.union(area)) <= _size(region) + _size(area) + _SPARE:
                region.union_ip(area)
                break
        else:
            regions.append(area)
    return regions


def _size(rect: Rect) -> int:
    return rect.w * rect.h


def _paint_regions(frame: Frame, regions: list[Rect]) -> None:
    canvas, areas = frame.canvas, [Rect(stroke.area) for stroke in frame.strokes]
    while regions:
        region = regions.pop()
        visible: list[Stroke] = []
        for index in region.collidelistall(areas):
            if frame.strokes[index].opaque and areas[index].contains(region):
                visible.clear()
            visible.append(frame.strokes[index])
        for stroke in visible:
            if not stroke.whole or region.contains(stroke.area):
                _paint(canvas, stroke, region)
            elif not any(later.contains(region.clip(stroke.area)) for later in regions):
                _paint_part(canvas, stroke, region)
    canvas.surface.set_clip(None)


def _paint(canvas: Canvas, stroke: Stroke, region: Rect) -> None:
    canvas.surface.set_clip(canvas.tile(region.clip(stroke.area)))
    stroke.paint(canvas, Rect(stroke.rect), *stroke.args)


def _paint_part(canvas: Canvas, stroke: Stroke, region: Rect) -> None:
    """For what must not be clipped: paint all of it, and put back what is outside the region."""
    surface = canvas.surface
    area = canvas.tile(Rect(stroke.area)).clip(surface.get_rect())
    if not (wanted := canvas.tile(region).clip(area)):
        return  # They meet only outside the window.
    kept = surface.subsurface(area).copy()
    _paint(canvas, stroke, canvas.stage)
    kept.blit(surface, wanted.move(-area.x, -area.y), wanted)
    surface.set_clip(None)
    surface.blit(kept, area)
