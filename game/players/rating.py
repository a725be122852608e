"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". Pure.

Each game is a rating period of its own. No clock is involved, so the same games in the same order
always give the same rating.
"""

import math
from collections.abc import Iterable

from msgspec import Struct

from game.ai.ladder import NEWCOMER_RATING, rating_of
from game.engine.actions import Seat

_FLOOR = 100.0
_MAX_STEP = 300.0  # or one lucky win would put a newcomer far above the one they beat
_SCALE = 400 / math.log(10)  # rating points in one unit of the system's own scale
_TAU = 0.5  # how fast the volatility may change
_MAX_VOLATILITY = 0.15  # or a long run of freak results would feed on itself
_TOLERANCE = 1e-6
_PROGRAM_DEVIATION = 40.0
_SETTLED_DEVIATION = 110.0


class Rating(Struct, frozen=True, gc=False):
    """The default is a newcomer's: so uncertain that a dozen games can carry it up the ladder."""

    value: float = NEWCOMER_RATING
    deviation: float = 500.0
    volatility: float = 0.12  # twice the paper's, to keep up with somebody who is learning

    @property
    def whole(self) -> int:
        return round(self.value)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED_DEVIATION


def program_rating(seat: Seat) -> Rating:
    """The programs anchor the scale: no game moves their ratings."""
    return Rating(rating_of(seat), _PROGRAM_DEVIATION)


def update(own: Rating, other: Rating, points: float) -> Rating:
    """After one game, in which `own` made 1, 0.5 or 0 points."""
    return after_period(own, [(other, points)])


def after_period(own: Rating, games: Iterable[tuple[Rating, float]]) -> Rating:
    """After one or more games that count as simultaneous."""
    information = surprise = 0.0
    for other, points in games:
        weight = 1 / math.sqrt(1 + 3 * (other.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(weight * (other.value - own.value) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (points - expected)
    variance = (own.deviation / _SCALE) ** 2
    volatility = _volatility(own.volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    step = min(max(_SCALE * variance * surprise, -_MAX_STEP), _MAX_STEP)
    return Rating(
        max(_FLOOR, own.value + step),
        min(Rating().deviation, _SCALE * math.sqrt(variance)),
        min(_MAX_VOLATILITY, volatility),
    )


def _volatility(before: float, spread: float, improvement: float) -> float:
    """The paper's step 5: the root of `f`, by the Illinois method. `spread` is φ² + v."""
    start = math.log(before**2)
    excess = improvement**2 - spread

    def f(x: float) -> float:
        square = math.exp(x)
        return square * (excess - square) / (2 * (spread + square) ** 2) - (x - start) / _TAU**2

    # The first term of f is above -1/2, so with a tau below 2 one step down brackets the root.
    a, b = start, math.log(excess) if excess > 0 else start - _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
