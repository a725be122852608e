"""The road's map: the opponents along a path that climbs a mountain."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from random import Random

from pygame import Rect

from game.ai.ladder import LADDER, Opponent
from game.engine.score import Stars
from game.i18n import _
from game.ui.board.effects import between, plate
from game.ui.kit import HANDLED, Action, Control, Frame, Reply
from game.ui.paint import backdrop
from game.ui.paint.canvas import Canvas, Point
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import (
    AMBER,
    CREAM,
    INK,
    MINT,
    MIST,
    NAVY,
    PANEL,
    RUST,
    SKY,
    SLATE,
    STEEL,
    mix,
)
from game.ui.platform.commands import Command, Key, Pointing
from game.ui.platform.reader import Part, Role
from game.ui.widgets.portraits import Portrait, PortraitButton
from game.ui.widgets.stars import paint_stars
from game.wording.games import rung_name, strength_name

ROAD = "road"  # the id of the map's control

_FACE = 76
_ABOVE, _BELOW = 66, 92  # a stop's room for its sign, and for its name and stars
_BLOCK = 8  # the mountains are drawn in squares of this size


class RoadMap(Control):
    """Arrows walk along the road, and Enter plays. A click chooses, and a second one plays."""

    id = ROAD

    def __init__(
        self,
        stars: Mapping[str, Stars],
        chosen: Opponent,
        choose: Callable[[Opponent], Reply],
        play: Callable[[], Reply],
    ) -> None:
        self._stars, self._chosen, self._choose, self._play = stars, chosen, choose, play

    def needed_height(self, canvas: Canvas, width: int) -> int:
        return 348  # A narrow road winds, which takes height.

    def handle(self, command: Command, rect: Rect) -> Reply:
        if command in (Key.LEFT, Key.RIGHT):
            index = self._chosen.rung - 1 + (1 if command is Key.RIGHT else -1)
            self._choose(LADDER[index % len(LADDER)])
        elif command in (Key.CONFIRM, Key.SPACE):
            return self._play()
        elif isinstance(command, Pointing):
            return HANDLED  # A click on the landscape starts no game.
        else:
            return None
        return HANDLED

    def describe(self, frame: Frame, rect: Rect) -> Part:
        chosen = self._chosen
        text = _("{name}, {rung}, {stars} of 3 stars").format(
            name=chosen.name, rung=rung_name(chosen.rung), stars=len(self._stars[chosen.id])
        )
        return Part(Role.BUTTON, text, rect)

    def is_clickable(self, at: Point, rect: Rect) -> bool:
        return False

    def place(self, frame: Frame, rect: Rect) -> None:
        focused = frame.add_control(self, rect)
        walked = max((it.rung for it in LADDER if self._stars[it.id]), default=0)
        frame.draw(rect, _paint_landscape, walked, whole=True)
        for opponent, (x, y) in zip(LADDER, _stops(rect), strict=True):
            is_chosen, stars = opponent is self._chosen, self._stars[opponent.id]
            run = self._play if is_chosen else partial(self._choose, opponent)
            mood = Mood.GLAD if is_chosen else Mood.BEATEN if stars else Mood.CALM
            face = PortraitButton(
                Action(opponent.id, opponent.name, run),
                Portrait(opponent.id, 1, mood),
                chosen=is_chosen,
                dim=False,
            )
            face.takes_focus, face.lit = False, is_chosen and focused
            box = Rect(x - _FACE / 2, y - _FACE / 2, _FACE, _FACE + 24)
            face.place(frame, box)
            frame.draw(Rect(box.x, box.bottom + 2, box.w, 24), paint_stars, stars, bleed=4)
            if strength := strength_name(opponent.id):
                frame.draw(Rect(box.x - 20, box.y - 30, box.w + 40, 26), _paint_sign, strength)


def _stops(rect: Rect) -> list[Point]:
    """Where the opponents stand, from the bottom left up. A narrow road winds more."""
    step = (rect.w - _FACE - 36) / (len(LADDER) - 1)
    winding = 44 if step > _FACE + 8 else _ABOVE + _BELOW + 6
    climb = max(0, rect.h - _ABOVE - _BELOW - winding) / (len(LADDER) - 1)
    x, y = rect.x + _FACE / 2 + 18, rect.bottom - _BELOW
    return [(x + n * step, y - n * climb - n % 2 * winding) for n in range(len(LADDER))]


def _paint_sign(canvas: Canvas, rect: Rect, text: str) -> None:
    plate(canvas, rect.center, text, SKY)


def _paint_landscape(canvas: Canvas, rect: Rect, walked: int) -> None:
    key = ("road", tuple(rect), walked)
    canvas.layer(key, rect, lambda layer: _landscape(layer, rect, walked), opaque=True)


def _landscape(canvas: Canvas, rect: Rect, walked: int) -> None:
    """The road is golden up to the opponent after the highest that is beaten."""
    backdrop.starry_sky(canvas, rect)
    canvas.circle(CREAM, (rect.x + 0.13 * rect.w, rect.y + 48), 24)
    canvas.circle(mix(CREAM, MIST, 0.5), (rect.x + 0.13 * rect.w + 8, rect.y + 42), 6)
    rng = Random(7)
    for colour, left, right in (
        (mix(PANEL, SLATE, 0.6), 0.5, 1.05),
        (PANEL, 0.3, 0.85),
        (mix(NAVY, PANEL, 0.35), 0.1, 0.5),
    ):
        peaks = [(rng.random(), rng.uniform(-0.04, 0.14)) for _peak in range(14)]
        for offset in range(0, rect.w, _BLOCK):
            along = offset / rect.w
            ridge = max(lift - abs(along - at) * rect.w / rect.h * 0.7 for at, lift in peaks)
            height = rect.h * (left + (right - left) * along + ridge) // _BLOCK * _BLOCK
            column = Rect(rect.x + offset, rect.bottom - height, _BLOCK, max(0, height)).clip(rect)
            canvas.fill(colour, column)
            canvas.fill(mix(colour, STEEL, 0.3), column.move_to(height=min(4, column.h)))
    for _tree in range(rect.w // 22):
        along, size = rng.random(), rng.randrange(8, 14)
        x, y = rect.x + along * rect.w, rect.bottom - rng.random() * rect.h * 0.4 * (along - 0.3)
        for tier in range(3):
            top, half = y - size * (3.2 - 0.8 * tier), size * (0.6 + 0.25 * tier)
            low = top + 1.5 * size
            canvas.polygon(mix(PANEL, MINT, 0.1), [(x, top), (x + half, low), (x - half, low)])
    stops = _stops(rect)
    for rung, (start, end) in enumerate(pairwise(stops), 1):
        edge, ground = (RUST, AMBER) if rung <= walked else (SLATE, STEEL)
        for colour, width in ((INK, 22), (edge, 18), (ground, 12)):
            canvas.line(colour, start, end, width)
        for dash in range(1, 12, 2):
            near, far = (between(start, end, it / 13) for it in (dash, dash + 1))
            canvas.line(CREAM if rung <= walked else MIST, near, far)
    for (_x, foot), (x, y) in zip(stops[::2], stops[1::2], strict=True):
        if foot - y > _BELOW:  # A steep road would run through the name and the stars.
            canvas.fill(NAVY, (x - _FACE / 2 - 4, y, _FACE + 8, _BELOW - 2))
    canvas.outline(STEEL, rect)
