"""Finds the text on a screen that is cut off, squeezed, or runs into other text."""

from itertools import combinations
from typing import NamedTuple

import pygame
from pygame import Rect

from game.ui.kit import Frame
from game.ui.paint.canvas import Canvas
from game.ui.paint.font import unmarked


class Line(NamedTuple):
    """One line of text as it was drawn."""

    text: str
    letters: pygame.Surface
    place: Rect  # of that surface, in pixels
    stroke: int  # its index in the frame

    @property
    def ink(self) -> Rect:
        return self.letters.get_bounding_rect(128).move(self.place.topleft)


class _Proof(Canvas):
    """Draws nothing but notes each line."""

    lines: list[Line]
    stroke = 0

    def put_line(self, text: str, letters: pygame.Surface, at: tuple[int, int]) -> None:
        if any(map(str.isalnum, text)):
            self.lines.append(Line(unmarked(text), letters, Rect(at, letters.size), self.stroke))


def lines_of(frame: Frame) -> tuple[list[Line], set[str]]:
    """The top screen's lines, even if scrolled away, and the texts that were squeezed."""
    proof = _Proof(pygame.Surface((1, 1), depth=32), frame.canvas.scale, look=frame.canvas.look)
    proof.lines = []
    for proof.stroke, stroke in enumerate(frame.strokes):
        if stroke.depth == frame.depth:
            stroke.paint(proof, Rect(stroke.rect), *stroke.args)
    return proof.lines, proof.squeezed


def misfits(frame: Frame) -> set[str]:
    canvas, (lines, squeezed) = frame.canvas, lines_of(frame)
    found = {f"squeezed: {text}" for text in squeezed | canvas.squeezed}
    canvas.squeezed.clear()
    shown = []
    for line in lines:
        ink, area = line.ink, canvas.tile(Rect(frame.strokes[line.stroke].area))
        if area and (
            ink.left < max(0, area.left) - 1
            or ink.right > min(area.right, canvas.surface.width) + 1
        ):
            found.add(f"cut off: {line.text}")
        covers = (it.area for it in frame.strokes[line.stroke + 1 :] if it.opaque)
        if not any(canvas.tile(Rect(cover)).colliderect(ink) for cover in covers):
            shown.append((line.text, ink.clip(area).inflate(-2, -4)))
    for (text, ink), (other, other_ink) in combinations(shown, 2):
        if text != other and ink.h > 0 < other_ink.h and ink.colliderect(other_ink):
            found.add(f"overlapping: {text} | {other}")
    return found
