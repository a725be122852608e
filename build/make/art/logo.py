"""The logo, at half the size it has on a 1280×720 screen."""

import pygame

from game.ui.paint.theme import AMBER, BLUE, CREAM, INK, RUST, SKY, WHITE, Colour, mix
from make.art.balls import ball

_HEIGHT, _DEPTH, _RIM = 56, 7, 2
# The outline of each letter, then its hole, as x,y pairs.
_LETTERS = {
    "F": ["0,6 6,0 44,0 44,13 15,13 15,23 36,23 36,35 15,35 15,56 0,56"],
    "U": ["0,0 15,0 15,40 18,43 30,43 33,40 33,0 48,0 48,46 38,56 10,56 0,46"],
    "R": [
        "0,0 38,0 48,10 48,27 41,34 49,56 33,56 26,37 15,37 15,56 0,56",
        "15,12 30,12 33,15 33,22 30,25 15,25",
    ],
    "A": [
        "0,12 12,0 37,0 49,12 49,56 34,56 34,40 15,40 15,56 0,56",
        "15,17 19,13 30,13 34,17 34,27 15,27",
    ],
    "L": ["0,0 15,0 15,43 41,43 41,56 6,56 0,50"],
}
_WARM = [mix(WHITE, CREAM, 0.5), CREAM, mix(CREAM, AMBER, 0.5), AMBER]
_WARM += [mix(AMBER, RUST, 0.25), mix(AMBER, RUST, 0.55)]
_COLD = [WHITE, mix(WHITE, SKY, 0.6), SKY, mix(SKY, BLUE, 0.4), mix(SKY, BLUE, 0.72), BLUE]


def _dots(letter: str) -> set[tuple[int, int]]:
    sheet = pygame.Surface((64, 64))
    for index, shape in enumerate(_LETTERS[letter]):
        corners = [tuple(map(int, pair.split(","))) for pair in shape.split()]
        pygame.draw.polygon(sheet, "black" if index else "white", corners)
    return {(x, y) for x in range(64) for y in range(64) if sheet.get_at((x, y)).r}


def _face(letter: str, bands: list[Colour], side: Colour) -> pygame.Surface:
    dots = _dots(letter)
    face = pygame.Surface((max(x for x, _y in dots) + 1, _HEIGHT + 1), pygame.SRCALPHA)
    for x, y in dots:
        dither = 3 if (x + y) % 2 else 1
        colour = bands[min(5, int((y + dither) / 9.5))]
        if not {(x + 1, y), (x + 2, y), (x, y + 1), (x, y + 2)} <= dots:
            colour = mix(colour, side, 0.65)
        if not {(x - 1, y), (x, y - 1)} <= dots:
            colour = WHITE if y < 30 else bands[1]
        face.set_at((x, y), colour)
    return face


def _stamp(
    sheet: pygame.Surface, face: pygame.Surface, x: int, y: int, side: Colour | None
) -> None:
    def silhouette(colour: Colour) -> pygame.Surface:
        return pygame.mask.from_surface(face).to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0))

    steps = range(_DEPTH if side else 0, -1, -1)
    for step in steps:
        for dx in (-_RIM, 0, _RIM):
            for dy in (-_RIM, 0, _RIM):
                sheet.blit(silhouette(INK), (x + dx + step // 2, y + dy + step))
    for step in steps if side else ():
        shade = mix(side or INK, INK, 0.25 + 0.4 * step / _DEPTH)
        sheet.blit(silhouette(shade), (x + step // 2, y + step))
    sheet.blit(face, (x, y))


def logo() -> pygame.Surface:
    sheet = pygame.Surface((460, 76), pygame.SRCALPHA)
    x = _RIM
    for index, letter in enumerate("FOURFALL"):
        if letter == "O":
            _stamp(sheet, ball("amber", 66, outline=0), x - 3, 3, None)
            x += 67
            continue
        bands, side = (_WARM, RUST) if index < 4 else (_COLD, mix(BLUE, INK, 0.15))
        face = _face(letter, bands, side)
        _stamp(sheet, face, x, 4, side)
        x += face.width + 7
    return sheet.subsurface(sheet.get_bounding_rect())
