"""The threat map on the board. A side's sign has the shape of the symbol on its balls."""

from collections.abc import Container, Iterator
from functools import lru_cache

import pygame
from pygame import Vector2

from game.ai.threats import Threat, threat_map
from game.engine.geometry import cells_of
from game.ui.board.picture import Guide, Picture, Places
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.theme import INK, SEAT_COLOURS, WHITE, Colour, mix

_SMOOTHING = 3  # signs are drawn this much larger, and scaled down


def seats_by_cell(picture: Picture) -> dict[int, list[int]]:
    """Who would have four on each cell."""
    seats: dict[int, list[int]] = {}
    for threat in _threats(picture):
        seats.setdefault(threat.cell, []).append(picture.starter ^ threat.side)
    return seats


def safe_cells(picture: Picture) -> Iterator[int]:
    countdown = threat_map(picture.board).countdown if picture.threats else None
    return cells_of(countdown.spare if countdown else 0)


def lines_to(picture: Picture, cells: Container[int | None]) -> tuple[Guide, ...]:
    """The lines of the threats on these cells."""
    guides = []
    for threat in _threats(picture):
        seat = picture.starter ^ threat.side
        lines = threat.lines if threat.cell in cells else ()
        guides += [Guide(line, SEAT_COLOURS[seat], seat == 1, 3) for line in lines]
    return tuple(guides)


def _threats(picture: Picture) -> tuple[Threat, ...]:
    return threat_map(picture.board).threats if picture.threats else ()


def draw_links(canvas: Canvas, places: Places, picture: Picture, sign_size: float) -> None:
    """A bar joins threats that are stacked. The `sign_size` is a share of the balls'."""
    threats = seats_by_cell(picture)
    for cell, seats in threats.items():
        for seat in set(seats) & set(threats.get(cell + 16, ())):
            size = sign_size * places.ball_size(cell)
            low, high = (
                _spot(places.ball_centre(it), size, threats[it], seat) for it in (cell, cell + 16)
            )
            for colour, width in ((INK, 0.36), (SEAT_COLOURS[seat], 0.27), (INK, 0.11)):
                canvas.line(colour, low, high, width * size)


def _spot(centre: Point, size: float, seats: list[int], seat: int) -> Point:
    """Where a seat's sign goes. Two signs on one cell stand side by side."""
    return centre[0] + (len(seats) > 1) * (seat - 0.5) * 0.72 * size, centre[1]


def draw_threat(
    canvas: Canvas, centre: Point, size: float, seats: list[int], playable: bool
) -> None:
    """Filled if it can be played now."""
    for seat in seats:
        at = _spot(centre, size, seats, seat)
        if playable:
            canvas.glow(SEAT_COLOURS[seat], at, size // 4 * 4, 170)
        pixels = canvas.pixels(size * (0.84 if len(seats) > 1 else 1))
        canvas.sprite(_sign(seat, pixels, playable), at)


def draw_safe(canvas: Canvas, centre: Point, radius: float) -> None:
    canvas.circle(INK, centre, radius + 2)
    canvas.circle(WHITE, centre, radius)


@lru_cache(maxsize=128)
def _sign(seat: int, size: int, filled: bool) -> pygame.Surface:
    radius, colour = size * _SMOOTHING / 2, SEAT_COLOURS[seat]
    large = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    large.fill((*INK, 0))
    middle = Vector2(radius, radius)

    def shape(ink: Colour, share: float) -> None:
        if seat:
            pygame.draw.circle(large, ink, middle, radius * (share - 0.14))
        else:
            tip = Vector2(0, radius * (1.3 * share - 0.3))
            pygame.draw.polygon(large, ink, [middle + tip.rotate(90 * n) for n in range(4)])

    shape(INK, 1)
    shape(WHITE if filled else colour, 0.92)
    shape(colour if filled else mix(INK, colour, 0.14), 0.79)
    star = [middle - Vector2(0, radius * (0.48, 0.21)[n % 2]).rotate(36 * n) for n in range(10)]
    pygame.draw.polygon(large, INK if filled else colour, star)
    return pygame.transform.smoothscale(large, (size, size))
