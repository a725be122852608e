"""Nodes that share their rectangle out among others. A child that is None is left out."""

from collections.abc import Sequence

from pygame import Rect

from game.ui.kit.frame import Frame, Node
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import NAVY, Colour
from game.ui.platform.reader import Role

GAP = 8
_LINE_GAP = 4  # between the lines of a row that has wrapped
_ENDLESS = 100_000  # a width at which nothing wraps

Child = Node | None


def _share(room: int, needs: list[int], weights: list[int]) -> list[int]:
    """What each needs, and what is left by weight. With too little room, all give way alike."""
    left, total = room - sum(needs), sum(weights)
    if left < 0:
        weights, total = needs, sum(needs)
    shares = []
    for need, weight in zip(needs, weights, strict=True):
        extra = weight and left * weight // total
        shares.append(need + extra)
        left, total = left - extra, total - weight
    return shares


def height_of(node: Node, canvas: Canvas, width: int) -> int:
    """With large text, even a node of a fixed height gets more if something in it has wrapped."""
    if not canvas.reflows:
        return node.height or node.needed_height(canvas, width)
    heights = vars(node).setdefault("_height_by_width", {})  # or deep layouts would take too long
    if (key := (width, canvas.scale, canvas.look)) not in heights:
        needed = node.needed_height(canvas, width)
        is_fixed = (
            node.height and not node.weight and needed <= node.needed_height(canvas, _ENDLESS)
        )
        heights[key] = node.height if is_fixed else max(node.height, needed)
    return int(heights[key])


def _least_width(node: Node, canvas: Canvas) -> int:
    return max(node.width, node.least_width(canvas))


class Space(Node):
    """Takes up what is left."""

    weight = 1


class Box(Node):
    padding = (0, 0, 0)  # at the sides, above, below

    def __init__(self, *children: Child, gap: int = GAP) -> None:
        self.children = list(filter(None, children))
        self.gap = gap

    def padded(self, sides: int, above: int = 0, below: int | None = None) -> "Box":
        self.padding = sides, above, above if below is None else below
        return self

    def least_width(self, canvas: Canvas) -> int:
        widest = max((_least_width(child, canvas) for child in self.children), default=0)
        return widest + 2 * self.padding[0]

    def _inside(self, rect: Rect) -> Rect:
        sides, above, below = self.padding
        return Rect(rect.x + sides, rect.y + above, rect.w - 2 * sides, rect.h - above - below)

    @property
    def _gaps(self) -> int:
        return self.gap * (len(self.children) - 1) if self.children else 0


class Column(Box):
    def needed_height(self, canvas: Canvas, width: int) -> int:
        sides, above, below = self.padding
        heights = (height_of(child, canvas, width - 2 * sides) for child in self.children)
        return sum(heights) + self._gaps + above + below

    def place(self, frame: Frame, rect: Rect) -> None:
        x, y, width, height = self._inside(rect)
        canvas, children, room = frame.canvas, self.children, height - self._gaps
        needs = [c.height if c.weight else height_of(c, canvas, width) for c in children]
        if canvas.reflows:  # where the page scrolls, those that grow get what they need too
            wanted = [height_of(child, canvas, width) for child in children]
            needs = wanted if sum(wanted) <= room else needs
        if sum(needs) > room:
            canvas.note_squeezed(f"a column at {rect}, by {sum(needs) - room}")
        heights = _share(room, needs, [child.weight for child in children])
        for child, height in zip(children, heights, strict=True):
            child.place(frame, Rect(x, y, width, height))
            y += height + self.gap


