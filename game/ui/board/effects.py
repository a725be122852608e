"""What both views draw over the balls: ghosts, brackets, the beam, guide lines and labels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Vector2

from game.engine import Line
from game.ui.board.picture import Guide, Picture, Places
from game.ui.board.threat_map import seats_by_cell
from game.ui.paint import sprites
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.frames import spark
from game.ui.paint.theme import AMBER, BLUE, CREAM, INK, MINT, SKY, WHITE, Colour, Style

BEAM_COLOURS = ((AMBER, CREAM), (BLUE, SKY))  # by seat: glow and core

_CLOSE = 7  # degrees between two lines that could be taken for one
_BOW = 0.08  # the height of an arc, as a share of its length
_BOW_STEPS, _DASH = 8, 14
_WIDEST_BEAM = 40  # the ball size at which it stops growing


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def ghost(canvas: Canvas, places: Places, cell: int, seat: int) -> None:
    centre, size = places.ball_centre(cell), places.ball_size(cell)
    canvas.ball(seat, centre, size, alpha=145)
    ring = _dashed_ring(BEAM_COLOURS[seat][1], canvas.pixels(size / 2 - 1), canvas.pixels(2))
    canvas.sprite(ring, centre)


@lru_cache(maxsize=32)
def _dashed_ring(colour: Colour, radius: int, pen: int) -> pygame.Surface:
    ring = pygame.Surface((2 * radius + pen, 2 * radius + pen), pygame.SRCALPHA)
    dots = max(3, 2 * radius // (5 * pen))
    for dash in range(10):
        for step in range(dots):
            dot = Vector2(radius, 0).rotate(36 * (dash + 0.6 * step / dots))
            ring.fill(colour, (round(radius + dot.x), round(radius + dot.y), pen, pen))
    return ring


def hint(canvas: Canvas, places: Places, cell: int) -> None:
    canvas.glow(MINT, places.ball_centre(cell), places.ball_size(cell), 150)
    canvas.ball(sprites.HINT_BALL, places.ball_centre(cell), places.ball_size(cell))


def last_ball(canvas: Canvas, places: Places, picture: Picture) -> None:
    if picture.last is None or picture.board.winner is not None or picture.falls:
        return
    (x, y), size = places.ball_centre(picture.last), places.ball_size(picture.last)
    wide, high, arm = size * 0.63, size * 0.54, max(7, int(size / 5))
    for dx in (-1, 1):
        for dy in (-1, 1):
            corner_x, corner_y = x + dx * wide - 1, y + dy * high - 1
            canvas.fill(WHITE, (corner_x - (arm - 2) * (dx > 0), corner_y, arm, 2))
            canvas.fill(WHITE, (corner_x, corner_y - (arm - 2) * (dy > 0), 2, arm))


def win(canvas: Canvas, places: Places, picture: Picture, *, sparks: bool) -> None:
    """The beams, with the balls that they have reached on top, the nearest last."""
    seat, shining = picture.winner, sorted(picture.shining, key=places.ball_size)
    glow, core = BEAM_COLOURS[seat]
    for cell in shining:
        # In steps, so that turning the cube does not make a new sprite for every frame.
        canvas.glow(glow, places.ball_centre(cell), places.ball_size(cell) * 11 // 32 * 4, 255)
    for line in picture.beams:
        _beam(canvas, places, line, seat, picture.beam)
    for index, cell in enumerate(shining, picture.twinkle):
        (x, y), size = places.ball_centre(cell), places.ball_size(cell)
        canvas.sprite(_disc(canvas.pixels(size / 2 + min(2, size / 16))), (x, y))
        canvas.ball(seat, (x, y), size)
        if sparks:
            spark(canvas, (x - size / 2 - 14, y - 8), 4 + 2 * (index % 2), core)
            spark(canvas, (x + size / 2 + 14, y + 14), 6 - 2 * (index % 2))


@lru_cache(maxsize=32)
def _disc(radius: int) -> pygame.Surface:
    disc = pygame.Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
    disc.fill((*WHITE, 0))
    pygame.draw.aacircle(disc, WHITE, (radius + 1, radius + 1), radius)
    return disc


def _beam(canvas: Canvas, places: Places, line: Line, seat: int, reach: float) -> None:
    first, last = places.ball_centre(line.cells[0]), places.ball_centre(line.cells[3])
    size = places.ball_size(line.cells[0])
    # It sticks out at both ends; the balls of a column would otherwise cover all of it.
    beyond = 0.9 * size / max(size, math.dist(first, last))
    first, last = between(first, last, -beyond), between(first, last, 1 + beyond)
    a, b = Vector2(canvas.point(first)), Vector2(canvas.point(between(first, last, reach)))
    if a == b:
        return
    across = (b - a).normalize().rotate(90) * canvas.scale * min(size, _WIDEST_BEAM) / 32
    margin = int(16 * across.length()) + 2
    area = pygame.Rect(a, b - a)
    area.normalize()
    area.inflate_ip(2 * margin, 2 * margin)
    light = pygame.Surface(area.size, pygame.SRCALPHA)
    glow, core = BEAM_COLOURS[seat]
    a, b = a - area.topleft, b - area.topleft
    for width, alpha in ((15, 22), (11, 45), (7, 95)):
        side = across * width
        pygame.draw.polygon(light, (*glow, alpha), [a + side, b + side, b - side, a - side])
    canvas.surface.blit(light, area)
    a, b = a + area.topleft, b + area.topleft
    for half, colour in ((3.5, glow), (2.0, core), (1.0, WHITE)):
        side = across * half
        pygame.draw.polygon(canvas.surface, colour, [a + side, b + side, b - side, a - side])
        for edge in (side, -side) if colour != core else ():  # far quicker than one thick line
            pygame.draw.aaline(canvas.surface, colour, a + edge, b + edge)


def guides(canvas: Canvas, places: Places, all_: Sequence[Guide]) -> None:
    """A line that would lie on an earlier one goes from cell to cell in arcs."""
    for index, guide in enumerate(all_):
        earlier = {it.line for it in all_[:index]} - {guide.line}
        close = [
            line
            for line in sorted(earlier, key=lambda it: it.mask)
            if _are_close(places, line, guide.line)
        ]
        _guide(canvas, guide, _stops(places, guide.line), [_stops(places, it) for it in close])


def _stops(places: Places, line: Line) -> list[Vector2]:
    return [Vector2(places.ball_centre(cell)) for cell in line.cells]


def _are_close(places: Places, one: Line, other: Line) -> bool:
    a, b = (stops[3] - stops[0] for stops in (_stops(places, one), _stops(places, other)))
    return bool(one.mask & other.mask) and abs((a.angle_to(b) + 90) % 180 - 90) < _CLOSE


def _bow(start: Vector2, end: Vector2, close: list[list[Vector2]]) -> Vector2:
    """The offset from a step's middle to the top of its arc, away from the first close line."""
    if not close:
        return Vector2()
    origin, along = close[0][0], close[0][3] - close[0][0]
    bow = (end - start).rotate(90) * _BOW * math.sqrt(len(close))
    return bow if along.cross(bow) * along.cross((start + end) / 2 - origin) >= 0 else -bow


