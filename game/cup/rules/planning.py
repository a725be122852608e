"""Fitting a cup into an evening, and the handicap of a game."""

from math import comb

from msgspec.structs import replace

from game.cup.rules.cup import Cup, Format, Handicap, Plan
from game.cup.rules.progress import games_left
from game.engine.actions import TimeControl

_BALLS = 32  # the most that one side can drop, each adding to its clock
_BREAK = 90  # seconds a game, to change seats and for the pauses that programs make
_FASTEST, _SLOWEST = TimeControl(60, 1), TimeControl(600, 5)
# The least seconds on a clock that make it worth having everyone meet once, and twice.
_FOR_ONE_ROUND, _FOR_TWO_ROUNDS = 75, 180

HANDICAP_FROM = 150  # rating points between the two
_FULL_HANDICAP = 600  # at this gap the stronger gives half of their time to the weaker


def game_seconds(clock: TimeControl) -> float:
    """The longest that a game can take, with its break."""
    return 2 * (clock.seconds + _BALLS * clock.increment) + _BREAK


def fitting_clock(games: int, minutes: float) -> TimeControl:
    """The slowest clock with which so many games must end in time, or else the fastest."""
    each = (60 * minutes / games - _BREAK) / 2
    increment = min(max(each // 100, _FASTEST.increment), _SLOWEST.increment)
    seconds = (each - _BALLS * increment) // 15 * 15
    return TimeControl(min(max(seconds, _FASTEST.seconds), _SLOWEST.seconds), increment)


def propose(entrants: int, minutes: int, format_: Format | None, handicap: Handicap) -> Plan:
    """Unless the format is given, everyone meets everyone if that leaves time to think."""
    once, twice = (fitting_clock(rounds * comb(entrants, 2), minutes) for rounds in (1, 2))
    if format_ is Format.KNOCKOUT or (format_ is None and once.seconds < _FOR_ONE_ROUND):
        return Plan(minutes, Format.KNOCKOUT, fitting_clock(entrants - 1, minutes), 1, handicap)
    if twice.seconds >= _FOR_TWO_ROUNDS:
        return Plan(minutes, Format.ROUND_ROBIN, twice, 2, handicap)
    return Plan(minutes, Format.ROUND_ROBIN, once, 1, handicap)


def seconds_left(cup: Cup) -> float:
    """The longest that the rest of the cup can take."""
    return games_left(cup) * game_seconds(cup.plan.clock)


def overrun(cup: Cup, paused: float = 0.0) -> float:
    """The seconds by which the evening can get longer than planned; 0 if it is sure to fit.

    For `paused` seconds no clock has run. What the games' breaks do not cover is lost.
    """
    lost = max(0.0, paused - _BREAK * (len(cup.games) + 1))
    return max(0.0, seconds_left(cup) + lost - 60 * _minutes_unspent(cup))


def _minutes_unspent(cup: Cup) -> float:
    return cup.plan.minutes - sum(game.seconds + _BREAK for game in cup.games) / 60


def refitted(cup: Cup) -> Cup:
    """Make room for a latecomer: drop a second round that has not begun, and speed up the clock."""
    if not overrun(cup):
        return cup
    pairs = [frozenset(game.pair) for game in (*cup.games, cup.playing) if game]
    minutes = _minutes_unspent(cup)
    is_tight = fitting_clock(games_left(cup), minutes).seconds < _FOR_TWO_ROUNDS
    if is_tight and len(set(pairs)) == len(pairs):
        cup = replace(cup, plan=replace(cup.plan, rounds=1))
    if not overrun(cup) or not games_left(cup):
        return cup
    return replace(cup, plan=replace(cup.plan, clock=fitting_clock(games_left(cup), minutes)))


def clocks(clock: TimeControl, gap: int) -> tuple[TimeControl, TimeControl]:
    """The weaker's clock and the stronger's. What one gains the other loses, so the cup fits."""
    given = clock.seconds / 2 * min(1, gap / _FULL_HANDICAP) // 5 * 5
    more, less = clock.seconds + given, clock.seconds - given
    return TimeControl(more, clock.increment), TimeControl(less, clock.increment)