class Row(Box):
    """Its children side by side. With large text, those that find no room go to further lines."""

    def least_width(self, canvas: Canvas) -> int:
        widths = (_least_width(child, canvas) for child in self.children)
        return sum(widths) + self._gaps + 2 * self.padding[0]

    def _lines(self, canvas: Canvas, width: int) -> list[list[tuple[Node, int]]]:
        """The children of each line, with their widths."""
        room, used = width - 2 * self.padding[0], 0
        if not canvas.reflows:
            widths = self._widths(canvas, self.children, room)
            return [list(zip(self.children, widths, strict=True))]
        lines: list[list[Node]] = [[]]
        for child in self.children:
            least = _least_width(child, canvas)
            if least and lines[-1] and used + least > room:
                lines.append([])
                used = 0
            lines[-1].append(child)
            used += least + self.gap
        return [list(zip(it, self._widths(canvas, it, room), strict=True)) for it in lines]

    def _widths(self, canvas: Canvas, line: list[Node], room: int) -> list[int]:
        if len(line) == 1 < len(self.children):  # alone on its line, it leaves no hole beside it
            return [room]
        room -= self.gap * (len(line) - 1)
        needs = [child.width or child.needed_width(canvas) for child in line]
        weights = [
            0 if need else child.weight or 1 for need, child in zip(needs, line, strict=True)
        ]
        widths = _share(room, needs, weights)
        if canvas.reflows:
            least = [_least_width(child, canvas) for child in line]
            if any(map(int.__lt__, widths, least)):
                return _share(room, least, weights)
        return widths

    def _heights(self, canvas: Canvas, lines: list[list[tuple[Node, int]]]) -> list[int]:
        least = self.height - sum(self.padding[1:]) if len(lines) > 1 else 0
        return [max([least, *(height_of(it, canvas, w) for it, w in line)]) for line in lines]

    def needed_height(self, canvas: Canvas, width: int) -> int:
        heights = self._heights(canvas, self._lines(canvas, width))
        return sum(heights) + _LINE_GAP * (len(heights) - 1) + sum(self.padding[1:])

    def place(self, frame: Frame, rect: Rect) -> None:
        (left, y, _width, height), lines = self._inside(rect), self._lines(frame.canvas, rect.w)
        heights = [height]
        if len(lines) > 1:
            room = height - _LINE_GAP * (len(lines) - 1)
            heights = _share(room, self._heights(frame.canvas, lines), [1] * len(lines))
        for line, height in zip(lines, heights, strict=True):
            x = left
            for child, width in line:
                child.place(frame, Rect(x, y, width, height))
                x += width + self.gap
            y += height + _LINE_GAP


class Grid(Column):
    """Rows of equal cells, which share its height."""

    def __init__(self, cells: Sequence[Node], columns: int, gap: int = 4) -> None:
        padded = [*cells, *(Node() for _cell in range(-len(cells) % columns))]
        rows = (padded[start : start + columns] for start in range(0, len(padded), columns))
        super().__init__(*(Row(*row, gap=gap).grow() for row in rows), gap=gap)


class Stack(Box):
    """Its children on top of each other."""

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return max(height_of(child, canvas, width) for child in self.children)

    def place(self, frame: Frame, rect: Rect) -> None:
        for child in self.children:
            child.place(frame, rect)


class Centred(Node):
    """Its child in the middle, no larger than that asks to be."""

    def __init__(self, child: Node) -> None:
        self._child = child

    def least_width(self, canvas: Canvas) -> int:
        return self._child.least_width(canvas)

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return height_of(self._child, canvas, min(self._child.width or width, width))

    def place(self, frame: Frame, rect: Rect) -> None:
        child, canvas = self._child, frame.canvas
        width = min(child.width or child.needed_width(canvas) or rect.w, rect.w)
        height = min(height_of(child, canvas, width) or rect.h, rect.h)
        child.place(frame, Rect(0, 0, width, height).move_to(center=rect.center))


class Panel(Column):
    """A raised frame with a title."""

    def __init__(self, title: str, *children: Child, gap: int = GAP) -> None:
        super().__init__(*children, gap=gap)
        self._title = title
        self.padding = (16, 48 if title else 14, 15)

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.describe(Role.GROUP, self._title, rect)
        frame.draw(rect, frames.panel_rim, bleed=4)
        frame.draw(rect.inflate(-12, -12), frames.panel_floor, opaque=True)
        if self._title:
            frame.draw(rect.move_to(height=40), frames.panel_title, self._title)
        super().place(frame, rect)


class Well(Column):
    """A sunken area for text and pictures."""

    padding = (14, 8, 8)

    def __init__(self, *children: Child, gap: int = 0, floor: Colour = NAVY) -> None:
        super().__init__(*children, gap=gap)
        self._floor = floor

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.draw(rect, frames.well, self._floor, opaque=True)
        super().place(frame, rect)


class Bar(Row):
    """A strip across the window."""

    height = 26
    padding = (18, 0, 0)

    def place(self, frame: Frame, rect: Rect) -> None:
        frame.draw(rect, frames.bar, bleed=2)
        super().place(frame, rect)