def _guide(canvas: Canvas, guide: Guide, stops: list[Vector2], close: list[list[Vector2]]) -> None:
    pieces: list[tuple[Point, Point]] = []
    for start, end in pairwise(stops) if close else [(stops[0], stops[3])]:
        bow = _bow(start, end, close)
        steps = int(start.distance_to(end) / _DASH) if guide.dashed else _BOW_STEPS * bool(bow)
        shares = [step / steps for step in range(steps + 1)] if steps else [0, 1]
        path = (start.lerp(end, share) + bow * 4 * share * (1 - share) for share in shares)
        pieces += pairwise((point.x, point.y) for point in path)
    if guide.dashed:
        pieces = [(a, between(a, b, 0.6)) for a, b in pieces]
    for a, b in pieces:
        canvas.line(INK, a, b, guide.weight + (2 if guide.dashed else 3))
    for a, b in pieces:
        canvas.line(guide.colour, a, b, guide.weight)
    for stop in stops:
        canvas.circle(guide.colour, (stop.x, stop.y), 3 + guide.weight / 2)


def tags(canvas: Canvas, places: Places, picture: Picture) -> None:
    threats = seats_by_cell(picture)
    for cell, colour, text in picture.tags:
        (x, y), size = places.ball_centre(cell), places.ball_size(cell)
        aside = bool(picture.board.occupied >> cell & 1) or cell in threats
        plate(canvas, (x + aside * (0.35 * size + 7), y - aside * 0.25 * size), text, colour)


def plate(canvas: Canvas, centre: Point, text: str, colour: Colour) -> None:
    """Dark letters on a small bright ground, which reads on top of anything."""
    style = Style(INK, bold=len(text) < 3, shadow=False)
    (x, y), width = centre, max(18, canvas.measure(text, style) + 6)
    canvas.fill(INK, (x - width / 2 - 2, y - 10, width + 4, 20))
    canvas.fill(INK, (x - width / 2, y - 12, width, 24))
    canvas.fill(colour, (x - width / 2, y - 10, width, 20))
    canvas.text(text, (x, y - 7), style, "centre")
