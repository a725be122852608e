"""A 32×32 sheet with the strokes and features that portraits are made of."""

from enum import IntEnum

import pygame

from game.ui.paint.theme import BLUE, CREAM, INK, RUST, SKY, WHITE, Colour, mix

SIZE = 32

CORAL = (255, 107, 122)  # darker than the theme's, which has to be legible as text
FAIR, TAN, DARK = mix(CREAM, RUST, 0.2), mix(CREAM, RUST, 0.5), mix(RUST, INK, 0.12)
BROWN = mix(RUST, INK, 0.5)
ROSE = mix(CORAL, CREAM, 0.35)
PLUM = mix(BLUE, CORAL, 0.4)


class Mood(IntEnum):
    CALM = 0
    GLAD = 1
    BEATEN = 2
    STARTLED = 3


class Painter:
    """Shapes are given as text: "x y w h" for each, separated by commas."""

    def __init__(self, mood: Mood) -> None:
        self.mood = mood
        self._sheet = pygame.Surface((SIZE, SIZE), pygame.SRCALPHA)

    def box(self, colour: Colour, shapes: str) -> None:
        for rect in _rects(shapes):
            self._sheet.fill(colour, rect)

    def pair(self, colour: Colour, shapes: str) -> None:
        """Boxes and their mirror images."""
        for rect in _rects(shapes):
            self._sheet.fill(colour, rect)
            self._sheet.fill(colour, rect.move_to(right=SIZE - rect.x))

    def oval(self, colour: Colour, shapes: str, shade: Colour | None = None) -> None:
        for rect in _rects(shapes):
            pygame.draw.ellipse(self._sheet, shade or colour, rect)
            if shade:
                pygame.draw.ellipse(self._sheet, colour, (rect.topleft, (rect.w - 1, rect.h - 1)))

    def shoulders(self, colour: Colour) -> None:
        self.box(colour, "6 27 20 5, 4 29 24 3")
        self.box(mix(colour, WHITE, 0.5), "6 27 5 1, 4 29 2 1")
        self.box(mix(colour, INK, 0.35), "23 28 3 4, 26 29 2 3")

    def head(self, skin: Colour) -> None:
        shade = mix(skin, RUST, 0.38)
        self.box(shade, "13 24 6 3, 14 27 4 1, 7 15 18 4")
        self.box(skin, "9 8 14 15, 10 23 12 1, 12 24 8 1")
        self.box(shade, "22 10 1 13, 20 23 2 1, 15 18 2 1")

    def eyes(self, x: int, y: int, brow: Colour | None = None, iris: Colour = INK) -> None:
        """`x` and `y` are the left eye's corner. The right eye is its mirror image."""
        if self.mood is Mood.GLAD:
            self.pair(INK, f"{x} {y + 1} 1 1, {x + 1} {y} 1 1, {x + 2} {y + 1} 1 1")
        elif self.mood is Mood.STARTLED:
            self.pair(WHITE, f"{x} {y - 1} 3 3")
            self.pair(iris, f"{x + 1} {y} 1 2")
        else:
            self.pair(WHITE, f"{x} {y} 3 2")
            self.pair(iris, f"{x + 1} {y} 2 2")
        if self.mood is Mood.BEATEN:
            self.box(SKY, f"{x} {y + 2} 1 2")
        if brow and self.mood is Mood.BEATEN:
            self.pair(brow, f"{x - 1} {y - 2} 2 1, {x + 1} {y - 3} 2 1")
        elif brow:
            self.pair(brow, f"{x} {y - 2 - bool(self.mood)} 3 1")

    def mouth(self, y: int, colour: Colour) -> None:
        if self.mood is Mood.GLAD:
            self.box(colour, f"12 {y} 8 2, 13 {y + 2} 6 1")
            self.box(WHITE, f"13 {y} 6 1")
            self.box(RUST, f"15 {y + 2} 2 1")
        elif self.mood is Mood.BEATEN:
            self.pair(colour, f"14 {y + 1} 2 1, 13 {y + 2} 1 1")
        elif self.mood is Mood.STARTLED:
            self.box(colour, f"15 {y} 2 4, 14 {y + 1} 4 2")
        else:
            self.pair(colour, f"13 {y + 1} 3 1, 12 {y} 1 1")

    def outlined(self) -> pygame.Surface:
        rim = pygame.mask.from_surface(self._sheet).to_surface(
            setcolor=INK, unsetcolor=(0, 0, 0, 0)
        )
        picture = pygame.Surface((SIZE, SIZE), pygame.SRCALPHA)
        for offset in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            picture.blit(rim, offset)
        picture.blit(self._sheet)
        return picture


def _rects(shapes: str) -> list[pygame.Rect]:
    return [pygame.Rect([int(n) for n in shape.split()]) for shape in shapes.split(",")]
