"""A laid-out screen as a tree for screen readers.

Controls, panels and paragraphs say what they are. All other words are found by painting each
stroke on a canvas that only listens, so a drawing needs no description of its own.
"""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache

import pygame
from pygame import Rect

from game.ui.kit.frame import Frame, Node
from game.ui.paint.canvas import Box, Canvas, Point
from game.ui.paint.font import unmarked
from game.ui.platform.reader import Part, Role

_SAYS_SOMETHING = re.compile(r"[\w★?!]")  # unlike arrows and rows of dots
_SENTENCE = re.compile(r"(?<=[^\d][.!?]) +|(?<=[a-d]\d[.!?]) +|(?<=[。！？])|\n")


class _Listener(Canvas):
    def __init__(self) -> None:
        super().__init__(pygame.Surface((1, 1), depth=32), scale=1)
        self.heard: dict[str, Point] = {}

    def put_line(self, text: str, letters: pygame.Surface, at: tuple[int, int]) -> None:
        if _SAYS_SOMETHING.search(text):
            self.heard[text] = ((at[1] + letters.height // 2) // 16, at[0])

    def layer(
        self, key: Hashable, box: Box, paint: Callable[[Canvas], None], *, opaque: bool = False
    ) -> None:
        """Layers hold scenery."""


@lru_cache(maxsize=1024)
def _words(paint: Callable[..., object], rect: tuple[int, ...], args: tuple[Hashable, ...]) -> str:
    paint(listener := _Listener(), Rect(rect), *args)
    return " ".join(sorted(listener.heard, key=listener.heard.__getitem__))


def outline(frame: Frame) -> list[Part]:
    """The parts of the frame's top screen, in the order in which they are drawn."""
    placed = [(index, 0, part) for index, part in frame.parts]
    leaves = [part for _index, part in frame.parts if part.role is not Role.GROUP]
    panels = [part for _index, part in frame.parts if part.role is Role.GROUP]
    titles = {(*part.rect.topleft, part.rect.w) for part in panels if part.name}
    nameless = [part for part in leaves if not part.name and part.role is Role.BUTTON]
    for index, stroke in enumerate(frame.strokes):
        rect = Rect(stroke.rect)
        owner = next((it for it in leaves if it.rect.inflate(8, 8).contains(rect)), None)
        if stroke.depth != frame.depth or (owner and not any(owner is it for it in nameless)):
            continue
        words = _words(stroke.paint, stroke.rect, stroke.args)
        if owner:
            owner.name += f" {words}"
        elif words and stroke.rect[:3] not in titles:
            placed.append((index, 1, Part(Role.TEXT, words, rect)))
    return _nested([part for *_order, part in sorted(placed, key=lambda it: it[:2])])


def _nested(parts: list[Part]) -> list[Part]:
    """A panel gets what lies in it, and a list or a field is called after the title above it."""
    tree: list[Part] = []
    around: list[Part] = []
    title = ""
    for part in parts:
        part.name = " ".join(re.sub("[◀▶▲▼]", "", unmarked(part.name)).split())
        while around and not around[-1].rect.collidepoint(part.rect.center):
            around.pop()
        if part.role in (Role.GROUP, Role.HEADING):
            title = part.name or title
        elif part.role in (Role.LIST, Role.FIELD):
            part.name = part.name or title
        # A list has described its rows itself.
        if (part.name or part.role not in (Role.GROUP, Role.TEXT)) and not (
            around and around[-1].role is Role.LIST
        ):
            (around[-1].children if around else tree).append(part)
            around += [part] * (part.role in (Role.GROUP, Role.LIST))
    return tree


def words_in(node: Node, canvas: Canvas, rect: Rect) -> str:
    """All that a node would show there, as one line."""
    frame, squeezed = Frame(canvas, described=True), set(canvas.squeezed)
    node.place(frame, rect)
    canvas.squeezed = squeezed
    parts = [part for top in outline(frame) for part in top.walk()]
    return ", ".join(part.name + " ✓" * part.checked for part in parts if part.name)


def news_in(screen: Part) -> list[str]:
    """The sentences that are to be read out when they appear."""
    texts = (part.name for part in screen.walk() if part.is_news)
    return [*dict.fromkeys(it.strip() for text in texts for it in _SENTENCE.split(text) if it)]
