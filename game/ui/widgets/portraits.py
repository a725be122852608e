"""A player's face in its frame."""

from typing import NamedTuple

from pygame import Rect

from game.ui.kit import Action, Button, Centred, Drawing, Frame, Node
from game.ui.kit.buttons import Face
from game.ui.kit.text import paint_text, width_of
from game.ui.paint import frames, sprites
from game.ui.paint.canvas import Canvas
from game.ui.paint.sprites import PORTRAIT_SIZE, Mood
from game.ui.paint.theme import (
    AMBER,
    BLUE,
    MINT,
    NAVY,
    QUIET,
    RUST,
    SLATE,
    STEEL,
    WHITE,
    Style,
    mix,
)
from game.ui.platform.reader import Role

COACH = "coach"


class Portrait(NamedTuple):
    sprite: str
    seat: int  # for the colour behind it
    mood: Mood = Mood.CALM

    def node(self, size: int) -> Node:
        return Centred(Drawing(_paint, self, bleed=6).wide(size).high(size)).wide(size)


def _paint(canvas: Canvas, rect: Rect, portrait: Portrait) -> None:
    frames.bevel(canvas, rect, (SLATE, STEEL, SLATE, None))
    inside = rect.inflate(-8, -8)
    for band in range(8):
        colour = mix(NAVY, BLUE if portrait.seat else RUST, 0.1 + 0.055 * band)
        canvas.fill(colour, (inside.x, inside.y + band * inside.h / 8, inside.w, inside.h / 8))
    area = canvas.rect(inside)
    # A whole number of pixels a dot keeps it sharp; what sticks out of the frame is cut off.
    zoom = max(1, int(inside.w * canvas.scale / PORTRAIT_SIZE + 0.51))
    picture = sprites.portrait(portrait.sprite, portrait.mood, zoom)
    target = picture.get_rect(centerx=area.centerx, bottom=area.bottom)
    target.top = max(target.top, area.top - picture.height // 16)
    with canvas.clipped(inside):
        canvas.surface.blit(picture, target)


class PortraitButton(Button):
    """One face to choose among others, with its label below it. Unchosen, it is `dim`."""

    role = Role.OPTION
    lit = False  # as if it had the focus, which its row has

    def __init__(
        self,
        action: Action,
        portrait: Portrait,
        *,
        chosen: bool,
        star: bool = False,
        dim: bool = True,
    ) -> None:
        named = action._replace(name=f"{action.label} ★") if star else action
        super().__init__(named, chosen=chosen)
        self._look = portrait, star, dim
        self.height = 100 if action.label else 76

    def least_width(self, canvas: Canvas) -> int:
        label = self.action.label
        return self.width or (max(48, width_of(canvas, label)) if label else 36)

    def place(self, frame: Frame, rect: Rect) -> None:
        face = self._face(frame, rect)
        face = face._replace(focused=face.focused or self.lit)
        frame.draw(rect, _paint_button, face, *self._look, bleed=6)


def _paint_button(
    canvas: Canvas, rect: Rect, face: Face, portrait: Portrait, star: bool, dim: bool
) -> None:
    size = min(rect.w - 4, rect.h - 4 - 24 * bool(face.label))
    frame = Rect(rect.centerx - size // 2, rect.y + 2, size, size)
    label = Rect(rect.x - 4, frame.bottom + 6, rect.w + 8, 20 * bool(face.label))
    _paint(canvas, frame, portrait)
    if face.chosen:
        canvas.outline(MINT, frame.inflate(4, 4), 4)
    elif dim and not face.focused:
        canvas.darken(frame, 0.62)
    if face.focused:
        canvas.outline(WHITE, frame.inflate(10, 10))
    if star:
        canvas.text("★", (frame.right - 4, frame.y + 5), Style(AMBER), "right")
    if face.label:
        paint_text(canvas, label, face.label, Style(MINT) if face.chosen else QUIET, "centre")
